#include "resume.hpp"

#include <fmt/core.h>

#include <fstream>
#include <map>
#include <set>
#include <unordered_map>

#include <ocltst/process/interruption.hpp>
#include <ocltst/results/journal_reader.hpp>
#include <ocltst/results/sameness.hpp>
#include <ocltst/runner/schedule/device_health.hpp>

#include "device_run.hpp"
#include "run.hpp"

namespace ocltst::runner {
namespace {

RunRequest request_of(const results::RunHeader& header, const ResumeChanges& changes) {
  const auto entries = [](const std::vector<std::string>& texts) {
    std::vector<Entry> listed;
    listed.reserve(texts.size());
    for (const auto& text : texts) listed.push_back({text, "the run's options"});
    return listed;
  };
  const results::RunOptions& options = header.options;
  RunRequest request{
      .command = header.command,
      .modules = entries(options.modules),
      .wishes = {entries(options.select), entries(options.avoid), options.tags, !options.modules.empty()},
      .expectations = {entries(options.baseline), entries(options.flakes), entries(options.skips)},
      .shard = header.shard,
      .options = options};
  request.options.workers = std::max(changes.workers.value_or(options.workers), 1U);
  request.options.recover = changes.recover.value_or(options.recover);
  request.has_begun = true;
  return request;
}

void require_plain_run(const results::RunHeader& header) {
  if (header.command.empty() || header.devices.empty() ||
      (header.command.size() > 1 &&
       std::set<std::string>{"exec", "fuzz", "mutate", "sweep"}.contains(header.command[1])))
    throw std::runtime_error("--resume: only a plain run of sub-tests can be resumed");
}

void require_same_selection(const results::RunHeader& header, const Suite& suite) {
  if (suite.digest() == header.selection && suite.shard() == header.shard) return;
  throw std::runtime_error(fmt::format(
      "--resume: the run's options no longer select the same sub-tests ({} now, {} then); a module or "
      "--shard-times has changed",
      suite.digest().count, header.selection.count));
}

void refuse(const std::optional<std::string>& difference) {
  if (!difference) return;
  throw std::runtime_error(fmt::format(
      "--resume: the rest would run with {}; put the old one back, or start a new run", *difference));
}

results::Device find_or_recover(DeviceSurvey& survey, const results::Device& known,
                                const std::string& recover) {
  try {
    return survey.find_again(known);
  } catch (const DeviceMissing&) {
    if (recover.empty()) throw;
  }
  results::print_error({fmt::format("{} is not there; {}", known.name, run_recovery(recover, known))});
  survey.start_worker();
  return survey.find_again(known);
}

std::string boot_id() {
  std::string id;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> id;
  return id;
}

bool is_reboot_between(const results::Resumption& earlier, const results::Resumption& later) {
  return earlier.host == later.host && !earlier.boot.empty() && !later.boot.empty() &&
         earlier.boot != later.boot;
}

// Reads the rest of the journal into the log and the devices' runs.
void recall_journal(results::JournalReader& journal, const RunContext& context, std::deque<DeviceRun>& runs,
                    const results::Resumption& resumption) {
  using Key = std::pair<size_t, size_t>;  // A device, and a place in the suite.
  std::unordered_map<std::string, size_t> places;
  for (const Subtest& subtest : context.suite.subtests()) places.emplace(subtest.id(), places.size());
  const auto key_of = [&](const auto& record) {
    const auto& devices = journal.header().devices;
    const auto device = std::ranges::find(devices, record.device, &results::Device::name);
    const auto place = places.find(record.id);
    if (device == devices.end() || place == places.end())
      throw std::runtime_error(
          fmt::format("--resume: {} on {} is no part of this run", record.id, record.device));
    return Key(device - devices.begin(), place->second);
  };

  std::set<Key> running;
  std::map<Key, uint32_t> reboots;
  results::Resumption last;
  const auto go_on_with = [&](const results::Resumption& next) {
    if (is_reboot_between(last, next)) {
      for (const Key& key : running) ++reboots[key];
    }
    running.clear();
    last = next;
  };
  while (const auto record = journal.next()) {
    if (const auto* result = std::get_if<results::Result>(&*record)) {
      const Key key = key_of(*result);
      running.erase(key);
      if (runs[key.first].leave_out(key.second)) context.log.recall(*result);
    } else if (const auto* attempt = std::get_if<results::Attempt>(&*record)) {
      running.erase(key_of(*attempt));
    } else if (const auto* start = std::get_if<results::Start>(&*record)) {
      running.insert(key_of(*start));
    } else if (const auto* problem = std::get_if<results::Problem>(&*record)) {
      context.log.recall(*problem);
    } else if (const auto* earlier = std::get_if<results::Resumption>(&*record)) {
      go_on_with(*earlier);
    } else if (std::holds_alternative<results::Totals>(*record)) {
      running.clear();
    }
  }
  context.log.resume(journal.bytes_read(), resumption);
  go_on_with(resumption);
  for (const auto& [key, count] : reboots) runs[key.first].suspect(key.second, count);
}

}  // namespace

int resume(const std::filesystem::path& folder, const ResumeChanges& changes) {
  catch_interruptions();
  const auto place = std::filesystem::absolute(folder);
  results::JournalReader reader(place);
  results::JournalWriter writer(place, results::JournalWriter::Open::to_resume);
  results::RunHeader header = reader.header();
  require_plain_run(header);
  // The options' paths start there. If it is gone, they may yet be right from here.
  std::error_code gone;
  std::filesystem::current_path(header.directory, gone);

  const RunRequest request = request_of(header, changes);
  DeviceSurvey survey(configuration_of(request.options), request.options.timeout_seconds);
  const Suite suite(request);
  require_same_selection(header, suite);
  refuse(results::difference_between(suite.module_builds(), header.module_builds));
  for (results::Device& device : header.devices) {
    results::Device present = find_or_recover(survey, device, request.options.recover);
    refuse(results::difference_between(present, device));
    device = std::move(present);
  }
  const auto plans = plan_devices(header.devices, suite, request.options, place);

  RunLog log(std::move(writer), place, header);
  const RunContext context{request, suite, log, true};
  std::deque<DeviceRun> runs;
  for (const DevicePlan& plan : plans) runs.emplace_back(context, plan);
  const results::RunHeader now = header_of(request);
  recall_journal(reader, context, runs, {now.started, now.host, header.devices, boot_id()});
  return finish_run(context, runs, survey.release_worker());
}

}  // namespace ocltst::runner
