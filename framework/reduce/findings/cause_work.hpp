// Takes one cause to its reproducer.
#pragma once

#include "failed_run.hpp"

namespace ocltst::findings {

struct Finding {
  const results::Cause* cause;
  std::string id;    // Of the sub-test that gave the file.
  std::string file;  // Its name. Empty if there is none.
  size_t lines = 0;
  bool is_confirmed = false;  // It passes on the reference.
  // Why there is no file, or why it may mislead.
  std::vector<std::string> objections;

  bool is_usable() const { return !file.empty() && objections.empty(); }
};

struct Workplace {
  const FailedRun& run;
  const Bench* reference;
  std::filesystem::path folder;  // For the files.
  double shrinking_seconds;
};

// Keeps the finding and its file up to date, so that both hold when it throws Interrupted.
void work_on(Finding& finding, const Workplace& place);

}  // namespace ocltst::findings
