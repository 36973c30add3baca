// Compares the memory around each command with a capture's outputs. What differs is put right, so that each
// command is judged on the recorded inputs.
#pragma once

#include <filesystem>
#include <ostream>
#include <set>

#include <ocltst/replay/script/kernels.hpp>
#include <ocltst/replay/script/wrong_output.hpp>

namespace ocltst::replay {

class OutputJudge {
 public:
  OutputJudge(const Script& script, const Request& request, Report& report, std::ostream& answers,
              std::filesystem::path picture_folder);

  // For each step in turn.
  void follow(const Step& step) { kernels_.follow(step); }

  // The snapshot's object is at `handle`. Throws std::runtime_error if the driver will not copy it.
  void judge(const Step& command, const Snapshot& snapshot, api::Word handle, cl_command_queue queue);

 private:
  WrongOutput describe(const Step& command, const Snapshot& snapshot);
  void draw(const Step& command, const Snapshot& snapshot, WrongOutput& wrong, std::string_view expected,
            double tolerance);

  const Script& script_;
  const Request& request_;
  Report& report_;
  std::ostream& answers_;
  std::filesystem::path picture_folder_;
  Kernels kernels_;
  std::string actual_;
  std::set<std::pair<std::string, bool>> drawn_;  // Each kernel or function, and whether it was far off.
};

}  // namespace ocltst::replay
