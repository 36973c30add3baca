// The capture wrapper and `ocltst replay`, as a user runs them.
#include "capturing.hpp"

namespace ocltst::testing {
namespace {

class Replaying : public Capturing {
 protected:
  Outcome replay(const std::string& options = "") const { return shell("ocltst replay run " + options); }

  void expect_difference(const std::string& options, const std::string& pattern) const {
    const Outcome outcome = replay(options);
    EXPECT_EQ(outcome.exit_code, 1) << outcome;
    EXPECT_THAT(outcome.out, ContainsRegex("^DIFFERENT .*" + pattern));
  }
};

struct Scenario {
  const char* name;
  const char* checked;    // What the replay compares.
  const char* lost_call;  // Without it, the data is different.
};

class ReplayingScenario : public Replaying, public ::testing::WithParamInterface<Scenario> {};

TEST_P(ReplayingScenario, GivesTheSameDataAndSoDoesItsCProgram) {
  ASSERT_EQ(capture(GetParam().name).exit_code, 0);
  const Outcome same = replay("--emit out.c --wrap check:leaks=off");
  EXPECT_EQ(same.exit_code, 0) << same;
  EXPECT_THAT(same.out,
              AllOf(StartsWith("SAME"), HasSubstr(GetParam().checked + std::string(" as recorded\n"))));
  EXPECT_EQ(run_c().out, "passed\n");

  const std::string fault = std::string("--wrap fault:action=drop,call=") + GetParam().lost_call;
  expect_difference(fault, "bytes differ; first at");
  const Outcome faulty = run_c(fault);
  EXPECT_EQ(faulty.exit_code, 1) << faulty;
  EXPECT_THAT(faulty.out, ContainsRegex("expected 0x.., got 0x.."));
}

INSTANTIATE_TEST_SUITE_P(
    Each, ReplayingScenario,
    ::testing::Values(Scenario{"buffers", " 64 bytes are", "clEnqueueWriteBufferRect"},
                      Scenario{"maps", " 256 bytes are", "clEnqueueNDRangeKernel"},
                      Scenario{"images", " 336 bytes are", "clEnqueueNDRangeKernel"},
                      Scenario{"staging", " 512 bytes are", "clEnqueueWriteBuffer"},
                      Scenario{"linking", "1 callback and 256 bytes are", "clEnqueueNDRangeKernel"},
                      Scenario{"events", "1 callback and 256 bytes are", "clEnqueueFillBuffer"},
                      Scenario{"chained", "1 callback and 256 bytes are", "clEnqueueFillBuffer"},
                      Scenario{"svm", " 256 bytes are", "clEnqueueNDRangeKernel"},
                      Scenario{"threads", " 3840 bytes are", "clEnqueueNDRangeKernel"}),
    [](const auto& tested) { return tested.param.name; });

TEST_F(Replaying, NamesTheFirstCallWhoseResultOrCallbackDiffers) {
  capture("events");
  expect_difference("--wrap fault:call=clCreateUserEvent,nth=2",
                    "call 8, clCreateUserEvent: expected CL_SUCCESS, got CL_OUT_OF_RESOURCES");
  expect_difference("--wrap fault:call=clSetEventCallback,action=corrupt", "its callback was given");
  expect_difference("--wrap fault:call=clFlush,action=crash", "crashed with SIGSEGV in clFlush");
}

TEST_F(Replaying, MakesACallbacksCallsInsideIt) {
  capture("events");
  replay("--wrap trace --out traced");
  EXPECT_THAT(shell("ocltst trace traced --format jsonl | jq -r 'select(.inside).function'").out,
              HasSubstr("clSetUserEventStatus"));
}

TEST_F(Replaying, ACaptureLastsUpToACrash) {
  EXPECT_NE(capture("buffers", "--wrap fault:call=clReleaseMemObject,action=crash").exit_code, 0);
  EXPECT_THAT(replay().out, AllOf(StartsWith("SAME"), HasSubstr(" 64 bytes"),
                                  ContainsRegex("the capture ends inside call [0-9]+, clReleaseMemObject")));
  const Outcome again = replay("--wrap fault:call=clReleaseMemObject,action=crash");
  EXPECT_EQ(again.exit_code, 1);
  EXPECT_THAT(again.out, StartsWith("FAILS AGAIN"));
}

TEST_F(Replaying, FloatsMayDifferByTheToleranceAndNoMore) {
  capture("floats");
  const std::string other_driver = "--build-options=-DSCALE=1.0001f";
  expect_difference(other_driver + " --tolerance 1e-5 --emit out.c", "as floats, 1 and 1.0001");
  EXPECT_EQ(run_c(other_driver).exit_code, 1);
  const Outcome close = replay(other_driver + " --tolerance 1e-3 --emit out.c");
  EXPECT_THAT(close.out, AllOf(StartsWith("SAME"), HasSubstr("63 numbers within the tolerance")));
  EXPECT_EQ(run_c(other_driver).out, "passed\n");
}

TEST_F(Replaying, SaysWhatItDidNotReplayOrCompare) {
  capture("unwritten native");
  const Outcome outcome = replay();
  EXPECT_EQ(outcome.exit_code, 2) << outcome;
  EXPECT_THAT(outcome.out,
              AllOf(StartsWith("INCOMPLETE"), HasSubstr(" 0 bytes"), HasSubstr("not compared: 1 read"),
                    HasSubstr("clEnqueueNativeKernel: it runs the program's own code")));
}

TEST_F(Replaying, AWriteSendsNothingOfAReadThatWasOverwritten) {
  capture("overwritten");
  EXPECT_THAT(replay().out, AllOf(StartsWith("SAME"), HasSubstr(" 512 bytes")));
}

TEST_F(Replaying, NamesAWriteOfMemoryThatIsOnlyPartlyKnown) {
  capture("partly_pending");
  EXPECT_THAT(replay().out, AllOf(StartsWith("INCOMPLETE"), HasSubstr("a read has yet to fill a part")));
}

TEST_F(Replaying, BlamesNoDriverForWhatFollowsAGap) {
  capture("native events");
  const std::string fault = " --wrap fault:call=clEnqueueFillBuffer";
  EXPECT_THAT(replay(fault).out, AllOf(StartsWith("INCOMPLETE"), HasSubstr("got CL_OUT_OF_RESOURCES")));
  EXPECT_THAT(shell("ocltst reduce run --emit out.c" + fault).err, HasSubstr("for lack of call 5"));
}

TEST_F(Replaying, ACallOfOpenCl31CompilesWithOlderHeaders) {
  ASSERT_EQ(capture("suggested").exit_code, 0);
  EXPECT_THAT(replay("--emit out.c").out, StartsWith("SAME"));
  EXPECT_THAT(read("out.c"), HasSubstr("clGetKernelSuggestedLocalWorkSize(queue1, "));
  const Outcome compiled = shell("cc -Wall -Werror -c out.c");
  EXPECT_EQ(compiled.exit_code, 0) << compiled;
}

TEST_F(Replaying, AGlTextureBecomesAPlainImage) {
  ASSERT_EQ(ocltst("-m gltexture -t 0 --wrap capture").exit_code, 0);
  const Outcome same = replay("--emit out.c");
  EXPECT_THAT(same.out, StartsWith("SAME")) << same;
  EXPECT_THAT(read("out.c"), AllOf(HasSubstr("clCreateImage("), Not(HasSubstr("GLObjects"))));
  expect_difference("--wrap fault:call=clEnqueueNDRangeKernel,action=drop", "bytes differ");
}

TEST_F(Replaying, SharingAcrossQueuesAndBehindAFence) {
  ocltst(
      "-m glinterop -t glinterop/SeveralQueues/all_apart -t glinterop/AcquireWithoutFinish/fence --wrap "
      "capture");
  const Outcome outcome = replay();
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("2 same"), Not(HasSubstr("not compared")))) << outcome;
}

TEST_F(Replaying, ADamagedCaptureDoesNotKeepTheOthersFromTheirReplay) {
  capture("events");
  shell("head -c 300 run/capture.trace >run/capture-1.trace; touch run/capture-2.trace");
  const Outcome outcome = replay();
  EXPECT_EQ(outcome.exit_code, 2) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("1 same, 0 different or failing, 2 incomplete"));
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("capture-1.trace is cut short"), HasSubstr("capture-2.trace is empty")));
}

TEST_F(Replaying, RefusesWhatIsNoWholeCapture) {
  capture("events");
  shell(R"(ocltst exec --wrap trace --out traced -- captured_program
           head -c 300 run/capture.trace >short; cp run/capture.trace changed
           printf x | dd of=changed bs=1 seek=200 conv=notrunc)");
  for (const auto& [arguments, message] :
       std::map<std::string, std::string>{{"short", "short is cut short"},
                                          {"changed", "changed is damaged"},
                                          {"traced", "holds no capture"},
                                          {"traced/calls.trace", "record it with --wrap capture"},
                                          {"run --emit run/capture.trace", "would replace the capture"},
                                          {"run --tolerance=-1", "--tolerance takes a number"}}) {
    const Outcome outcome = shell("ocltst replay " + arguments);
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace ocltst::testing
