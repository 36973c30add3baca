// A finding is a reproducer under a comment, which tells a reader what goes wrong and a later campaign the
// cause.
#pragma once

#include <deque>
#include <filesystem>
#include <string>

#include "causes.hpp"

namespace ocltst::fuzz {

struct Finding {
  const CaseRun& run;
  const results::Device& device;
  std::string rerun;        // Of the case, through the module.
  std::string checked;      // How the file itself has been run.
  bool is_finished = true;  // Else it is not fully reduced, and tells a later campaign nothing.

  // Such as wrong-data-barrier-for-5f3a9c.cl.
  std::string file_name() const;
  std::string text() const;
};

// Of the kernel or the calls.
size_t lines_of(const CaseRun& run);

// Takes a folder of findings, or a run folder that has one. Throws a message for the user.
std::deque<Cause> read_findings(const std::filesystem::path& folder);

}  // namespace ocltst::fuzz
