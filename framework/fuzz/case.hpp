// What the runner knows of a case. Only the module, in a worker, can make one.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <ocltst/runner/selection/selection.hpp>

#include "fields.hpp"
#include "symptom.hpp"

namespace ocltst::fuzz {

struct CaseName {
  runner::Subtest test;  // Any sub-test of the generator's test.
  uint64_t number = 0;
  Names without;
  std::vector<size_t> edits;

  const std::string& generator() const { return test.test().name; }
  std::string id() const;
  // Those that make it the test's only sub-test.
  std::map<std::string, std::string> params() const;
};

// What a case consists of.
struct Traits {
  Names features;
  Names operations;

  bool includes(const Traits& part) const;
};

struct CaseRun {
  CaseName name;
  results::Result result;
  Symptom symptom;

  // The rest is from the module's attachments. With no description, the case never got to the driver.
  bool is_described = false;
  Traits traits;
  size_t candidates = 0;
  double generating_seconds = 0;
  std::string reproducer;
  std::string extension;

  static CaseRun of(CaseName name, results::Result result);
  bool shows(const Symptom& wanted) const { return is_described && symptom.is_like(wanted); }
};

}  // namespace ocltst::fuzz
