#include <csignal>
#include <set>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Isolation : public Sandbox {
 protected:
  // Runs the deed in each phase and then a sub-test that must not suffer from it.
  Outcome run_deed(const std::string& deed, const std::string& status,
                   const std::string& options = "") const {
    auto run = ocltst("-m unruly -t '*/" + deed + "-*' -t Slow " + options);
    EXPECT_EQ(run.exit_code, 1) << run;
    EXPECT_THAT(run.statuses(), ElementsAre(status, status, status, "pass")) << run;
    for (const std::string phase : {"open", "run", "close"})
      EXPECT_THAT(run.result(phase).value("output", ""), HasSubstr("last words"));
    return run;
  }

  size_t workers_used(const std::string& options) const {
    std::set<double> workers;
    for (const auto& result : ocltst("-m unruly -t Calm " + options).results())
      workers.insert(result.at("measurements").at(0).at("value").get<double>());
    return workers.size();
  }

  // Sends the signal while a sub-test hangs with a daemon, and prints the exit code and who is left.
  Outcome end_runner_with(int signal) const {
    return shell(
        "set -m; ocltst -m unruly -t 'Calm[0]' -t Orphan --out run >/dev/null & runner=$!\n"
        "until [[ -s pids ]]; do sleep 0.02; done\n"
        "until grep -q '\"result\"' run/results.jsonl; do sleep 0.02; done\n"
        "kill -" +
        std::to_string(signal) +
        " $runner; wait $runner; echo $?\n"
        "for _ in {1..250}; do ps -p \"$(<pids)\" >/dev/null || break; sleep 0.02; done\n"
        "ps -o comm= -p \"$(<pids)\"");
  }
};

TEST_F(Isolation, AForkedChildDoesNotReport) {
  const auto run = ocltst("-m untidy -t Fork -t Prints --timeout 10");
  EXPECT_THAT(run.statuses(), ElementsAre("fail", "pass")) << run;
  EXPECT_THAT(run.result("Fork/default").value("message", ""), HasSubstr("the parent fails"));
}

TEST_F(Isolation, StrayWritesInventNoCalls) {
  const auto run = ocltst("-m untidy -t '*/write'");
  EXPECT_EQ(run.result().value("message", ""), "crashed with SIGABRT outside any CL call, during run");
}

TEST_F(Isolation, ChangedDescriptorsDoNotHarmTheNextSubtest) {
  const auto run = ocltst("-m untidy -t '*/unblock' -t '*/close' -t Prints");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_EQ(run.result("Prints/default").value("output", ""), "heard\n");
}

TEST_F(Isolation, ARunNeedsNoStandardStream) {
  for (const std::string closed : {"<&-", ">&-", "2>&-", "<&- >&- 2>&-"}) {
    const auto run = ocltst("-m untidy -t Prints " + closed);
    EXPECT_EQ(run.exit_code, 0) << closed << run;
    EXPECT_THAT(run.statuses(), ElementsAre("pass"));
  }
}

TEST_F(Isolation, ACrashNamesTheSignalThePhaseAndTheCalls) {
  const auto run = run_deed("crash", "crash");
  for (const std::string phase : {"open", "run", "close"}) {
    EXPECT_THAT(run.result(phase).value("message", ""),
                AllOf(HasSubstr("SIGSEGV in clCreateBuffer, during " + phase),
                      ContainsRegex("calls before: .*clCreateUserEvent")));
  }
}

TEST_F(Isolation, ExitingWithZeroIsACrash) {
  EXPECT_THAT(run_deed("exit", "crash").result("run").value("message", ""), HasSubstr("exited with code 0"));
}

TEST_F(Isolation, AnExceptionFailsAndCloseStillRuns) {
  const auto result = run_deed("throw", "fail").result("open");
  EXPECT_THAT(result.value("message", ""), HasSubstr("thrown on purpose"));
  EXPECT_THAT(result.value("output", ""), HasSubstr("closing"));
}

TEST_F(Isolation, AHangNamesTheCallInFlight) {
  EXPECT_THAT(run_deed("hang", "timeout", "--timeout 1.5").result("run").value("message", ""),
              HasSubstr("timed out after 1.5 s in clWaitForEvents, during run"));
}

TEST_F(Isolation, ATestDeclaresItsOwnTimeout) {
  EXPECT_THAT(ocltst("-m unruly -t Impatient").result().value("message", ""), HasSubstr("after 0.2 s"));
}

TEST_F(Isolation, ALaterCrashDoesNotHideAFailure) {
  const auto result = ocltst("-m unruly -t FailThenCrash").result();
  EXPECT_EQ(result["status"], "fail");
  EXPECT_THAT(result.value("message", ""), ContainsRegex("expected 2.*then: crashed with SIGABRT"));
}

TEST_F(Isolation, AModuleThatCrashesBeforeItsTestsDoesNotStopTheOthers) {
  for (const std::string moment : {"load", "list"}) {
    const auto run = ocltst("-m unruly -m gltexture -t 1", "UNRULY=" + moment);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, ContainsRegex("libunruly.so.*SIGSEGV.*during " + moment));
    EXPECT_EQ(run.lines_of_type("problem").size(), 1);
    EXPECT_THAT(run.statuses(), ElementsAre("pass"));
  }
}

TEST_F(Isolation, ACrashAtShutDownIsReported) {
  const auto run = ocltst("-m unruly -t Slow", "UNRULY=exit");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("pass"));
  EXPECT_THAT(run.out, ContainsRegex("SIGSEGV.*during shut-down"));
  EXPECT_THAT(ocltst("-m unruly -t Slow --isolate", "UNRULY=exit").statuses(), ElementsAre("crash"));
}

TEST_F(Isolation, AWorkerIsReusedUnlessToldOtherwise) {
  EXPECT_EQ(workers_used(""), 1);
  EXPECT_EQ(workers_used("-j 2"), 2);
  EXPECT_EQ(workers_used("--isolate"), 6);
}

TEST_F(Isolation, NothingOutlivesTheRunnerAndResultsAreKept) {
  for (const int signal : {SIGINT, SIGTERM, SIGKILL}) {
    shell("rm -rf run pids");
    EXPECT_EQ(end_runner_with(signal).out, std::to_string(128 + signal) + "\n");
    EXPECT_EQ(read_journal("run").at(1).at("status"), "pass");
  }
}

}  // namespace
}  // namespace ocltst::testing
