#include "trial.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include <ocltst/base/files.hpp>
#include <ocltst/base/text.hpp>
#include <ocltst/host/recorder.hpp>
#include <ocltst/results/shell_command.hpp>

#include "child.hpp"
#include "surroundings.hpp"

namespace ocltst::programs {
namespace {

void report(const ocltst_host& host, uint32_t verdict, std::string_view message) {
  host.report(&host, verdict, message.data(), message.size());
}

// It tells nothing of the driver.
void report_obstacle(const ocltst_host& host, std::string_view message, const char* cause) {
  const ocltst_explanation explanation{.size = sizeof explanation, .cause = cause, .severity = OCLTST_MAJOR};
  host.explain(&host, &explanation);
  host.fail_with_code(&host, OCLTST_CODE_SET_UP, message.data(), message.size());
}

std::filesystem::path made_scratch_folder() {
  std::string folder(base::variable_or(protocol::scratch_variable, ""));
  if (mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) protocol::checked(-1, "cannot make " + folder);
  return folder;
}

class Trial {
 public:
  Trial(const protocol::ProgramHost& worker, const ocltst_host& host, const ListedTest& test)
      : worker_(worker),
        host_(host),
        test_(test),
        case_(test.cases[host.number]),
        judge_(test.convention->judge(test.program.filename().native(), case_.name)),
        session_(made_scratch_folder()),
        recorder_(protocol::Descriptor(dup(worker.recorder_fd)), api::recorder_size) {}

  void run() {
    create_directory(session_.path() / private_tmp);
    std::memset(recorder_.data(), 0, api::recorder_size);
    Words command = case_.arguments;
    command.insert(command.begin(), test_.program);
    const std::string shown = "$ " + results::shell_command(command);
    host_.log(&host_, shown.data(), shown.size());

    Child child(test_.program, case_.arguments, running_environment(worker_, host_, test_, session_));
    worker_.progress->program = child.id();
    const int status = child.wait([&](std::string_view bytes) {
      std::fwrite(bytes.data(), 1, bytes.size(), stderr);
      take_output(bytes);
      session_.read_notes(worker_.pass_on);
    });
    take_output("\n");

    const Verdict reported = judge_->verdict({report_in(cts_report), report_in(googletest_report)});
    if (const auto death = death_in(status, child.id())) {
      if (reported.kind == Verdict::Kind::fail) give(reported);
      worker_.progress->program_status = *death;
      _exit(0);
    }
    worker_.progress->program = worker_.progress->crashed_thread = 0;
    give(conclude(*test_.convention, reported, WEXITSTATUS(status), last_line_));
  }

 private:
  void take_output(std::string_view bytes) {
    constexpr size_t longest_line = 4096;
    for (const char character : bytes) {
      if (character != '\n') line_ += character;
      if (character != '\n' && line_.size() < longest_line) continue;
      judge_->read(line_);
      if (!base::trimmed(line_).empty()) last_line_ = base::trimmed(line_);
      // The end of a long line is kept, since a word may be cut there.
      constexpr size_t overlap = 64;
      line_.erase(0, character == '\n' ? line_.size() : longest_line - overlap);
    }
  }

  std::string report_in(const char* name) const {
    const auto file = session_.path() / name;
    return is_regular_file(file) ? base::read_file(file) : "";
  }

  // The status to die with, if the program crashed or a driver ended it.
  std::optional<int> death_in(int status, pid_t process) const {
    if (WIFSIGNALED(status)) return status;
    // A shell tells so of the crash of its last command.
    const int signal = WEXITSTATUS(status) - 128;
    if (worker_.progress->crashed_thread != 0 && signal > 0 && signal < NSIG) return W_EXITCODE(0, signal);
    const auto ended_in_call = [&](const api::ThreadCalls& thread) {
      return !thread.in_flight.empty() && (status != 0 || thread.thread_id == process);
    };
    if (std::ranges::any_of(api::read_recorder(recorder_.data()), ended_in_call)) return status;
    return std::nullopt;
  }

  // Why a pass may say nothing of the driver and the wrappers that the run asked for.
  std::optional<std::string> doubt() {
    if (auto reason = session_.why_unwatched()) return reason;
    const protocol::Configure& run = *worker_.configuration;
    if (session_.made_calls() || (run.wrappers.empty() && run.driver.empty() && run.build_options.empty()))
      return std::nullopt;
    return std::string(runner::no_call_seen);
  }

  void give_pass(const std::string& warning) {
    // So piglit ends after printing its usage.
    if (!warning.empty() && !session_.made_calls())
      return report_obstacle(host_, warning + ", and the program made no OpenCL call", nullptr);
    const auto reason = doubt();
    // Among GoogleTest's tests, some usually need no device.
    if (reason && (session_.made_calls() || test_.convention != &googletest))
      return report_obstacle(host_, fmt::format("cannot judge: {}", *reason), "unwatched");
    if (reason) report(host_, OCLTST_WARN, *reason);
    if (!warning.empty()) report(host_, OCLTST_WARN, warning);
    if (!worker_.configuration->under.empty())
      report(host_, OCLTST_WARN,
             "--under watches a test program only if the tool is told to follow children");
    report(host_, OCLTST_PASS, "");
  }

  void give(const Verdict& verdict) {
    if (verdict.kind == Verdict::Kind::pass) return give_pass(verdict.message);
    if (verdict.kind == Verdict::Kind::skip) return report(host_, OCLTST_SKIP, verdict.message);
    const ocltst_explanation explanation{
        .size = sizeof explanation, .cause = verdict.cause.c_str(), .severity = verdict.severity};
    host_.explain(&host_, &explanation);
    host_.fail_with_code(&host_, verdict.stopped_at_call ? protocol::stopped_at_call_code : "",
                         verdict.message.data(), verdict.message.size());
  }

  const protocol::ProgramHost& worker_;
  const ocltst_host& host_;
  const ListedTest& test_;
  const Case& case_;
  std::unique_ptr<Judge> judge_;
  runner::SessionFolder session_;
  protocol::SharedMemory recorder_;
  std::string line_;
  std::string last_line_;
};

}  // namespace

void run_trial(const protocol::ProgramHost& worker, const ocltst_host& host, const ListedTest& test) try {
  if (!test.device_type.empty() && test.device_type != device_type_of(host))
    return report(host, OCLTST_SKIP, fmt::format("the list has this row only for {}", test.device_type));
  if (!test.problem.empty()) return report_obstacle(host, test.problem, nullptr);
  Trial(worker, host, test).run();
} catch (const std::runtime_error& error) {
  report_obstacle(host, error.what(), nullptr);
}

}  // namespace ocltst::programs
