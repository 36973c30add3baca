#include <fmt/format.h>

#include <ocltst/base/suggest.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/campaigns/mutate.hpp>
#include <ocltst/campaigns/mutations.hpp>
#include <ocltst/runner/run/run.hpp>

#include "campaign_options.hpp"

namespace ocltst::cli {
namespace {

constexpr std::string_view mutate_usage = R"(ocltst mutate [OPTION...]

Plants silent driver faults under each sub-test, and reports which it notices. Exit 1 if a sub-test notices
none, and 2 if no fault could be tried. Without -j, it uses every core, up to 8.
)";

std::vector<std::string> chosen_kinds(const CommandLine& line) {
  const auto& known = campaigns::mutation_kinds();
  std::vector<std::string> kinds;
  for (const std::string& list : line.texts("fault")) {
    const auto names = base::pieces(list, ",");
    if (names.empty()) throw std::runtime_error("--fault needs a kind of fault; see --help");
    for (const std::string_view typed : names) {
      if (std::ranges::count(known, kinds.emplace_back(base::lower_case(typed))) == 0) {
        throw std::runtime_error(
            fmt::format("unknown fault '{}'{}", typed, base::did_you_mean(typed, known)));
      }
    }
  }
  return kinds;
}

}  // namespace

int mutate_command(const Invocation& invocation) {
  auto options = run_options();
  // clang-format off
  options.add_options()
      ("matrix", "try every fault that fits, not just up to the first that is noticed")
      ("fault", many("KIND,..."), "try only these kinds of fault");
  // clang-format on
  const CommandLine line(invocation.arguments, options);
  if (line.printed_help(mutate_usage, fmt::format("\nKinds of fault:\n  {}\n",
                                                  fmt::join(campaigns::mutation_kinds(), "\n  ")))) {
    return runner::exit_as_expected;
  }
  const campaigns::MutateOptions chosen{line.has("matrix"), chosen_kinds(line)};
  return campaigns::mutate(read_campaign_request(line, invocation), chosen);
}

}  // namespace ocltst::cli
