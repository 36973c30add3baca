// Follows a build's directives, without a compiler. Where a condition depends on a macro of the driver's, it
// follows every branch. Both functions throw TooComplex.
#pragma once

#include <map>
#include <optional>

#include "tokens.hpp"

namespace ocltst::kernel_source {

struct Build {
  std::string source;
  std::string options;
  std::map<std::string, std::string> headers;  // Those given to clCompileProgram, by name.
};

// The source with the text of each header in the place of its #include, so that it needs no file. Nothing if
// it needs none as it is. An #include stays if it is skipped, or its file is not found.
std::optional<std::string> with_headers(const Build& build);

// What the compiler gets. It opens no file.
Tokens preprocessed(const Build& build);

}  // namespace ocltst::kernel_source
