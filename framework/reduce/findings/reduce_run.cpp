#include "reduce_run.hpp"

#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <thread>

#include <ocltst/process/interruption.hpp>
#include <ocltst/results/console.hpp>
#include <ocltst/results/output_file.hpp>
#include <ocltst/results/run_folder.hpp>
#include <ocltst/runner/program/c_compiler.hpp>
#include <ocltst/runner/run/run.hpp>

#include "findings_table.hpp"
#include "recorded_failure.hpp"

namespace ocltst::findings {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view table_name = "findings.txt";

[[noreturn]] void refuse_earlier_findings(const fs::path& out) {
  throw std::runtime_error(fmt::format("{} has findings already; give another --out", out.string()));
}

void require_compiler() try {
  build_c(
      "#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/opencl.h>\nint main(void) { return clFinish(0); "
      "}\n",
      runner::TemporaryFolder().path());
} catch (const Obstacle& why) {
  throw std::runtime_error(
      fmt::format("reproducers are checked by building them, which takes cc (or $CC) and OpenCL's headers "
                  "and library; {}",
                  why.what()));
}

std::optional<Bench> bench_for(std::optional<replay::ReplaySide> reference, results::RunOptions options) {
  if (!reference) return std::nullopt;
  std::string& driver = reference->configuration.driver;
  options.driver = driver;
  options.wrappers.clear();
  options.build_options.clear();
  return Bench{*std::move(reference), std::move(options)};
}

// Causes are worked on side by side, each on a thread.
class Crew {
 public:
  Crew(const Workplace& place, fs::path table) : place_(place), table_(std::move(table)) {
    for (const results::Cause* cause : place.run.causes())
      findings_.push_back({.cause = cause, .objections = {"not finished"}});
  }

  const std::vector<Finding>& findings() const { return findings_; }

  // Gives what stopped it, if anything did.
  std::exception_ptr work(uint32_t workers) {
    results::write_output(table_, table_of(findings_));
    std::vector<std::jthread> threads;
    while (threads.size() < std::min<size_t>(workers, findings_.size()))
      threads.emplace_back([this] { take_causes(); });
    threads.clear();
    results::write_output(table_, table_of(findings_));
    return stop_;
  }

 private:
  void take_causes() {
    for (size_t index = next_++; index < findings_.size(); index = next_++) {
      Finding finding = findings_[index];
      try {
        work_on(finding, place_);
        finish(index, finding);
      } catch (const std::exception&) {
        const std::lock_guard lock(mutex_);
        findings_[index] = finding;
        if (!stop_) stop_ = std::current_exception();
        next_ = findings_.size();
      }
    }
  }

  void finish(size_t index, const Finding& finding) {
    const std::lock_guard lock(mutex_);
    findings_[index] = finding;
    results::write_output(table_, table_of(findings_));
    fmt::print("[{}/{}] {} {}\n", ++finished_, findings_.size(),
               finding.file.empty() ? "no file for" : "wrote",
               results::printable(finding.file.empty() ? finding.cause->key() : finding.file));
    std::fflush(stdout);
  }

  const Workplace& place_;
  fs::path table_;
  std::vector<Finding> findings_;
  std::atomic<size_t> next_ = 0;
  std::mutex mutex_;
  size_t finished_ = 0;
  std::exception_ptr stop_;
};

}  // namespace

int reduce_run(const FindingsRequest& request) {
  runner::catch_interruptions();
  const fs::path out = absolute(request.out);
  const fs::path folder = out / results::findings_folder_name;
  if (exists(folder) || exists(out / table_name)) refuse_earlier_findings(request.out);
  const FailedRun run(request.run, request.select, request.avoid);
  if (!run.causes().empty()) require_compiler();
  results::make_run_folder(out);
  if (!create_directory(folder)) refuse_earlier_findings(request.out);

  const std::optional<Bench> reference = bench_for(request.reference, run.options());
  const Workplace place{run, reference ? &*reference : nullptr, folder, request.shrinking_seconds};
  Crew crew(place, out / table_name);
  const std::exception_ptr stop = crew.work(request.workers);
  fmt::print("\n{}", table_of(crew.findings()));
  std::fflush(stdout);
  if (stop) std::rethrow_exception(stop);
  if (run.gap()) throw std::runtime_error(*run.gap());
  return std::ranges::all_of(crew.findings(), &Finding::is_usable) ? runner::exit_as_expected
                                                                   : runner::exit_could_not_do_job;
}

}  // namespace ocltst::findings
