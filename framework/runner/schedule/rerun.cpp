#include "rerun.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <ocltst/results/shell_command.hpp>

namespace ocltst::runner {

void add_driver_words(const results::RunOptions& options, std::vector<std::string>& words) {
  for (const auto& wrapper : options.wrappers) words.insert(words.end(), {"--wrap", wrapper});
  if (!options.driver.empty()) words.insert(words.end(), {"--driver", options.driver});
  // In one word, or -g would be taken for an option of ours.
  if (!options.build_options.empty()) words.push_back("--build-options=" + options.build_options);
  if (options.cold || options.bisect) words.emplace_back("--cold");
}

std::vector<std::string> rerun_words(const std::string& program, const results::RunOptions& options,
                                     const Job& job, bool whole_module) {
  std::vector<std::string> words = {program};
  const auto add = [&](const char* option, const auto& value) {
    words.insert(words.end(), {option, fmt::format("{}", value)});
  };
  add("-m", job.subtest.module->asked_as.text);
  if (!whole_module) add("-t", job.subtest.id());
  add("-p", job.setting->device.platform_number);
  add("-g", job.setting->device.device_number);
  add("--seed", options.seed);
  for (const auto& [key, value] : options.params) {
    const protocol::Listing& listing = job.subtest.module->listing;
    const auto& known = whole_module ? listing.known_params : listing.params_of(job.subtest.test());
    if (std::ranges::find(known, key) != known.end()) add("--param", fmt::format("{}={}", key, value));
  }
  add_driver_words(options, words);
  if (!options.under.empty()) add("--under", options.under);
  if (options.timeout_seconds) add("--timeout", *options.timeout_seconds);
  if (options.rounds > 1) add("-n", options.rounds);
  if (options.threads > 1) add("-s", options.threads);
  if (options.gl != "auto") add("--gl", options.gl);
  if (options.gl_sharing != "auto") add("--gl-sharing", options.gl_sharing);
  if (options.isolate || whole_module) words.emplace_back("--isolate");
  return words;
}

std::string reproducer_commands(const std::string& program, results::RunOptions options, const Job& job,
                                results::Status status) {
  std::erase(options.wrappers, "capture");
  const results::Device& device = job.setting->device;
  // Each failure has a folder and a file of its own.
  const std::string folder =
      std::filesystem::proximate(job.setting->run_folder) / "capture" /
      fmt::format("{}-p{}g{}", job.subtest.id(), device.platform_number, device.device_number);
  std::vector<std::string> reduce = {program, "reduce", folder};
  reduce.insert(reduce.end(),
                {"-p", std::to_string(device.platform_number), "-g", std::to_string(device.device_number)});
  add_driver_words(options, reduce);
  reduce.insert(reduce.end(), {"--emit", folder + ".c"});
  options.wrappers.insert(options.wrappers.begin(), "capture");
  std::vector<std::string> capture = rerun_words(program, options, job);
  capture.insert(capture.end(), {"--out", folder});
  return fmt::format(
      "{}; {}{}", results::shell_command(capture), results::shell_command(reduce),
      status == results::Status::fail ? "  # if it asks for one, add --reference PLATFORM" : "");
}

void add_selection_words(const std::vector<Subtest>& subtests, std::vector<std::string>& words) {
  for (size_t first = 0, last = 0; first < subtests.size(); first = ++last) {
    const auto& [module, test, number] = subtests[first];
    while (last + 1 < subtests.size() && subtests[last + 1].module == module &&
           subtests[last + 1].test_index == test && subtests[last + 1].number == subtests[last].number + 1)
      ++last;
    if (std::ranges::count(words, module->asked_as.text) == 0)
      words.insert(std::ranges::find(words, "-t") - 2, {"-m", module->asked_as.text});
    words.insert(words.end(),
                 {"-t", fmt::format("{}/{}[{}-{}]", module->file.name, subtests[first].test().name, number,
                                    subtests[last].number)});
  }
}

}  // namespace ocltst::runner
