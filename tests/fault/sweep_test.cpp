#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Sweep : public Sandbox {
 protected:
  Outcome sweep_program(const std::string& options, const std::string& program,
                        const std::string& prefix = "") const {
    auto run = shell("rm -rf run; " + prefix + " ocltst sweep --out run " + options + " -- " + program);
    run.journal = read_journal("run");
    return run;
  }

  static std::vector<std::string> verdicts(const Outcome& run) {
    std::vector<std::string> all;
    for (const auto& trial : run.lines_of_type("trial")) all.push_back(trial["verdict"]);
    return all;
  }
};

TEST_F(Sweep, FailsEachCallOfAProgramInTurn) {
  const auto run = sweep_program("", "fault_subject ignores");
  EXPECT_EQ(run.exit_code, 0) << run;
  // Five calls of set-up, clFinish, and three releases, whose failure leaks through no fault of the program.
  EXPECT_THAT(verdicts(run), ElementsAre("handled", "handled", "handled", "handled", "handled", "ignored",
                                         "ignored", "ignored", "ignored"));
  EXPECT_THAT(run.out, HasSubstr("ignored  call 6, clFinish (nth=1): returned CL_OUT_OF_RESOURCES\n"));
}

TEST_F(Sweep, NamesTheCallAfterWhichAProgramGoesWrong) {
  for (const auto& [scene, verdict] : {std::pair{"leaks", "leaked"}, {"crashes", "crashed"}}) {
    const auto run = sweep_program("--call clFinish,clCreateBuffer", std::string("fault_subject ") + scene);
    EXPECT_EQ(run.exit_code, 1) << run;
    ASSERT_THAT(verdicts(run), ElementsAre("handled", verdict));
    EXPECT_THAT(run.result().value("message", ""),
                StartsWith(verdict + std::string(" after call 6, clFinish")));
    const auto again = shell(run.lines_of_type("trial")[1]["rerun"]);
    EXPECT_THAT(again.err, HasSubstr(verdict == std::string("leaked") ? "leak: buffer#1" : "SIGABRT"));
  }
  EXPECT_THAT(verdicts(sweep_program("--call clFinish --timeout 3", "fault_subject hangs")),
              ElementsAre("hung"));
  EXPECT_THAT(verdicts(sweep_program("--call clFinish", "sh -c 'fault_subject crashes; exit $?'")),
              ElementsAre("crashed"));
}

TEST_F(Sweep, BlamesALeakThatNeedsNoFaultOnNoCall) {
  const auto run = sweep_program("--call clRelease*", "fault_subject always_leaks");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.result().value("message", ""), StartsWith("leaked with no fault: leak: buffer#1"));
  EXPECT_THAT(verdicts(run), ElementsAre("ignored", "ignored"));
}

TEST_F(Sweep, IsNoSuccessPastItsLimit) {
  const auto run =
      sweep_program("--call clFlush --limit 2 --error out_of_host_memory", "fault_subject flush");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.statuses(), ElementsAre("skip"));
  EXPECT_EQ(verdicts(run).size(), 2);
  EXPECT_THAT(run.out, AllOf(HasSubstr("only the first 2 of 200 calls of clFlush"),
                             HasSubstr("returned CL_OUT_OF_HOST_MEMORY")));
}

TEST_F(Sweep, ACampaignThatTriedNoFaultIsNoSuccess) {
  for (const auto& run : {sweep_program("--call clCreatePipe", "fault_subject ignores"),
                          ocltst("sweep -m faultcases -t '*/write' --call clCreatePipe"),
                          ocltst("mutate -m faultcases -t '*/write' --fault pointer-misaligned")}) {
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr("none was tried"));
  }
}

TEST_F(Sweep, DoesNotTakeTheUsersFaultForItsOwn) {
  const auto run = sweep_program("--call clFinish --wrap fault:call=clCreateBuffer,action=delay,ms=1",
                                 "fault_subject ignores");
  EXPECT_THAT(run.out, HasSubstr("ignored  call 6, clFinish (nth=1)"));
}

TEST_F(Sweep, TheJournalHasTheCodeOfAFinding) {
  const auto run = ocltst("-m faultcases -t 'Careless[1]' --wrap check --wrap fault:call=clFlush");
  EXPECT_THAT(run.result()["codes"].dump(), HasSubstr(R"({"code":"leak","source":"check"})")) << run;
}

TEST_F(Sweep, FailsAVendorsFunction) {
  write("rows", "clAddACME(int left, int right, out int sum) -> status; -9000\n");
  const auto run = sweep_program("--call '*ACME' --wrap $TEST_LIB/libstandin.so", "fault_subject vendor",
                                 "OCLTST_FUNCTIONS=rows");
  EXPECT_THAT(run.out, HasSubstr("clAddACME (nth=1): returned -9000"));
}

TEST_F(Sweep, TellsWhatEachSubtestMakesOfAnError) {
  const auto run = ocltst("sweep -m faultcases -t Careless -a '*/hangs' --call clFlush,clCreateBuffer");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "fail", "fail", "fail")) << run;
  ASSERT_THAT(verdicts(run), ElementsAre("handled", "ignored", "handled", "leaked", "handled", "crashed",
                                         "handled", "misused"));
  EXPECT_THAT(run.out, Not(HasSubstr("handled  call")));
  EXPECT_THAT(shell(run.lines_of_type("trial")[3]["rerun"]).out, HasSubstr("leak: buffer#1"));
  EXPECT_THAT(verdicts(ocltst("sweep -m faultcases -t '*/hangs' --call clFlush --timeout 2")),
              ElementsAre("hung"));
}

TEST_F(Sweep, FindsNothingWrongWithTheSdk) {
  const auto run =
      ocltst("sweep -m faultcases -t '*/write' -t '*/read_later' -t '*/callback' -t Fails -t Skips");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass", "pass", "skip"));
}

TEST_F(Sweep, FindsNothingWrongWithTheGlTest) {
  const auto run = ocltst("sweep -m gltexture -t '*/rgba8-copy-1x129' --call=-clRetain*,-clRelease*,-clGet*");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.out, ContainsRegex("handled  call [0-9]+, clEnqueueReleaseGLObjects"));
}

TEST_F(Sweep, RefusesWhatItCannotSweep) {
  const std::pair<const char*, const char*> cases[] = {
      {"-- true", "saw no OpenCL call from true"},
      {"-- no-such-program", "no-such-program"},
      {"--", "a program after --"},
      {"fault_subject", "a program after --"},
      {"-m faultcases -- true", "--module is for sub-tests"},
      {"--call clFinsh -- true", "nearest: clFinish"},
      {"-m faultcases --error CL_OUT_OF_RESOURCE", "nearest: CL_OUT_OF_RESOURCES"}};
  for (const auto& [arguments, message] : cases) {
    const auto run = shell(std::string("ocltst sweep ") + arguments);
    EXPECT_EQ(run.exit_code, 2) << arguments;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace ocltst::testing
