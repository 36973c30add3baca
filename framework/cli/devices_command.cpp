#include <fmt/core.h>

#include <ocltst/results/console.hpp>
#include <ocltst/runner/devices/devices.hpp>
#include <ocltst/runner/devices/installed_drivers.hpp>
#include <ocltst/runner/run/run.hpp>
#include <ocltst/runner/schedule/gl_plan.hpp>

#include "command_line.hpp"
#include "commands.hpp"

namespace ocltst::cli {
namespace {

template <typename... Values>
void print_line(fmt::format_string<Values...> format, Values&&... values) {
  fmt::print("{}\n", results::printable(fmt::format(format, std::forward<Values>(values)...)));
}

// Returns the number of devices.
size_t print_platform(runner::DeviceSurvey& survey, uint32_t number, const std::string& driver) {
  const protocol::PlatformInfo& platform = survey.platforms().platforms[number];
  print_line("-p {}  {} ({})", number, platform.name, platform.vendor);
  print_line("      {}", platform.version);
  print_line("      {}", platform.library);
  try {
    const auto devices = survey.devices_of(number);
    if (devices.empty()) print_line("  no devices");
    for (const auto& device : devices) {
      print_line("  -p {} -g {}  {}", number, device.device_number, device.name);
      print_line("      {}, {}, driver {}", device.type, device.version, device.driver_version);
      print_line("      GL sharing: {}", runner::plan_gl(device, {.driver = driver}).description);
    }
    return devices.size();
  } catch (const std::runtime_error& error) {
    print_line("  {}", error.what());
    return 0;
  }
}

}  // namespace

int devices_command(const Invocation& invocation) {
  po::options_description options(help_width);
  options.add_options()("driver", one("LIB.so"), "list this driver and no other, installed or not");
  const CommandLine line(invocation.arguments, options);
  if (line.printed_help("ocltst devices [--driver LIB.so]\n\nLists platforms and devices with the -p and -g "
                        "that pick each, "
                        "whether each can\n"
                        "share with GL, and why any installed driver did not load.\n")) {
    return runner::exit_as_expected;
  }
  line.refuse_operands();

  const std::string driver = line.text("driver").value_or("");
  size_t device_count = 0;
  protocol::Platforms found{.is_of_ocl_icd = true};  // The commoner loader, if a driver takes it down.
  try {
    runner::DeviceSurvey survey({.driver = driver}, std::nullopt);
    found = survey.platforms();
    print_line("Loader: {}", survey.platforms().loader);
    for (uint32_t number = 0; number < survey.platforms().platforms.size(); ++number) {
      device_count += print_platform(survey, number, driver);
    }
  } catch (const runner::WorkerLost& lost) {
    if (!driver.empty()) throw;
    print_line("{}", lost.what());
  }
  if (driver.empty()) {
    for (const auto& reason : runner::explain_missing_drivers(found)) print_line("Did not load: {}", reason);
  }
  if (device_count == 0) throw std::runtime_error("no OpenCL device");
  return runner::exit_as_expected;
}

}  // namespace ocltst::cli
