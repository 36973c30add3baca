// `ocltst reduce RUN --out DIR`. Wrappers stand for the driver's bugs, so plain PoCL is the driver that is
// right.
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Findings : public Sandbox {
 protected:
  static constexpr const char* lost_fill = "--wrap fault:call=clEnqueueFillBuffer,action=drop";
  static constexpr const char* lenient = "--wrap fault:call=clSetUserEventStatus,nth=2,action=succeed";

  void fail(const std::string& selection, const std::string& bug) const {
    const Outcome run = ocltst("-m findable -t " + selection + " " + bug);
    ASSERT_EQ(run.exit_code, 1) << run;
  }

  Outcome reduce(const std::string& options = "") const {
    return shell("ocltst reduce run --out found -j 1 " + options);
  }

  std::string only_file() const { return shell("set -- found/findings/*; (($# == 1)) && cat $1").out; }

  Outcome run_file(const std::string& options) const {
    return shell("{ [[ -e a.out ]] || cc -Wall -Werror found/findings/*.c -lOpenCL; } && ocltst exec " +
                 options + " -- ./a.out");
  }

  void expect_file_to_tell(const std::string& bug, const std::string& message) const {
    const Outcome reduced = reduce();
    ASSERT_EQ(reduced.exit_code, 0) << reduced;
    const Outcome right = run_file("");
    EXPECT_EQ(right.out, "passed\n") << right << only_file();
    const Outcome wrong = run_file(bug);
    EXPECT_NE(wrong.exit_code, 0);
    EXPECT_THAT(wrong.out + wrong.err, HasSubstr(message)) << only_file();
  }

  void expect_refusal(const Outcome& outcome, const std::string& message) const {
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
};

struct Kind {
  const char* name;
  const char* test;
  const char* fault;
  const char* message;
};

class EachKind : public Findings, public ::testing::WithParamInterface<Kind> {};

TEST_P(EachKind, FailsWithTheBugAndPassesWithout) {
  const std::string bug = std::string("--wrap fault:") + GetParam().fault;
  fail(GetParam().test, bug);
  expect_file_to_tell(bug, GetParam().message);
}

INSTANTIATE_TEST_SUITE_P(
    Findings, EachKind,
    ::testing::Values(
        Kind{"refusal", "Copy", "call=clEnqueueFillBuffer", "expected CL_SUCCESS, got -5"},
        Kind{"crash", "Copy", "call=clEnqueueFillBuffer,action=crash", "SIGSEGV in clEnqueueFillBuffer"},
        Kind{"copy", "Copy", "call=clEnqueueFillBuffer,action=drop", "expected 0x7, got 0xa5a5a5a5"},
        Kind{"range", "OwnJudge", "call=clEnqueueFillBuffer,action=drop",
             "expected -2.802596928649634e-45 to -0."},
        Kind{"answer", "Answer", "query=CL_MEM_SIZE,action=corrupt,how=zero",
             "expected 0x18 to 0xffffffffffffffff, got 0"},
        Kind{"size", "AnswerSize", "query=CL_MEM_TYPE,action=corrupt,how=size", "expected 0x4, got 0x3"},
        Kind{"handle", "Handle", "query=CL_MEM_CONTEXT,action=corrupt", "expected context1, got 0x"},
        Kind{"text", "Text", "query=CL_PROGRAM_SOURCE,action=corrupt,how=zero",
             "expected \"// \"%s\"\n\", got \"\""},
        Kind{"printed", "Printed", "call=clEnqueueNDRangeKernel,action=drop",
             "expected \"hello\n\", got \"\""},
        Kind{"status", "Callback", "call=clSetEventCallback,action=corrupt", "expected CL_COMPLETE, got"}),
    [](const auto& kind) { return kind.param.name; });

TEST_F(Findings, ARunEndsWithTheCommandThatGivesThem) {
  const Outcome reduced = shell(std::string("ocltst -m findable -t Copy --out 'a $b' ") + lost_fill +
                                " | sed -n 's/^A reproducer for each cause: //p' | bash");
  EXPECT_THAT(reduced.out, HasSubstr("1 of 1 cause with a reproducer")) << reduced;
  EXPECT_TRUE(exists(folder / "a $b/reduced/findings"));
}

TEST_F(Findings, ACallbackThatNeverComes) {
  fail("Callback", "--wrap fault:call=clSetEventCallback,action=mute");
  ASSERT_EQ(reduce().exit_code, 0);
  EXPECT_THAT(only_file(), HasSubstr("AWAIT(calls1, 3);  // The sub-test's check."));
  EXPECT_EQ(run_file("").out, "passed\n");
}

TEST_F(Findings, TheFileHasItsHeadingAsTextAndOnlyTheCallsThatMatter) {
  fail("Code", lenient);
  expect_file_to_tell(lenient, "expected CL_INVALID_OPERATION, got 0");
  EXPECT_THAT(only_file(),
              AllOf(StartsWith("// Sub-test: findable/Code/default\n"), HasSubstr("// Severity: major\n"),
                    HasSubstr("// Rule: Book 1, 2.3: a status is set once.\n"), HasSubstr("// | #error"),
                    Not(HasSubstr("Buffer"))));
}

TEST_F(Findings, ACallThatIsSpeltForTwoVersionsOfItsExtension) {
  const std::string bug = "--wrap fault:call=clCommandFillBufferKHR";
  ASSERT_THAT(ocltst("-m commandbuffer -t 'clCommandFillBufferKHR[0]' " + bug).statuses(),
              ElementsAre("fail"));
  expect_file_to_tell(bug, "expected CL_SUCCESS, got -5");
  EXPECT_THAT(only_file(), HasSubstr("is_before("));
}

TEST_F(Findings, RepeatsTheCallsOfGl) {
  const std::string bug = "--wrap fault:call=clEnqueueNDRangeKernel,action=drop";
  ASSERT_THAT(ocltst("-m gltexture -t 44 --gl-sharing emulated " + bug).statuses(), ElementsAre("fail"));
  const Outcome reduced = reduce();
  ASSERT_EQ(reduced.exit_code, 0) << reduced;
  EXPECT_THAT(only_file(), AllOf(HasSubstr("GL(glTexImage2D, "), HasSubstr("clCreateFromGLTexture(")));
  EXPECT_EQ(run_file("--wrap glshare").out, "passed\n");
  EXPECT_EQ(run_file(bug + " --wrap glshare").exit_code, 1);
}

TEST_F(Findings, TriesAnotherSubTestOfTheCauseAndSaysWhyOneGaveNone) {
  fail("Sum", lost_fill);
  const Outcome none = reduce("-a '*telling'");
  EXPECT_EQ(none.exit_code, 2);
  EXPECT_THAT(none.out,
              AllOf(HasSubstr("findable/Sum/silent: the value that it checked is none that one call gave"),
                    HasSubstr("0 of 1 cause with a reproducer")));
  EXPECT_THAT(none.out, HasSubstr(read("found/findings.txt")));
  EXPECT_TRUE(is_empty(folder / "found/findings"));

  shell("rm -r found");
  expect_file_to_tell(lost_fill, "expected 0x7, got 0xa5a5a5a5");
  EXPECT_THAT(read("found/findings.txt"),
              AllOf(HasSubstr("(findable/Sum/telling)"), HasSubstr("1 of 1 cause")));
}

TEST_F(Findings, TakesAMergedRunFromAnotherFolderWithItsSettings) {
  const std::string run = std::string("ocltst -m ./libmine.so -t Copy -t Code --build-options=-DMINE ") +
                          lost_fill + " " + lenient;
  shell("mkdir there; cd there; cp $TEST_LIB/libfindable.so libmine.so; " + run + " --shard 1/2 --out 1; " +
        run + " --shard 2/2 --out 2; ocltst merge 1 2 --out ../run");
  const Outcome reduced = shell("ocltst reduce run --out found -j 2 --reference 0");
  EXPECT_EQ(reduced.exit_code, 0) << reduced;
  EXPECT_THAT(reduced.out, HasSubstr("2 of 2 causes with a reproducer; the reference passes 2\n"));
  EXPECT_EQ(shell("grep -l '^// Passes on: ' found/findings/*.c | wc -l").out, "2\n");
}

TEST_F(Findings, UsesTheCaptureThatARunOfAnOlderReleaseHas) {
  fail("Copy", std::string("--wrap capture ") + lost_fill);
  // With that kind of GL, nothing can be run again.
  shell(
      R"sh(sed -i -E 's/"(severity|cause)":"[^"]*",//g; s/"params":\{\}/"params":{},"gl":"none"/; s/"gl":"auto",//' run/results.jsonl)sh");
  ASSERT_THAT(read("run/results.jsonl"), Not(HasSubstr("\"cause\"")));
  expect_file_to_tell(lost_fill, "expected 0x7, got 0xa5a5a5a5");

  shell("rm -r found run/files");
  EXPECT_THAT(reduce().out, HasSubstr("it cannot be run again: "));
}

TEST_F(Findings, AFailureThatIsGoneGivesNoFile) {
  fail("Copy", lost_fill);
  shell("sed -i 's/action=drop/action=none/g' run/results.jsonl");
  const Outcome reduced = reduce();
  EXPECT_EQ(reduced.exit_code, 2);
  EXPECT_THAT(reduced.out, HasSubstr("its status is pass, not fail"));
}

TEST_F(Findings, AnInterruptionKeepsWhatIsFinished) {
  fail("Copy -t Callback", std::string(lost_fill) + " --wrap fault:call=clSetEventCallback,action=mute");
  // The compiler stalls on the second cause.
  write("cc.sh", "if ls " + (folder / "found/findings").string() +
                     "/*.c; then touch stalled; sleep 200; fi; cc \"$@\"\n");
  const Outcome stopped = shell(
      "CC='sh cc.sh' ocltst reduce run --out found -j 1 & "
      "while [[ ! -e stalled ]] && kill -0 $!; do sleep 0.05; done; kill -TERM $!; wait $!");
  EXPECT_EQ(stopped.exit_code, 143) << stopped;
  EXPECT_THAT(read("found/findings.txt"), AllOf(HasSubstr("not finished"), HasSubstr("1 of 2 causes")));
  EXPECT_EQ(run_file("").out, "passed\n");
}

TEST_F(Findings, RefusesWhatItCannotDo) {
  expect_refusal(reduce(), "results.jsonl");
  fail("Copy -t Answer", lost_fill);
  expect_refusal(reduce("-t Answer"), "no sub-test that is selected has failed");
  expect_refusal(reduce("-t Cpy"), "Copy");
  expect_refusal(reduce("-p 0"), "--platform is for one capture");
  expect_refusal(shell("ocltst reduce run --emit a.c --time 3"), "--time needs --out");
  expect_refusal(shell("CC=false ocltst reduce run --out found"), "takes cc (or $CC)");
  EXPECT_FALSE(exists(folder / "found"));
  shell("mkdir -p found/findings; echo mine > found/findings/a.c");
  expect_refusal(reduce(), "found has findings already");
  EXPECT_EQ(only_file(), "mine\n");
}

TEST_F(Findings, ARunWithNoFailureHasNone) {
  ASSERT_EQ(ocltst("-m findable -a Printed").exit_code, 0);
  const Outcome reduced = reduce();
  EXPECT_EQ(reduced.exit_code, 0) << reduced;
  EXPECT_THAT(reduced.out, HasSubstr("0 of 0 causes"));
}

}  // namespace
}  // namespace ocltst::testing
