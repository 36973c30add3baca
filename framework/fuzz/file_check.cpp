#include "file_check.hpp"

#include <ocltst/base/text.hpp>
#include <ocltst/results/last_words.hpp>
#include <ocltst/runner/program/c_compiler.hpp>
#include <ocltst/runner/program/program.hpp>

namespace ocltst::fuzz {
namespace {

using Verdict = FileCheck::Verdict;

FileCheck check_kernel_test(CaseRig& rig, const std::filesystem::path& file, const Symptom& symptom) {
  const runner::Catalogue catalogue = runner::list_modules({{file, "finding"}}, {});
  if (catalogue.modules.empty()) return {Verdict::does_not, catalogue.problems.front().message};
  const results::Result result = rig.run_alone({catalogue.modules.data(), 0, 0}, rig.long_timeout_seconds());
  const Symptom shown = symptom_of(result);
  // A malformed file fails too. And where a wild kernel writes, and so how it fails, depends on the process.
  const bool is_alike =
      !result.id.ends_with("/malformed") && (shown == symptom || (shown.is_vague() && symptom.is_vague()));
  return {is_alike ? Verdict::fails_alike : Verdict::does_not, result.message};
}

bool ends_alike(const runner::ProgramOutcome& outcome, const Symptom& symptom) {
  if (symptom.is_hang()) return outcome.timed_out;
  if (symptom.kind == "wrapper") return outcome.has_finding;
  if (symptom.kind != "crash") return outcome.exit_code == 1;
  const std::string assertion = results::assertion_in(outcome.output);
  return !outcome.timed_out && !outcome.death.empty() && (assertion.empty() || assertion == symptom.detail);
}

FileCheck check_program(CaseRig& rig, const std::filesystem::path& program, const Symptom& symptom) {
  const results::Device& device = rig.setting().device;
  std::optional<runner::Program> next =
      runner::Program{{program, std::to_string(device.platform_number), std::to_string(device.device_number)},
                      rig.setting().configuration,
                      program.parent_path()};
  next->configuration.cold = true;
  next->configuration.temporary_folder = program.parent_path();
  FileCheck check;
  runner::run_programs(
      {.timeout_seconds = rig.long_timeout_seconds()}, [&] { return std::exchange(next, std::nullopt); },
      [&](size_t /*index*/, const runner::ProgramOutcome& outcome) {
        check = {ends_alike(outcome, symptom) ? Verdict::fails_alike : Verdict::does_not,
                 outcome.death.empty() ? std::string(base::trimmed(outcome.output)) : outcome.death};
      });
  return check;
}

}  // namespace

FileCheck check_file(CaseRig& rig, const std::filesystem::path& file, const Symptom& symptom) {
  const bool is_c = file.extension() == ".c";
  const auto program = rig.scratch_folder() / "program" / "a.out";
  if (is_c) {
    // Nothing attends to the workers while a program runs, so their time would run out.
    while (rig.is_busy()) rig.attend();
    remove_all(program.parent_path());
    create_directories(program.parent_path());
    if (auto complaint = runner::compile_c(file, program))
      return {Verdict::cannot_run, std::move(*complaint)};
  }
  constexpr int most_runs = 3;
  for (int runs = 1;; ++runs) {
    FileCheck check = is_c ? check_program(rig, program, symptom) : check_kernel_test(rig, file, symptom);
    check.runs = runs;
    if (check.verdict == Verdict::fails_alike || runs == most_runs) return check;
  }
}

}  // namespace ocltst::fuzz
