#include "plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <limits>
#include <random>

#include <ocltst/base/suggest.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/runner/schedule/gl_plan.hpp>
#include <ocltst/runner/selection/module_builds.hpp>
#include <ocltst/runner/selection/shards.hpp>

namespace ocltst::runner {
namespace {

void warn(std::string_view message) {
  fmt::print(stderr, "ocltst: warning: {}\n", results::printable(message));
}

void require_params_read(const std::vector<Module>& modules, const std::vector<Subtest>& selected,
                         const results::RunOptions& options) {
  std::vector<std::string> known;
  for (const Module& module : modules)
    std::ranges::copy(module.listing.known_params, std::back_inserter(known));
  for (const auto& param : options.params) {
    const std::string& key = param.first;
    const auto reads_it = [&](const Subtest& subtest) {
      return std::ranges::count(subtest.module->listing.params_of(subtest.test()), key) != 0;
    };
    if (std::ranges::any_of(selected, reads_it)) continue;
    throw std::runtime_error(
        std::ranges::count(known, key) != 0
            ? fmt::format("--param: no selected test reads '{}'", key)
            : fmt::format("--param: no test reads '{}'{}", key, base::did_you_mean(key, known)));
  }
}

// Modules keep their order, since a worker has one open at a time.
void shuffle_within_modules(std::vector<Subtest>& subtests, uint64_t seed) {
  std::mt19937_64 random(seed);
  for (auto first = subtests.begin(); first != subtests.end();) {
    const auto last = std::find_if(first, subtests.end(),
                                   [&](const Subtest& other) { return other.module != first->module; });
    std::shuffle(first, last, random);
    first = last;
  }
}

}  // namespace

Suite::Suite(const RunRequest& request)
    : expectations_(request.expectations, request.options),
      catalogue_(list_modules(request.modules, request.options)) {
  for (const auto& problem : catalogue_.problems) {
    if (catalogue_.modules.empty() && &problem == &catalogue_.problems.back()) throw WorkerLost(problem);
    results::print_error(problem);
  }
  std::ranges::for_each(catalogue_.warnings, warn);
  selection_ = select_subtests(catalogue_.modules, request.wishes);
  // A module that could not be listed may be the reader. A run that has begun can no longer drop the key.
  if (catalogue_.problems.empty() && !request.has_begun)
    require_params_read(catalogue_.modules, selection_.subtests, request.options);
  std::ranges::for_each(selection_.warnings, warn);
  std::ranges::for_each(expectations_.explain_misses(catalogue_.modules), warn);
  expectations_.require_something_to_run(selection_.subtests);
  digest_ = digest_of(selection_.subtests);
  module_builds_ = module_builds_of(selection_.subtests);
  if (const auto& shard = request.shard)
    shard_ = keep_shard(selection_.subtests, shard->number, shard->of, request.options.shard_times);
  if (const auto& seed = request.options.order_seed) shuffle_within_modules(selection_.subtests, *seed);
  const auto is_alone = [](const Subtest& subtest) { return subtest.test().alone; };
  if (request.options.threads > 1 && std::ranges::any_of(selection_.subtests, is_alone))
    warn("-s: tests that need the device to themselves run in one thread");
}

DevicePlan::DevicePlan(const results::Device& device, const Suite& suite, const results::RunOptions& options)
    : plain_{.device = device, .configuration = configuration_of(options), .seed = options.seed} {
  if (std::ranges::none_of(suite.subtests(), [](const Subtest& subtest) { return subtest.test().needs_gl; }))
    return;
  const GlPlan gl = plan_gl(device, options);
  plain_.device.gl_sharing = gl.description;
  with_gl_ = plain_;
  with_gl_.gl = gl.kind;
  if (gl.way != GlPlan::Way::emulated) return;
  with_gl_.emulated = {"cl_khr_gl_sharing"};
  if (!has_glshare(options.wrappers)) with_gl_.configuration.wrappers.emplace_back("glshare");
}

void DevicePlan::write_files_to(const std::string& run_folder, const std::string& files_folder) {
  for (Setting* setting : {&plain_, &with_gl_}) {
    setting->run_folder = std::filesystem::absolute(run_folder);  // A test may change its directory.
    setting->files_folder = files_folder;
  }
}

std::optional<std::string> DevicePlan::obstacle_to(const Subtest& subtest) const {
  if (subtest.test().needs_gl && with_gl_.gl == protocol::GlKind::none) return device().gl_sharing;
  return std::nullopt;
}

std::deque<DevicePlan> plan_devices(std::vector<results::Device>& devices, const Suite& suite,
                                    const results::RunOptions& options, const std::string& run_folder) {
  std::deque<DevicePlan> plans;
  for (results::Device& device : devices) {
    std::string files(results::files_folder_name);
    if (devices.size() > 1) files += fmt::format("-device{}", plans.size());
    plans.emplace_back(device, suite, options).write_files_to(run_folder, files);
    device = plans.back().device();
  }
  return plans;
}

protocol::Configure configuration_of(const results::RunOptions& options) {
  return {.wrappers = options.wrappers,
          .params = options.params,
          .driver = options.driver,
          .build_options = options.build_options,
          .cold = options.cold || options.bisect,
          .under = options.under,
          .threads = options.threads};
}

Rules rules_of(const results::RunOptions& options) {
  if (options.under.empty()) return {options.workers, options.isolate, options.timeout_seconds};
  // A tool gives its verdict when it exits, which is a sub-test's only if the tool ran no other.
  return {options.workers, true, options.timeout_seconds.value_or(std::numeric_limits<double>::infinity())};
}

}  // namespace ocltst::runner
