// What an info query answers, and what follows a key in a property list.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "table.hpp"

namespace ocltst::api {

struct ValueType {
  Type type;
  // Of constants; or a finer kind: "version" or "time" for a number, "name_version" for bytes.
  std::string_view group;
  bool is_array = false;
};

// For the name of a query or a key, such as CL_DEVICE_NAME. Nothing for one whose value is a plain unsigned
// number, or that constants.inc does not list.
std::optional<ValueType> value_type(int64_t key);

// In a property list, a few keys are followed by several values and then by this word.
std::optional<uint64_t> end_of_values(int64_t key);

// Whether the key of a property list is followed by another API's handle, such as a file descriptor.
bool is_foreign_handle(int64_t key);

}  // namespace ocltst::api
