#pragma once

#include <string>

constexpr unsigned small_kernel_subtests = 200;
constexpr size_t small_kernel_items = 64;

inline std::string small_kernel(unsigned factor) {
  return "kernel void scale(global uint* out) { out[get_global_id(0)] = get_global_id(0) * " +
         std::to_string(factor) + "; }";
}
