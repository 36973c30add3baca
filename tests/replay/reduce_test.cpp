// `ocltst reduce`, on faults that a call's arguments set off.
#include <algorithm>

#include "capturing.hpp"

namespace ocltst::testing {
namespace {

class Reducing : public Capturing {
 protected:
  static std::string bad_copy(const std::string& action) {
    return "--wrap fault:call=clEnqueueCopyBuffer,arg=size:52,action=" + action;
  }

  Outcome reduce(const std::string& options) const {
    return shell("ocltst reduce run -j 2 --emit out.c " + options);
  }

  void expect_refusal(const std::string& options, const std::string& message) const {
    const Outcome outcome = reduce(options);
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_FALSE(exists(folder / "out.c"));
  }
};

TEST_F(Reducing, ACrashKeepsOnlyWhatItsCallNeeds) {
  capture("short_run", bad_copy("crash"));
  EXPECT_THAT(reduce(bad_copy("crash")).out, HasSubstr("wrote out.c: 6 calls"));
  EXPECT_THAT(read("out.c"), AllOf(StartsWith("// Symptom: crashed with SIGSEGV in clEnqueueCopyBuffer"),
                                   HasSubstr("Portable Computing Language"), Not(HasSubstr("kernel"))));
  EXPECT_EQ(run_c("--wrap check:leaks=off").exit_code, 0);
  EXPECT_THAT(run_c(bad_copy("crash")).err, HasSubstr("SIGSEGV in clEnqueueCopyBuffer"));
}

TEST_F(Reducing, AnErrorThatTheCaptureHoldsTakesAReference) {
  capture("short_run", bad_copy("error"));
  expect_refusal(bad_copy("error"), "give a --reference");
  const Outcome outcome = reduce(bad_copy("error") + " --reference 0");
  EXPECT_THAT(outcome.out, HasSubstr("wrote out.c: 6 calls"));
  EXPECT_EQ(run_c().out, "passed\n");
  EXPECT_THAT(run_c(bad_copy("error")).out, HasSubstr("expected CL_SUCCESS, got -5"));
}

TEST_F(Reducing, AHang) {
  capture("unwritten");
  const Outcome outcome = reduce("--timeout 1.5 --wrap fault:call=clCreateContext,action=hang");
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("timed out"), HasSubstr("wrote out.c: 1 call "))) << outcome;
  EXPECT_THAT(read("out.c"), HasSubstr("signal(SIGALRM, on_alarm);\n  alarm(2);"));
}

// The program is captured on the faulty driver, so what it read is no measure.
TEST_F(Reducing, WrongDataIsJudgedByTheReference) {
  capture("short_run", bad_copy("drop"));
  const Outcome outcome = reduce(bad_copy("drop") + " --reference portable");
  EXPECT_THAT(outcome.out, HasSubstr("wrote out.c: 6 calls")) << outcome;
  EXPECT_EQ(run_c().out, "passed\n");
  EXPECT_THAT(run_c(bad_copy("drop")).out, HasSubstr("byte 0 of (char*)output3 + 8: expected 0x"));
  EXPECT_LT(std::ranges::count(read("out.c"), '\n'), 80);
}

// A read of memory that nothing wrote would differ too.
TEST_F(Reducing, KeepsWhatWroteTheMemoryThatIsRead) {
  capture("floats");
  reduce("--wrap fault:call=clEnqueueReadBuffer,action=corrupt --reference 0");
  EXPECT_THAT(read("out.c"),
              AllOf(HasSubstr("clEnqueueNDRangeKernel("), HasSubstr(R"(    "#ifndef SCALE\n")")));
}

TEST_F(Reducing, KeepsEachPieceOfWhatIsRead) {
  capture("short_stream");
  EXPECT_THAT(reduce(bad_copy("crash")).out, HasSubstr("wrote out.c: 19 calls"));
  reduce("--wrap fault:call=clEnqueueNDRangeKernel,arg=work_dim:2,error=CL_INVALID_KERNEL");
  EXPECT_EQ(shell("grep -c clEnqueueWriteBuffer out.c; grep -c 'NDRangeKernel(' out.c").out, "100\n1\n");
}

TEST_F(Reducing, KeepsTheStatusOfEachUserEventThatIsAwaited) {
  capture("events");
  const Outcome outcome =
      reduce("--timeout 5 --wrap fault:call=clEnqueueFillBuffer,action=drop --reference 0");
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_EQ(run_c().out, "passed\n");
  EXPECT_EQ(run_c("--wrap fault:call=clEnqueueFillBuffer,action=drop").exit_code, 1);
}

TEST_F(Reducing, SaysIfTheFailureDoesNotShow) {
  capture("events");
  expect_refusal("", "the failure does not show on replay");
  expect_refusal("--reference 0", "does the same as the reference");
  expect_refusal("--reference nonesuch", "--reference: ");
}

TEST_F(Reducing, DoesNotBlameTheDriverForAMistakeOfTheProgram) {
  capture("misuse", "--wrap fault:call=clReleaseMemObject,action=drop");
  expect_refusal("--wrap check:leaks=off", "the program misuses OpenCL; check: double release");
}

TEST_F(Reducing, KeepsItsBestWhenInterrupted) {
  capture("short_run");
  const Outcome outcome =
      shell("ocltst reduce run -j 1 --emit out.c --reference 0 " + bad_copy("drop") + R"( >log &
      until grep -q 'calls, after' log; do sleep 0.01; done
      kill -TERM $!; wait $!)");
  EXPECT_EQ(outcome.exit_code, 143) << outcome;
  EXPECT_EQ(run_c().out, "passed\n");
  EXPECT_EQ(run_c(bad_copy("drop")).exit_code, 1);
}

TEST_F(Reducing, AFailedSubTestShowsCommandsThatGiveItsReproducer) {
  const Outcome run =
      ocltst("-m memory -t FillBuffer[0-1] --fail-fast --wrap fault:call=clEnqueueFillBuffer");
  const std::string lead = "for a reproducer in C: ";
  const size_t start = run.out.find(lead);
  ASSERT_NE(start, std::string::npos) << run;
  const std::string commands = run.out.substr(start + lead.size());
  const Outcome reduced = shell(commands.substr(0, commands.find('\n')));
  EXPECT_EQ(reduced.exit_code, 0) << reduced;
  EXPECT_THAT(shell("cat run/capture/memory/FillBuffer/*-p0g0.c").out,
              StartsWith("// Symptom: clEnqueueFillBuffer: expected CL_SUCCESS"));
}

}  // namespace
}  // namespace ocltst::testing
