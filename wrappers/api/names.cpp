#include "names.hpp"

#include <CL/cl_icd.h>

#include <array>
#include <charconv>

#include <ocltst/base/text.hpp>

namespace ocltst::api {
namespace {

namespace groups {
#define C(constant) \
  Constant { #constant, static_cast<int64_t>(constant) }
#define V(constant, value) \
  Constant { #constant, value }
#define GROUP(name, ...) constexpr Constant name[] = {__VA_ARGS__};
#include "constants.inc"
#undef GROUP
#undef V
#undef C
}  // namespace groups

struct Group {
  std::string_view name;
  std::span<const Constant> members;
};

constexpr Group all_groups[] = {
#define GROUP(name, ...) {#name, groups::name},
#include "constants.inc"
#undef GROUP
};

std::string hexadecimal(uint64_t value) {
  std::array<char, 16> digits{};
  return "0x" + std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), value, 16).ptr);
}

const Constant* with_value(std::string_view group, int64_t value) {
  for (const Constant& constant : constants(group)) {
    if (constant.value == value) return &constant;
  }
  return nullptr;
}

const Constant* with_name(std::string_view group, std::string_view name) {
  const auto is_name = [&](std::string_view known) {
    return std::ranges::equal(known, name, [](unsigned char one, unsigned char other) {
      return std::toupper(one) == std::toupper(other);
    });
  };
  for (const Constant& constant : constants(group)) {
    if (is_name(constant.name) || is_name(constant.name.substr(3))) return &constant;
  }
  return nullptr;
}

}  // namespace

std::vector<std::string_view> constant_groups() {
  std::vector<std::string_view> names;
  for (const Group& group : all_groups) names.push_back(group.name);
  return names;
}

std::span<const Constant> constants(std::string_view group) {
  for (const Group& known : all_groups) {
    if (known.name == group) return known.members;
  }
  return {};
}

std::vector<std::string> constant_names(std::string_view group) {
  std::vector<std::string> names;
  for (const Constant& constant : constants(group)) names.emplace_back(constant.name);
  return names;
}

std::string error_name(int32_t code) {
  const Constant* constant = with_value("error", code);
  return constant ? std::string(constant->name) : std::to_string(code);
}

std::string enum_name(std::string_view group, int64_t value) {
  const Constant* constant = with_value(group, value);
  return constant ? std::string(constant->name) : hexadecimal(value);
}

std::string flags_name(std::string_view group, uint64_t bits) {
  if (const Constant* whole = with_value(group, static_cast<int64_t>(bits))) return std::string(whole->name);
  std::string text;
  const auto add = [&](std::string_view part) { text.append(text.empty() ? "" : " | ").append(part); };
  for (const Constant& constant : constants(group)) {
    const auto mask = static_cast<uint64_t>(constant.value);
    if (mask == 0 || (bits & mask) != mask) continue;
    add(constant.name);
    bits &= ~mask;
  }
  if (bits != 0) add(hexadecimal(bits));
  return text.empty() ? "0" : text;
}

std::optional<int64_t> constant_value(std::string_view group, std::string_view names) {
  std::optional<int64_t> value;
  for (const std::string_view name : base::pieces(names, "|")) {
    const Constant* constant = with_name(group, name);
    if (!constant) return std::nullopt;
    value = value.value_or(0) | constant->value;
  }
  return value;
}

}  // namespace ocltst::api
