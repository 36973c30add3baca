#pragma once

#include <optional>

#include "tokens.hpp"

namespace ocltst::kernel_source {

// The truth of an #if whose macros are expanded. Nothing if it depends on a name or an unknown token.
std::optional<bool> truth_of(const Tokens& condition);

}  // namespace ocltst::kernel_source
