// Gives a failure its severity and its cause.
#pragma once

#include <optional>
#include <string>

#include <ocltst/results/records.hpp>

namespace ocltst::results {

// What the test itself has said. For the rest there is only the result to go by.
struct Testimony {
  std::optional<Severity> severity;  // Of the failure that it reported.
  std::string subject;               // What is under test.
  bool has_own_rule = false;         // One that is more exact than its test's.
  bool failed_in_invalid_use = false;
  bool died_in_invalid_use = false;
};

// For a result that is a failure.
void diagnose(Result& result, const Testimony& testimony = {});

// For any result of a journal: an older one lacks both.
void diagnose_stored(Result& result);

}  // namespace ocltst::results
