// Writes the launch that has passed every check, and runs the file as its reader will.
#pragma once

#include "launch_search.hpp"

namespace ocltst::reduce {

class Reproducer {
 public:
  // `not_shrunk` has lines such as "the source: clang is not installed".
  Reproducer(const LaunchSearch& search, replay::ReplayOptions options, std::vector<std::string> not_shrunk);

  void write() const;
  // Adds a doubt unless the file fails on the suspect and passes on the reference.
  void write_and_confirm();
  // Why the file may not show a fault of the driver's, as its heading says too; or is not of the kind wanted.
  std::vector<std::string> shortcomings() const;
  void report() const;

 private:
  void note_output();
  void weigh(Run run, const Opinion& opinion);
  void choose_file();
  std::vector<std::string> doubts_from_running() const;
  std::vector<std::string> remarks() const;
  std::vector<std::string> command_for(const ReplaySide& side, const std::filesystem::path& folder) const;

  const Checks& checks_;
  const Trial& trial_;
  Launch launch_;
  replay::ReplayOptions options_;
  std::string symptom_;
  std::vector<std::string> passed_;
  std::vector<std::string> unchecked_;
  std::vector<std::string> not_shrunk_;
  std::vector<std::string> doubts_;
  std::string why_in_c_;
  // The suspect's own build options, if a kernel test file has to be given them.
  std::string options_outside_;
};

}  // namespace ocltst::reduce
