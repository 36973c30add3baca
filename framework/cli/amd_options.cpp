#include "amd_options.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <limits>
#include <random>

#include <ocltst/results/console.hpp>
#include <ocltst/results/output_file.hpp>

namespace ocltst::cli {
namespace {

constexpr uint64_t most_rounds = 1'000'000'000;
constexpr uint64_t most_threads = 256;

using Flag = std::pair<const char*, const char*>;  // The long name, and the short form.

void warn_if_given(const CommandLine& line, std::initializer_list<Flag> flags, std::string_view why) {
  std::vector<const char*> given;
  for (const auto& [name, flag] : flags) {
    if (line.has(name)) given.push_back(flag);
  }
  if (!given.empty())
    results::print_error({fmt::format("warning: {}: no effect, since {}", fmt::join(given, ", "), why)});
}

std::optional<uint64_t> order_seed_of(const CommandLine& line, uint64_t seed) {
  if (line.has("order-seed")) return line.number("order-seed", 0, std::numeric_limits<uint64_t>::max());
  if (!line.has("random-order")) return std::nullopt;
  return line.has("seed") ? seed : std::random_device()();
}

}  // namespace

po::options_description amd_options() {
  po::options_description options("As in AMD's ocltst", help_width);
  // clang-format off
  options.add_options()
      ("repeat,n", one("N"), "run the selection N times; a sub-test stops at its first failure")
      ("random-order,r", "shuffle each module's sub-tests, by --seed if that is given")
      ("order-seed", one("N"), "repeat the order of an earlier -r")
      ("rerun-failures,R", "the same as --retries 1")
      ("threads,s", one("N"), "run each sub-test in N threads of one worker at once")
      ("log,o", one("FILE"), "copy the console's text to this file")
      ("verbose,v", one("N"), "above 0, show what every sub-test printed")
      ("no-info,i", "leave out the lines about the device")
      ("figures,P", "show only measurements, unexpected results and the totals")
      ("teamcity,V", "print TeamCity's service messages")
      ("jenkins,J", "print them for Jenkins")
      ("dump,d", "no effect: a failed picture is always attached")
      ("window,w", "no effect: GL draws off screen")
      ("width,x", one("N"), "no effect")
      ("height,y", one("N"), "no effect");
  // clang-format on
  return options;
}

void read_amd_options(const CommandLine& line, results::RunOptions& options) {
  if (line.has("teamcity") && line.has("jenkins")) throw std::runtime_error("give either -V or -J");
  options.rounds = line.number("repeat", 1, most_rounds).value_or(1);
  options.threads = line.number("threads", 1, most_threads).value_or(1);
  options.order_seed = order_seed_of(line, options.seed);
  if (line.has("rerun-failures")) options.retries = std::max(options.retries, 1U);
  options.verbosity = line.number("verbose", 0, 99).value_or(0);
  options.no_system_info = line.has("no-info");
  options.figures_only = line.has("figures");
  options.service_messages = line.has("teamcity") ? "teamcity" : line.has("jenkins") ? "jenkins" : "";

  warn_if_given(line, {{"dump", "-d"}}, "a test attaches its own pictures when it fails");
  warn_if_given(line, {{"window", "-w"}, {"width", "-x"}, {"height", "-y"}}, "ocltst opens no window");
  if (line.has("list")) {
    return warn_if_given(line,
                         {{"repeat", "-n"},
                          {"rerun-failures", "-R"},
                          {"threads", "-s"},
                          {"log", "-o"},
                          {"verbose", "-v"},
                          {"figures", "-P"},
                          {"teamcity", "-V"},
                          {"jenkins", "-J"}},
                         "-l runs nothing");
  }
  if (const auto path = line.text("log")) {
    try {
      results::check_output(*path);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(fmt::format("-o: {}", error.what()));
    }
    options.log = std::filesystem::absolute(*path);
  }
}

}  // namespace ocltst::cli
