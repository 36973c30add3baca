#pragma once

#include <ocltst/replay/script/exchange.hpp>
#include <ocltst/replay/script/script.hpp>

namespace ocltst::replay {

// Lines of C, besides those of the steps.
struct CAdditions {
  std::string definitions;
  std::string start;
  std::map<Index, std::string> before;  // By a step's position.
  std::map<Index, std::string> after;   // It goes on with the step's last line.
  std::string end;
};

struct CProgram {
  std::string heading;   // Any text, for the comment at the top.
  std::string platform;  // The name of the one to run on, and on it the device's number.
  uint32_t device = 0;
  std::string build_options;  // Added to those of each build.
  Judged judged = Judged::all;
  Tolerance tolerance;
  Threading threading = Threading::one;
  double timeout_seconds = 60;
  bool shows_a_hang = false;
  bool shows_an_exit = false;
  // If set, no other data is compared, and of long data only the bytes around this one.
  Index wrong_step = none;
  uint64_t wrong_offset = 0;
  CAdditions additions;
};

// An arranged script as a C program that exits with 0 if all goes as the script has it. Throws
// std::runtime_error if it would hold more than most_bytes_in_c of data.
std::string c_source(const Script& script, const CProgram& program);

}  // namespace ocltst::replay
