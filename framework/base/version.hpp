// Reads the versions that platforms and devices state as text.
#pragma once

#include <compare>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace ocltst::base {

struct Version {
  auto operator<=>(const Version&) const = default;
  // As OpenCL C's macros have it: 120.
  int number() const { return 100 * major + 10 * minor; }
  // "1.2"
  std::string text() const { return std::to_string(major) + "." + std::to_string(minor); }

  int major = 0;
  int minor = 0;
};

// The version that follows `prefix` at the start of `text`, such as "OpenCL C " in "OpenCL C 1.2 PoCL".
inline std::optional<Version> version_after(std::string_view prefix, const std::string& text) {
  Version version;
  const std::string format = std::string(prefix) + "%3d.%3d";
  if (std::sscanf(text.c_str(), format.c_str(), &version.major, &version.minor) != 2) return std::nullopt;
  return version;
}

}  // namespace ocltst::base
