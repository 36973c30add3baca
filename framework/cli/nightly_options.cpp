#include "nightly_options.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include <ocltst/base/text.hpp>

namespace ocltst::cli {
namespace {

constexpr uint64_t most_retries = 1000;

std::vector<runner::Entry> lines_of_files(const CommandLine& line, const std::string& option,
                                          decltype(runner::read_list_file)& read = runner::read_list_file) {
  std::vector<runner::Entry> entries;
  for (const auto& path : line.texts(option)) std::ranges::move(read(path), std::back_inserter(entries));
  return entries;
}

results::Shard parse_shard(const std::string& text) {
  if (const size_t slash = text.find('/'); slash != std::string::npos) {
    const results::Shard shard{.number = base::number_in<uint32_t>(text.substr(0, slash)).value_or(0),
                               .of = base::number_in<uint32_t>(text.substr(slash + 1)).value_or(0)};
    if (shard.is_possible()) return shard;
  }
  throw std::runtime_error(fmt::format("--shard takes K/N, with K from 1 to N and N at most {}, not '{}'",
                                       results::most_shards, text));
}

// In one order, and none for all, so that two spellings of a choice compare equal.
std::vector<results::Severity> parse_severities(const std::vector<std::string>& lists) {
  using results::severity_names;
  std::set<results::Severity> chosen;
  for (const std::string& list : lists) {
    auto words = base::pieces(list, ",; ");
    if (words.empty()) words.emplace_back(list);
    for (const std::string_view word : words) {
      const auto* found = std::ranges::find(severity_names, base::lower_case(word));
      if (found == severity_names.end())
        throw std::runtime_error(
            fmt::format("--fail-on takes critical, major and minor, not '{:.80}'", word));
      chosen.insert(static_cast<results::Severity>(found - severity_names.begin()));
    }
  }
  if (chosen.size() == severity_names.size()) return {};
  return {chosen.begin(), chosen.end()};
}

}  // namespace

po::options_description nightly_options() {
  po::options_description options("Nightly runs", help_width);
  // clang-format off
  options.add_options()
      ("baseline", many("FILE"), "expected failures, as lines of id,Status")
      ("flakes", many("FILE"), "regular expressions of ids whose result is never unexpected")
      ("skips", many("FILE"), "regular expressions of ids that are not to be run")
      ("retries", one("N"), "try an unexpected failure up to N times more, alone")
      ("fail-on", many("SEVERITY,..."), "only failures of these are unexpected: critical, major, minor (all)")
      ("fail-on-skip", "take a skip for unexpected, unless the baseline or --skips has it")
      ("recover", one("'COMMAND'"), "run this when the device is gone, or a crash or time-out leaves it dead")
      ("all-devices", "run on every device, side by side; -p and -c narrow that")
      ("shard", one("K/N"), "run the K-th of N parts")
      ("shard-times", one("DIR"), "make the parts equal in time, as this earlier run measured it");
  // clang-format on
  return options;
}

void read_nightly_options(const CommandLine& line, runner::RunRequest& request) {
  request.expectations = {lines_of_files(line, "baseline", runner::read_commented_list),
                          lines_of_files(line, "flakes"), lines_of_files(line, "skips")};
  request.device.all = line.has("all-devices");
  if (request.device.all && request.device.device)
    throw std::runtime_error("give either -g or --all-devices");
  if (const auto shard = line.text("shard")) request.shard = parse_shard(*shard);

  results::RunOptions& options = request.options;
  options.baseline = texts_of(request.expectations.baseline);
  options.flakes = texts_of(request.expectations.flakes);
  options.skips = texts_of(request.expectations.skips);
  options.retries = line.number("retries", 0, most_retries).value_or(0);
  options.fail_on_skip = line.has("fail-on-skip");
  options.fail_on = parse_severities(line.texts("fail-on"));
  options.recover = line.text("recover").value_or("");
  if (const auto earlier = line.text("shard-times"))
    options.shard_times = std::filesystem::absolute(*earlier);
}

}  // namespace ocltst::cli
