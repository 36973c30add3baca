#pragma once

#include <cstdint>

namespace ocltst::api {

// The id of each function that loaders export.
enum class FunctionId : uint16_t {
#define OCLTST_EXPORTED(name, ...) name,
#include "functions.inc"
};

}  // namespace ocltst::api
