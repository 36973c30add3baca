// A sub-test's failing check as C.
#pragma once

#include <string>

#include <ocltst/trace/format/capture_format.hpp>

namespace ocltst::findings {

// Ends the line on which a reproducer is to fail.
inline constexpr std::string_view check_mark = "  // The sub-test's check.\n";

struct CheckText {
  std::string lines;
  std::string got;  // What they print for the value that the sub-test saw.
};

// `at` is an expression for the address of `size` bytes.
CheckText value_check(const capture::Failure& failure, std::string_view at, size_t size);
// For a handle, which differs from run to run. `wanted` is an expression.
CheckText handle_check(std::string_view at, std::string_view wanted, bool is_equal = true);
CheckText text_check(std::string_view text, std::string_view actual, std::string_view wanted);

}  // namespace ocltst::findings
