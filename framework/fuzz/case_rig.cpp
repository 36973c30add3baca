#include "case_rig.hpp"

#include <ocltst/results/shell_command.hpp>
#include <ocltst/runner/schedule/device_health.hpp>
#include <ocltst/runner/schedule/rerun.hpp>

namespace ocltst::fuzz {

CaseRig::CaseRig(const runner::RunRequest& request, const runner::Setting& setting, FuzzLog& log)
    : request_(request),
      setting_(setting),
      log_(log),
      pool_(setting, request.options.workers, log.scratch_folder(),
            [&log](const results::Problem& problem) { log.add(problem); }) {}

void CaseRig::start(CaseName name, Purpose purpose, double timeout_seconds,
                    std::function<void(CaseRun)> finished) {
  Errand errand{.subtest = {name.test.module, name.test.test_index, 0},
                .id = name.id(),
                .params = name.params(),
                .timeout_seconds = timeout_seconds,
                .has_own_worker = purpose == Purpose::confirm || options().isolate};
  errand.params["attach"] = purpose == Purpose::search ? "description" : "description,reproducer";
  errand.params.insert(options().params.begin(), options().params.end());
  errand.finished = [purpose, name = std::move(name),
                     finished = std::move(finished)](results::Result result) {
    CaseRun run = CaseRun::of(name, std::move(result));
    // An error may have spoilt the context. If wrong data has spoilt anything, what fails next will not do so
    // again in a worker of its own.
    const bool is_trusted = run.symptom.kind.empty() ||
                            (run.symptom.is_wrong_data() && purpose != Purpose::reduce_crash) ||
                            run.symptom.kind == "build";
    finished(std::move(run));
    return is_trusted;
  };
  pool_.start(std::move(errand));
}

void CaseRig::attend() {
  pool_.attend();
  log_.tick();
}

results::Result CaseRig::run_alone(const runner::Subtest& subtest, double timeout_seconds) {
  while (!has_room()) attend();
  std::optional<results::Result> outcome;
  pool_.start({.subtest = subtest,
               .timeout_seconds = timeout_seconds,
               .has_own_worker = true,
               .finished = [&](results::Result result) {
                 outcome = std::move(result);
                 return false;
               }});
  while (!outcome) {
    filler_();
    attend();
  }
  return std::move(*outcome);
}

double CaseRig::timeout_seconds() const {
  constexpr double usual = 10;
  return options().timeout_seconds.value_or(usual);
}

double CaseRig::long_timeout_seconds() const {
  return options().timeout_seconds.value_or(3 * timeout_seconds());
}

void CaseRig::require_device() const {
  if (const auto problem = runner::find_device_problem(setting_, options().timeout_seconds))
    throw std::runtime_error("the device stopped answering: " + *problem);
}

std::string CaseRig::rerun(const CaseName& name) const {
  results::RunOptions changed = options();
  for (const auto& [key, value] : name.params()) changed.params[key] = value;
  auto words = runner::rerun_words(request_.command[0], changed, {name.test, &setting_});
  std::ranges::replace(words, name.test.id(), name.id());
  return results::shell_command(words);
}

}  // namespace ocltst::fuzz
