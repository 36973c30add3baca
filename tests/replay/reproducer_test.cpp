// A reproducer fails for the bug that it was made from, and passes on a correct driver.
#include "capturing.hpp"

namespace ocltst::testing {
namespace {

class Reproducing : public Capturing {
 protected:
  static std::string bug(const std::string& name) { return "--wrap $TEST_LIB/libbuggy.so:bug=" + name; }
  static constexpr const char* lost_fill = "--wrap fault:call=clEnqueueFillBuffer,nth=2,action=drop";

  void record(const std::string& scenario, const std::string& options = "") const {
    shell("ocltst exec --wrap capture " + options + " --out run -- careless_program " + scenario);
  }

  void record_failure_of(const std::string& label, const std::string& fault) const {
    EXPECT_THAT(ocltst("-m expecting -t expecting/Expects/" + label + " --wrap capture " + fault).statuses(),
                ElementsAre("fail"));
  }

  Outcome reduce(const std::string& options) const {
    return shell("ocltst reduce run -j 2 --emit out.c " + options);
  }

  void expect_refusal(const Outcome& outcome, const std::string& message) const {
    EXPECT_EQ(outcome.exit_code, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_FALSE(exists(folder / "out.c"));
  }

  void expect_c_to_tell(const std::string& fault, const std::string& message) const {
    const Outcome correct = run_c();
    EXPECT_EQ(correct.out, "passed\n") << correct;
    const Outcome faulty = run_c(fault);
    EXPECT_EQ(faulty.exit_code, 1) << faulty;
    EXPECT_THAT(faulty.out, HasSubstr(message));
  }

  void expect_reproducer(const std::string& fault, const std::string& message) const {
    const Outcome outcome = reduce(fault);
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
    expect_c_to_tell(fault, message);
  }
};

TEST_F(Reproducing, NoneDemandsABuildFailureOfTheReference) {
  const std::string crash = "--wrap fault:call=clBuildProgram,action=crash";
  record("build", crash);
  expect_refusal(reduce(crash + " --reference 0"), "the reference cannot build the program");
  shell("rm -r run");
  record("build");
  expect_refusal(reduce("--build-options=-DFITS --reference 0"), "the reference cannot build the program");
  expect_refusal(reduce("--build-options=-DFITS"), "the recorded driver cannot build the program");
  expect_refusal(shell("ocltst replay run --emit out.c"), "could not build the program");
}

TEST_F(Reproducing, AnErrorThatTheProgramLivesWithIsNoFailure) {
  record("null_release");
  expect_refusal(reduce(""), "does what was recorded");
}

TEST_F(Reproducing, ARecordedErrorKeepsWhatMakesItsCallInvalid) {
  record("set_twice");
  expect_reproducer(bug("lenient"), "expected CL_INVALID_OPERATION, got 0");
  EXPECT_THAT(read("out.c"), Not(HasSubstr("Buffer")));
}

TEST_F(Reproducing, RecordedDataKeepsAllThatWroteIt) {
  record("fills");
  expect_reproducer(lost_fill, "expected 0x62, got 0x61");
  EXPECT_EQ(shell("grep -c clCreateBuffer out.c").out, "1\n");
}

TEST_F(Reproducing, RecordedDataThatNothingWroteIsNoMeasure) {
  record("half_written");
  expect_refusal(reduce("--wrap fault:call=clEnqueueFillBuffer,action=drop"), "that data varies");
}

TEST_F(Reproducing, DemandsAnyOfTheCodesThatTheSubTestWanted) {
  record_failure_of("codes", bug("lenient"));
  expect_reproducer(bug("lenient"), "CL_INVALID_VALUE || got == CL_INVALID_OPERATION, got 0");
}

TEST_F(Reproducing, DemandsSuccessOfTheCallThatFailedTheSubTestAlone) {
  const std::string refusal = "--wrap fault:call=clEnqueueFillBuffer";
  record_failure_of("values", refusal);
  expect_reproducer(refusal, "expected CL_SUCCESS, got -5");
}

TEST_F(Reproducing, DemandsTheValueThatTheSubTestWanted) {
  for (const char* label : {"values", "integer"}) {
    record_failure_of(label, lost_fill);
    expect_reproducer(lost_fill, "expected 0x07, got 0xa5");
    shell("rm a.out");
  }
  shell(std::string("ocltst replay run --emit out.c ") + lost_fill);
  expect_c_to_tell(lost_fill, "expected 0x07, got 0xa5");
}

TEST_F(Reproducing, DemandsTheValueThatTheSubTestWantedInSharedMemory) {
  const std::string lost = "--wrap fault:call=clEnqueueSVMMemFill,action=drop";
  record_failure_of("shared", lost);
  expect_reproducer(lost, "expected 0x07, got 0x01");
}

TEST_F(Reproducing, KeepsTheSubTestsTolerance) {
  record_failure_of("near", lost_fill);
  expect_reproducer(lost_fill, "within 0.01");
}

TEST_F(Reproducing, ACheckOfSomethingElseNeedsAReference) {
  record_failure_of("sum", lost_fill);
  expect_refusal(reduce(lost_fill), "give a --reference");
  expect_refusal(reduce(""), "give a --reference");
}

TEST_F(Reproducing, KeepsTheSignalAndThePlaceOfACrash) {
  record("flush");
  for (const char* name : {"two_signals", "two_places", "two_aborts"}) {
    const Outcome outcome = reduce(bug(name));
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
    EXPECT_THAT(read("out.c"), AllOf(HasSubstr("Crashes at: libbuggy.so+0x"), HasSubstr("clFlush("),
                                     Not(HasSubstr("Buffer"))));
  }
}

TEST_F(Reproducing, ADriverThatExitsWithZeroDoesNotPass) {
  record("flush");
  expect_reproducer(bug("exit"), "got an exit");
  EXPECT_THAT(read("out.c"), HasSubstr("clFlush("));
}

TEST_F(Reproducing, AFailureThatComesAndGoesIsNoSuccess) {
  record("null_release");
  const Outcome outcome = reduce(bug("fading"));
  EXPECT_EQ(outcome.exit_code, 2) << outcome;
  EXPECT_THAT(read("out.c"), HasSubstr("// Unreliable: these calls showed the failure in only"));
}

TEST_F(Reproducing, HoldsTheBuildOptions) {
  capture("floats");
  const Outcome outcome = reduce("--build-options=-DSCALE=2.0f --reference 0");
  EXPECT_EQ(run_c().exit_code, 1) << outcome;
  EXPECT_EQ(shell(R"(cc -DBUILD_OPTIONS='""' out.c -lOpenCL && ./a.out)").out, "passed\n");
}

TEST_F(Reproducing, RunsOnAnotherPlatformOnlyWhenAsked) {
  record("flush");
  shell("ocltst replay run --emit out.c; sed -i 's/Portable Computing Language/Absent/g' out.c");
  const Outcome unasked = run_c();
  EXPECT_EQ(unasked.exit_code, 2) << unasked;
  EXPECT_THAT(unasked.err, HasSubstr("there is no platform Absent"));
  EXPECT_EQ(shell("./a.out acme").exit_code, 2);
  EXPECT_EQ(shell("./a.out 0").out, "passed\n");
}

TEST_F(Reproducing, NeverReplacesAJournalAndTellsOfAFullDisk) {
  record_failure_of("values", lost_fill);
  const std::string journal = read("run/results.jsonl");
  for (const std::string command : {"replay", "reduce"}) {
    EXPECT_EQ(shell("ocltst " + command + " run --emit run/results.jsonl " + lost_fill).exit_code, 2);
    EXPECT_EQ(read("run/results.jsonl"), journal);
  }
  EXPECT_THAT(shell("ocltst replay run --emit /dev/full").err, HasSubstr("No space left on device"));
}

}  // namespace
}  // namespace ocltst::testing
