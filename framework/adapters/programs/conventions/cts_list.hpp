// The CTS's lists, whose rows are [DEVICE TYPE,]NAME,PROGRAM ARGUMENT...
#pragma once

#include <filesystem>

#include "convention.hpp"

namespace ocltst::programs {

struct Row {
  size_t line = 0;
  std::string device_type;  // Such as CL_DEVICE_TYPE_CPU. Empty for any.
  std::string name;
  std::filesystem::path program;
  Words arguments;
};

bool is_cts_list(const std::filesystem::path& file);

// Each program is beside the list or else, as the CTS's script has it, in the current folder. It may be
// missing. Throws std::runtime_error for the user.
std::vector<Row> read_cts_list(const std::filesystem::path& file);

// Splits at blanks, and heeds quotes and backslashes. Nothing is expanded. Throws if a quote is left open.
Words words_of(std::string_view command);

}  // namespace ocltst::programs
