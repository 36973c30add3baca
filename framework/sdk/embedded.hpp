// The files that ocltst_add_module lists as KERNELS. An unknown name throws.
#pragma once

#include <string>
#include <string_view>

namespace ocltst {

// The file's bytes. A NUL follows them.
std::string_view embedded_file(std::string_view file_name);

// The file as kernel source, with each `#include "name"` of another embedded file replaced by that file.
std::string embedded_source(std::string_view file_name);

}  // namespace ocltst
