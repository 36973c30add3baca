// The names of OpenCL's constants. A group is named after its C type less "cl_", such as "channel_order",
// "channel_type", "device_info" or "mem_flags"; constants.inc lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ocltst::api {

struct Constant {
  std::string_view name;
  int64_t value;
};

std::vector<std::string_view> constant_groups();

// Empty for an unknown group.
std::span<const Constant> constants(std::string_view group);
std::vector<std::string> constant_names(std::string_view group);

// "CL_INVALID_VALUE", or the number.
std::string error_name(int32_t code);

// "CL_RGBA", or the number in hexadecimal.
std::string enum_name(std::string_view group, int64_t value);

// "CL_MEM_READ_ONLY | CL_MEM_USE_HOST_PTR | 0x100000", or "0". Valid C.
std::string flags_name(std::string_view group, uint64_t bits);

// The reverse of the above, for names only: in any letter case, with or without "CL_", joined by '|'.
std::optional<int64_t> constant_value(std::string_view group, std::string_view names);

}  // namespace ocltst::api
