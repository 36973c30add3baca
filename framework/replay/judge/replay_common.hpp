// What `replay` and `reduce` do alike: finding captures, telling of them, and writing the C file.
#pragma once

#include <ocltst/replay/emit/c_source.hpp>

#include "replay.hpp"

namespace ocltst::replay {

// The file itself, or the captures in a folder and beneath it. Throws a message for the user if there is
// none.
std::vector<std::filesystem::path> find_captures(const std::filesystem::path& path);

// The one to write as C. Throws a message for the user if there are several, or if the C file would replace
// it or has no folder.
std::filesystem::path only_capture(const ReplayOptions& options);

// Throws a message for the user if the program called a function that has no row.
void refuse_if_partial(const Script& script);

// Every step, with the threads that the user has asked for.
Candidate whole_as(const ReplayOptions& options);

// Unless the user has said: a minute, or ten times what the recorded run took.
double replay_timeout(const Script& script, std::optional<double> wanted);

// Such as "1 call" or "2 calls".
std::string counted(uint64_t count, std::string_view noun);

// Prints a line for each of the first few calls that cannot be replayed.
void print_left_out(const Script& script);

// Adds the side to the program's heading, and gives the number of lines.
size_t write_c_file(const std::filesystem::path& file, const Script& arranged, CProgram program,
                    const ReplaySide& side);

inline bool is_kernel_test_file(const std::filesystem::path& file) { return file.extension() == ".cl"; }

// As a kernel test file or in C, as the name of `options.emitted` says. Gives the number of lines, and throws
// a message for the user if a kernel test file cannot hold the launch.
size_t write_launch(const Launch& launch, const ReplayOptions& options, CProgram program,
                    const ReplaySide& side);

}  // namespace ocltst::replay
