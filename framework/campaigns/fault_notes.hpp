// Reads what the fault wrapper noted during one run.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <ocltst/results/records.hpp>

namespace ocltst::campaigns {

struct CalledFunction {
  std::string name;
  uint64_t matches = 0;  // Its calls that the fault could have picked, in the process that made most.
  std::vector<std::string> actions;  // Those of the wrapper that fit it.
  std::vector<std::string> errors;   // That it returned.

  bool allows(std::string_view action) const;
};

struct AskedQuery {
  std::string function;
  std::string name;
};

struct FaultNotes {
  // `fault` is the campaign's wrapper, as after --wrap. A user's own stands for the driver.
  FaultNotes(const std::vector<results::Statement>& statements, std::string_view fault);

  // Such as "clFinish returned CL_OUT_OF_RESOURCES", for an error that `other` does not have; else "".
  std::string error_absent_from(const FaultNotes& other) const;

  // The first, such as "call 7, clFinish (nth=1): dropped". Empty if the fault never fired.
  std::string injection;
  uint64_t injected_call = 0;
  std::vector<CalledFunction> functions;
  std::vector<AskedQuery> queries;  // The one that was asked last comes first.
};

}  // namespace ocltst::campaigns
