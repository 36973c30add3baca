#include <fmt/format.h>

#include <random>

#include <ocltst/fuzz/campaign.hpp>
#include <ocltst/runner/run/run.hpp>

#include "campaign_options.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view fuzz_usage = R"(ocltst fuzz [--time SECONDS] [--known DIR] [OPTION...]

Runs new random kernels and sequences of calls, reduces what fails, and writes one reproducer for each cause into
the run folder's findings. Exit 1 if there is one, and 2 if it could not judge. -t Kernel or -t Calls picks one
generator. Without --seed it takes a new one, without --timeout a case has 10 s, and without -j it uses every
core, up to 8.
)";

}  // namespace

int fuzz_command(const Invocation& invocation) {
  auto options = run_options();
  // clang-format off
  options.add_options()
      ("time", one("SECONDS"), "look for failures for this long (default: 600)")
      ("known", many("DIR"), "earlier findings, or their run folder: report only what is new");
  // clang-format on
  const CommandLine line(invocation.arguments, options);
  if (line.printed_help(fuzz_usage)) return runner::exit_as_expected;

  fuzz::FuzzOptions chosen{.known = line.texts("known")};
  chosen.seconds = line.seconds("time").value_or(chosen.seconds);
  runner::RunRequest request = read_campaign_request(line, invocation);
  if (line.has("under"))
    throw std::runtime_error("--under is for a finding or a failure's rerun, not for fuzz");
  for (const char* key : {"edits", "attach"}) {
    if (request.options.params.contains(key))
      throw std::runtime_error(fmt::format("--param {} is for a plain run: fuzz sets it", key));
  }
  if (request.modules.empty()) {
    request.modules = {{"libfuzz.so", "fuzz"}};
    request.options.modules = texts_of(request.modules);
  }
  if (!line.has("seed")) request.options.seed = std::random_device()();
  return fuzz::fuzz(request, chosen);
}

}  // namespace ocltst::cli
