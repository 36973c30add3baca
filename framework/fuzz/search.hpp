#pragma once

#include <functional>
#include <vector>

#include "case_rig.hpp"
#include "causes.hpp"

namespace ocltst::fuzz {

// Runs new seeds, and shares the time among the generators.
class Search {
 public:
  // `tests` has a sub-test of each generator. `failed` starts nothing.
  Search(const std::vector<runner::Subtest>& tests, CaseRig& rig, Causes& causes, FuzzLog& log,
         std::function<void(CaseRun)> failed);

  // False once no generator has a seed left, or gets a case to the driver.
  bool can_go_on() const;
  void fill_room();

  // What leaves the driver unjudged, for the user.
  std::vector<std::string> doubts() const;

 private:
  struct Source {
    runner::Subtest test;
    uint64_t started = 0;
    uint64_t limit = UINT64_MAX;
    uint64_t judged = 0;
    uint64_t unjudged = 0;
    double seconds = 0;
    std::string last_skip;

    bool is_spent() const;
    double debt() const;
  };

  void take_in(Source& source, CaseRun run);

  std::vector<Source> sources_;
  CaseRig& rig_;
  Causes& causes_;
  FuzzLog& log_;
  std::function<void(CaseRun)> failed_;
  Names always_without_;
  uint64_t first_seed_ = 0;
  bool steers_ = true;
  std::string first_mishap_;  // Of a case that failed before it got to the driver.
};

}  // namespace ocltst::fuzz
