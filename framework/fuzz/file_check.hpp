// Runs a reproducer as its reader will.
#pragma once

#include <filesystem>
#include <string>

#include "case_rig.hpp"

namespace ocltst::fuzz {

struct FileCheck {
  enum class Verdict { fails_alike, does_not, cannot_run };
  Verdict verdict = Verdict::does_not;
  std::string message;  // What the file said, or why it cannot run.
  int runs = 0;
};

// Runs it until it shows `symptom`, a few times at most, since a race need not show every time.
FileCheck check_file(CaseRig& rig, const std::filesystem::path& file, const Symptom& symptom);

}  // namespace ocltst::fuzz
