#include <fmt/core.h>

#include <ocltst/results/baseline_line.hpp>
#include <ocltst/results/sameness.hpp>

namespace ocltst::results {
namespace {

std::optional<std::string> first_rebuilt(const Builds& builds, const Builds& others) {
  for (const auto& [name, build] : builds) {
    if (const auto other = others.find(name); other != others.end() && other->second != build) return name;
  }
  return std::nullopt;
}

std::string_view without_numbered_end(std::string_view name, std::string_view opening, std::string_view end) {
  const size_t at = name.rfind(opening);
  if (at == std::string_view::npos) return name;
  const size_t digits_end = std::min(name.find_first_not_of("0123456789", at + opening.size()), name.size());
  return name.substr(digits_end) == end ? name.substr(0, at) : name;
}

std::vector<std::string> without_comments(std::vector<std::string> baseline) {
  std::erase_if(baseline, [](const std::string& line) { return heading_in(line).has_value(); });
  return baseline;
}

}  // namespace

std::string_view model_of(std::string_view device_name) {
  return without_numbered_end(without_numbered_end(device_name, " (platform ", ")"), " #", "");
}

std::optional<std::string> difference_between(const Device& one, const Device& other) {
  if (one.platform != other.platform)
    return fmt::format("another driver ({} against {})", one.platform, other.platform);
  if (one.driver_version != other.driver_version)
    return fmt::format("another driver (version {} against {})", one.driver_version, other.driver_version);
  if (one.driver_build_id != other.driver_build_id)
    return fmt::format("another driver (build '{}' against '{}')", one.driver_build_id,
                       other.driver_build_id);
  if (const auto part = first_rebuilt(one.driver_parts, other.driver_parts))
    return fmt::format("another driver (the build of '{}' differs)", *part);
  if (model_of(one.name) != model_of(other.name) || one.type != other.type)
    return fmt::format("another kind of device ({} against {})", one.name, other.name);
  return std::nullopt;
}

std::optional<std::string> difference_between(const Builds& modules, const Builds& others) {
  if (const auto name = first_rebuilt(modules, others)) return "another build of the module " + *name;
  return std::nullopt;
}

std::optional<std::string> difference_between(const RunOptions& one, const RunOptions& other) {
  const auto differs = [&](auto member) { return one.*member != other.*member; };
  for (const auto& [flag, is_different] :
       {std::pair{"--seed", differs(&RunOptions::seed)},
        {"--param", differs(&RunOptions::params)},
        {"--wrap", differs(&RunOptions::wrappers)},
        {"--build-options", differs(&RunOptions::build_options)},
        {"--timeout", differs(&RunOptions::timeout_seconds)},
        {"--isolate", differs(&RunOptions::isolate)},
        {"--under", differs(&RunOptions::under)},
        {"--gl", differs(&RunOptions::gl)},
        {"--gl-sharing", differs(&RunOptions::gl_sharing)},
        {"--baseline", without_comments(one.baseline) != without_comments(other.baseline)},
        {"--flakes", differs(&RunOptions::flakes)},
        {"--skips", differs(&RunOptions::skips)},
        {"--retries", differs(&RunOptions::retries)},
        {"--fail-on", differs(&RunOptions::fail_on)},
        {"--fail-on-skip", differs(&RunOptions::fail_on_skip)},
        {"-n", differs(&RunOptions::rounds)},
        {"-s", differs(&RunOptions::threads)}}) {
    if (is_different) return fmt::format("another {}", flag);
  }
  return std::nullopt;
}

}  // namespace ocltst::results
