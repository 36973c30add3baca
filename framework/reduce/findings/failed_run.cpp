#include "failed_run.hpp"

#include <fmt/format.h>

#include <ocltst/reports/report.hpp>
#include <ocltst/runner/run/plan.hpp>
#include <ocltst/runner/selection/matcher.hpp>

#include "recorded_failure.hpp"

namespace ocltst::findings {
namespace {

std::string_view test_in(std::string_view id) { return id.substr(0, id.rfind('/')); }

void require_run_of_subtests(const results::RunHeader& header) {
  const std::string command = header.command.size() > 1 ? header.command[1] : "";
  if (command == "fuzz") throw std::runtime_error("that is a run of fuzz, which has its findings already");
  if (command == "sweep" || command == "mutate")
    throw std::runtime_error(
        fmt::format("that is a run of {}; each of its trials has a command that reruns it", command));
}

}  // namespace

std::vector<std::filesystem::path> captures_of(const results::Result& result,
                                               const std::filesystem::path& run_folder) {
  std::vector<std::filesystem::path> captures;
  for (const std::string& name : result.attachments) {
    const auto file = reports::attached_file(run_folder, name);
    if (file && file->extension() == trace::file_extension &&
        file->filename().string().starts_with(capture::file_stem))
      captures.push_back(*file);
  }
  std::ranges::stable_sort(captures, std::greater(), [](const auto& file) { return file_size(file); });
  return captures;
}

FailedRun::FailedRun(const std::filesystem::path& folder, const std::vector<runner::Entry>& select,
                     const std::vector<runner::Entry>& avoid)
    : folder_(absolute(folder)) {
  reports::Source run(folder, std::nullopt);
  require_run_of_subtests(run.header());
  while (auto record = run.next()) {
    if (auto* result = std::get_if<results::Result>(&*record); result && is_failure(result->status))
      failures_.emplace(result->id, *result);
  }
  gap_ = run.gap();
  options_ = run.header().options;
  std::erase_if(options_.wrappers,
                [](const std::string& one) { return one == "capture" || one.starts_with("capture:"); });
  options_.under.clear();
  options_.rounds = 1;
  if (failures_.empty()) return;
  // The options' paths start there. If it is gone, they may yet be right from here.
  std::error_code gone;
  std::filesystem::current_path(run.header().directory, gone);
  find_subtests(select, avoid);
  if (failures_.empty()) throw std::runtime_error("no sub-test that is selected has failed in this run");
  for (const auto& [id, result] : failures_) causes_.add(result);
  find_devices(run.header().devices);
}

void FailedRun::find_subtests(const std::vector<runner::Entry>& select,
                              const std::vector<runner::Entry>& avoid) {
  std::vector<runner::Entry> modules;
  modules.reserve(options_.modules.size());
  for (const std::string& text : options_.modules) modules.push_back({text, "the run's options"});
  catalogue_ = runner::list_modules(modules, options_);
  std::set<std::string, std::less<>> failed_tests;
  for (const auto& [id, result] : failures_) failed_tests.emplace(test_in(id));
  runner::Matcher wanted(select), avoided(avoid);
  for (const runner::Module& module : catalogue_.modules) {
    for (uint32_t index = 0; index < module.listing.tests.size(); ++index) {
      const protocol::TestInfo& test = module.listing.tests[index];
      const auto is_wanted = wanted.match(module, test), is_avoided = avoided.match(module, test);
      if (!failed_tests.contains(fmt::format("{}/{}", module.file.name, test.name))) continue;
      for (uint32_t number = 0; number < is_wanted.size(); ++number) {
        const runner::Subtest subtest{&module, index, number};
        if (is_avoided[number] != runner::Match::none ||
            (!wanted.is_empty() && is_wanted[number] == runner::Match::none))
          failures_.erase(subtest.id());
        if (failures_.contains(subtest.id())) subtests_.emplace(subtest.id(), subtest);
      }
    }
  }
  if (const auto misses = wanted.explain_misses(catalogue_.modules, 1); !misses.empty())
    throw std::runtime_error(misses[0]);
  if (!wanted.is_empty())
    std::erase_if(failures_, [&](const auto& failure) { return !subtests_.contains(failure.first); });
}

void FailedRun::find_devices(const std::vector<results::Device>& devices) {
  const protocol::Configure configuration = runner::configuration_of(options_);
  runner::DeviceSurvey survey(configuration, options_.timeout_seconds);
  for (const results::Device& device : devices) {
    try {
      benches_.emplace(device.name, Bench{{survey.find_again(device), configuration}, options_});
    } catch (const runner::DeviceMissing& why) {
      absences_[device.name] = why.what();
    }
  }
  if (benches_.empty() && !absences_.empty()) throw std::runtime_error(absences_.begin()->second);
}

const Bench& FailedRun::bench_of(const results::Result& result) const {
  if (benches_.contains(result.device)) return benches_.at(result.device);
  throw Obstacle(absences_.contains(result.device) ? absences_.at(result.device)
                                                   : "the journal does not describe its device");
}

std::vector<Lead> FailedRun::leads_of(const results::Cause& cause) const {
  std::vector<const results::Result*> all;
  for (const auto& [id, result] : failures_) {
    if (result.cause == cause.key()) all.push_back(&result);
  }
  std::vector<Lead> leads;
  // What stands in the way of one sub-test often does so for its whole test, and for the next in its order.
  const auto promise = [&](const results::Result* result) {
    const bool is_of_tried_test = std::ranges::any_of(
        leads, [&](const Lead& lead) { return test_in(lead.result->id) == test_in(result->id); });
    return std::tuple(benches_.contains(result->device), result->id == cause.example.id && leads.empty(),
                      !is_of_tried_test,
                      leads.size() % 2 == 0 ? -int64_t{result->index} : int64_t{result->index});
  };
  constexpr size_t most_leads = 3;
  while (!all.empty() && leads.size() < most_leads) {
    const auto best = std::ranges::max_element(all, {}, promise);
    const auto subtest = subtests_.find((*best)->id);
    leads.push_back({*best, subtest == subtests_.end() ? runner::Subtest() : subtest->second,
                     captures_of(**best, folder_)});
    all.erase(best);
  }
  return leads;
}

}  // namespace ocltst::findings
