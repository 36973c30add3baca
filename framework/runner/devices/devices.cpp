#include "devices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include <ocltst/base/text.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/sameness.hpp>

#include "installed_drivers.hpp"

namespace ocltst::runner {
namespace {

bool is_gpu(const results::Device& device) { return device.type == "GPU"; }
bool is_cpu(const results::Device& device) { return device.type == "CPU"; }

std::string with_missing_drivers(std::string message, const protocol::Platforms& found) {
  for (const auto& line : explain_missing_drivers(found)) message += "\n  did not load: " + line;
  return message;
}

}  // namespace

DeviceSurvey::DeviceSurvey(protocol::Configure configuration, std::optional<double> timeout_seconds)
    : configuration_(std::move(configuration)),
      tool_(std::exchange(configuration_.under, "")),
      patience_(driver_patience(timeout_seconds)) {
  start_worker();
}

void DeviceSurvey::start_worker() {
  platforms_.reset();
  worker_ = std::make_unique<Worker>(configuration_);
  worker_->send(protocol::ListPlatforms{});
}

const protocol::Platforms& DeviceSurvey::platforms() {
  if (!platforms_) platforms_ = worker_->await<protocol::Platforms>(patience_, "cannot list the platforms");
  if (platforms_->platforms.empty() && !configuration_.driver.empty())
    throw std::runtime_error(fmt::format("--driver {} loads, but offers no platform", configuration_.driver));
  return *platforms_;
}

std::vector<results::Device> DeviceSurvey::devices_of(uint32_t platform) {
  const protocol::PlatformInfo& owner = platforms().platforms.at(platform);
  // Out of its place while it is asked, so that one which is lost is not asked again.
  auto worker = worker_ ? std::move(worker_) : std::make_unique<Worker>(configuration_);
  const auto [found, parts] = worker->ask<protocol::Devices>(protocol::ListDevices{platform}, patience_,
                                                             "cannot list the devices of " + owner.name);
  worker_ = std::move(worker);

  std::vector<results::Device> devices;
  for (uint32_t number = 0; number < found.size(); ++number) {
    const protocol::DeviceInfo& device = found[number];
    const auto twins =
        std::ranges::count(found.begin(), found.begin() + number, device.name, &protocol::DeviceInfo::name);
    devices.push_back({.name = twins == 0 ? device.name : fmt::format("{} #{}", device.name, twins + 1),
                       .type = device.type,
                       .version = device.version,
                       .platform = owner.name,
                       .platform_version = owner.version,
                       .platform_number = platform,
                       .device_number = number,
                       .driver_version = device.driver_version,
                       .driver_path = owner.library,
                       .driver_build_id = owner.build_id,
                       .driver_parts = parts,
                       .platform_key = owner.key,
                       .key = device.key,
                       .extensions = device.extensions});
  }
  return devices;
}

results::Device DeviceSurvey::choose(const DeviceWish& wish) {
  try {
    return find(wish);
  } catch (const WorkerLost& lost) {
    if (tool_.empty()) throw;
    // A driver that cannot even start is what the user wants to look at.
    results::print_error(lost.problem);
    results::print_error({"trying that again under " + tool_});
  }
  configuration_.under = tool_;
  patience_ = std::numeric_limits<double>::infinity();
  start_worker();
  return find(wish);
}

std::vector<results::Device> DeviceSurvey::choose_all(const DeviceWish& wish) {
  std::vector<results::Device> all;
  for (const uint32_t platform : platforms_matching(wish.platform)) {
    for (results::Device& device : devices_of(platform)) {
      if (wish.cpu && device.type != "CPU") continue;
      if (std::ranges::count(all, device.name, &results::Device::name) > 0)
        device.name += fmt::format(" (platform {})", platform);
      all.push_back(std::move(device));
    }
  }
  if (all.empty()) throw std::runtime_error("--all-devices: no device; " + describe_platforms());
  if (std::ranges::all_of(all, is_cpu)) refuse_stand_in(wish, all.front());
  return all;
}

results::Device DeviceSurvey::find_again(const results::Device& known) {
  std::vector<uint32_t> numbers(platforms().platforms.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  std::ranges::stable_partition(numbers, [&](uint32_t number) { return number == known.platform_number; });
  for (const uint32_t number : numbers) {
    if (platforms().platforms[number].name != known.platform) continue;
    auto devices = devices_of(number);
    if (known.device_number >= devices.size() ||
        results::model_of(known.name) != results::model_of(devices[known.device_number].name))
      continue;
    devices[known.device_number].name = known.name;
    return devices[known.device_number];
  }
  throw DeviceMissing(with_missing_drivers(fmt::format("the run's device, {} of {}, is not there; {}",
                                                       known.name, known.platform, describe_platforms()),
                                           platforms()));
}

results::Device DeviceSurvey::find(const DeviceWish& wish) {
  // Platforms past the one chosen are not asked, so a broken one there does no harm.
  std::vector<results::Device> chosen;
  for (const uint32_t platform : platforms_matching(wish.platform)) {
    auto devices = devices_of(platform);
    if (wish.cpu) std::erase_if(devices, [](const auto& device) { return device.type != "CPU"; });
    const bool is_best = wish.cpu ? !devices.empty() : std::ranges::any_of(devices, is_gpu);
    if (is_best || chosen.empty()) chosen = std::move(devices);
    if (is_best) break;
  }
  const char* kind = wish.cpu ? "CPU device" : "device";
  if (chosen.empty()) {
    throw std::runtime_error(fmt::format("no {} on {}; {}", kind,
                                         wish.platform ? "-p " + *wish.platform : "any platform",
                                         describe_platforms()));
  }
  const auto gpu = std::ranges::find_if(chosen, is_gpu);
  const size_t place = wish.device.value_or(gpu == chosen.end() ? 0 : gpu - chosen.begin());
  if (place < chosen.size()) {
    if (gpu == chosen.end() && is_cpu(chosen[place])) refuse_stand_in(wish, chosen[place]);
    return chosen[place];
  }
  throw std::runtime_error(fmt::format("-g {} is out of range: {} has {} {}{}, counted from 0", place,
                                       chosen.front().platform, chosen.size(), kind,
                                       chosen.size() == 1 ? "" : "s"));
}

// The loader passes over a broken driver in silence, and that may be the GPU's which the user means to test.
void DeviceSurvey::refuse_stand_in(const DeviceWish& wish, const results::Device& device) {
  if (wish.platform || wish.cpu || !configuration_.driver.empty()) return;
  const auto missing = explain_missing_drivers(platforms());
  if (missing.empty()) return;
  throw std::runtime_error(fmt::format(
      "an installed driver did not load, and only a CPU is left:\n  {}\nTo test {} of {}, add -p {}",
      fmt::join(missing, "\n  "), device.name, device.platform, device.platform_number));
}

std::vector<uint32_t> DeviceSurvey::platforms_matching(const std::optional<std::string>& wish) {
  const auto& all = platforms().platforms;
  if (all.empty())
    throw std::runtime_error(
        with_missing_drivers("no OpenCL driver: the loader finds no platform", platforms()));
  const std::string part = base::lower_case(wish.value_or(""));
  const bool is_number = !part.empty() && part.find_first_not_of("0123456789") == std::string::npos;
  // AMD's ocltst has short names for these two vendors.
  const std::string_view vendor = part == "amd" ? "Advanced Micro Devices" : part == "ms" ? "Microsoft" : "";
  const auto is_vendors = [&](const auto& platform) {
    return !vendor.empty() && platform.vendor.starts_with(vendor);
  };
  const bool means_vendor = std::ranges::any_of(all, is_vendors);
  std::vector<uint32_t> matching;
  for (uint32_t number = 0; number < all.size(); ++number) {
    if (means_vendor && !is_vendors(all[number])) continue;
    const std::string names = base::lower_case(all[number].name + "\n" + all[number].vendor);
    if (means_vendor || (is_number ? part == std::to_string(number) : names.find(part) != std::string::npos))
      matching.push_back(number);
  }
  if (!matching.empty()) return matching;
  const auto message = fmt::format("-p: no platform '{}'; {}", *wish, describe_platforms());
  throw std::runtime_error(configuration_.driver.empty() ? with_missing_drivers(message, platforms())
                                                         : message);
}

std::string DeviceSurvey::describe_platforms() {
  std::string text = "the platforms are:";
  for (size_t number = 0; const auto& platform : platforms().platforms) {
    text += fmt::format("\n  -p {}  {} ({})", number++, platform.name, platform.vendor);
  }
  return text;
}

}  // namespace ocltst::runner
