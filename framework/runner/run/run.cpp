#include "run.hpp"

#include <fmt/chrono.h>
#include <sys/utsname.h>

#include <future>

#include <ocltst/process/installation.hpp>
#include <ocltst/process/interruption.hpp>
#include <ocltst/results/run_folder.hpp>

#include "device_run.hpp"

namespace ocltst::runner {
namespace {

// A device that is lost stops no other. The first runs on this thread.
void run_devices(std::deque<DeviceRun>& runs, std::unique_ptr<Worker> first_worker) {
  std::vector<std::future<void>> endings;
  for (DeviceRun& device : runs) {
    const auto launch = endings.empty() ? std::launch::deferred : std::launch::async;
    endings.push_back(std::async(launch, &DeviceRun::run, &device, std::exchange(first_worker, nullptr)));
  }
  std::string errors;
  for (auto& ending : endings) {
    try {
      ending.get();
    } catch (const std::runtime_error& error) {
      if (errors.find(error.what()) == std::string::npos) errors.append(error.what()).append("\n");
    }
  }
  if (!errors.empty()) throw std::runtime_error(errors);
}

}  // namespace

results::RunHeader header_of(const RunRequest& request) {
  utsname system{};
  uname(&system);
  return {.ocltst_version = std::string(version()),
          .started = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
          .host = system.nodename,
          .directory = std::filesystem::current_path(),
          .command = request.command,
          .options = request.options};
}

results::RunHeader header_of(const RunRequest& request, const Suite& suite,
                             std::vector<results::Device> devices, const std::string& loader) {
  results::RunHeader header = header_of(request);
  header.selection = suite.digest();
  header.shard = suite.shard();
  header.loader = loader;
  header.module_builds = suite.module_builds();
  header.devices = std::move(devices);
  return header;
}

int finish_run(const RunContext& context, std::deque<DeviceRun>& runs, std::unique_ptr<Worker> first_worker) {
  const bool bisects = context.request.options.bisect;
  try {
    context.log.record([&] { run_devices(runs, std::move(first_worker)); });
  } catch (const std::runtime_error& error) {
    // A commit whose driver takes the device down is a bad one.
    if (!bisects || context.log.totals().unexpected == 0) throw;
    results::print_error({error.what()});
  }
  const results::Totals totals = context.log.totals();
  if (bisects && totals.unexpected > 0) return exit_unexpected_result;
  if (totals.unlisted > 0 || !context.suite.problems().empty()) return exit_could_not_do_job;
  if (bisects && totals.passed + totals.failed + totals.problems == 0) return exit_could_not_do_job;
  return totals.is_as_expected() ? exit_as_expected : exit_unexpected_result;
}

int run(const RunRequest& request) {
  catch_interruptions();
  // First, so that the drivers start while the modules are listed.
  DeviceSurvey survey(configuration_of(request.options), request.options.timeout_seconds);
  const Suite suite(request);
  auto devices =
      request.device.all ? survey.choose_all(request.device) : std::vector{survey.choose(request.device)};

  const auto folder = results::make_run_folder(request.out);
  results::JournalWriter journal(folder);
  const auto plans = plan_devices(devices, suite, request.options, folder);
  const auto header = header_of(request, suite, std::move(devices), survey.platforms().loader);
  journal.add(header);
  // Whatever else a dying machine loses, the run can be resumed. A run of one has nothing to resume.
  if (header.results_due() > 1) journal.sync();

  RunLog log(std::move(journal), folder, header);
  for (const auto& problem : suite.problems()) log.add_to_journal(problem);
  const RunContext context{request, suite, log};
  std::deque<DeviceRun> runs;
  for (const DevicePlan& plan : plans) runs.emplace_back(context, plan);
  return finish_run(context, runs, survey.release_worker());
}

}  // namespace ocltst::runner
