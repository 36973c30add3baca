// Functions that are reached by address, as those of a vendor's extension are.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include "requirements.hpp"

namespace ocltst {

namespace detail {
void* extension_address(Requirements& test, std::string_view extension, const std::string& name, Where where);
}

// Skips unless the device or its platform lists the extension, and fails if the function is then missing.
// `Function` is its type or that of a pointer to it, such as clCreateCommandBufferKHR_fn.
template <class Function>
  requires std::is_function_v<std::remove_pointer_t<Function>>
auto extension_function(Requirements& test, std::string_view extension, const std::string& name,
                        Where where = Where::current()) {
  return reinterpret_cast<std::remove_pointer_t<Function>*>(
      detail::extension_address(test, extension, name, where));
}

}  // namespace ocltst
