// A program's own mistake is not held against the driver, and a driver's still is.
#include "capturing.hpp"

namespace ocltst::testing {
namespace {

// New memory is full of junk, as it may be on any device.
const std::string with_junk = "MALLOC_PERTURB_=85 ";

class Unstable : public Capturing {
 protected:
  void record(const std::string& words) const {
    const Outcome outcome =
        shell("rm -rf run; ocltst exec --wrap capture --out run -- undefined_program " + words);
    ASSERT_EQ(outcome.exit_code, 0) << outcome;
  }

  Outcome run(const std::string& command) const { return shell(with_junk + "ocltst " + command); }

  void expect_unstable(const std::string& options, const std::string& mistake) const {
    for (const char* command : {"replay run ", "reduce run --emit out.c "}) {
      const Outcome outcome = run(command + options);
      EXPECT_EQ(outcome.exit_code, 2) << outcome;
      EXPECT_THAT(outcome.out,
                  ContainsRegex("UNSTABLE [^\n]*undefined_program.*\n  the program's mistake: call [0-9]+, " +
                                mistake))
          << outcome;
    }
    EXPECT_EQ(shell("ls out.c").out, "");
  }

  void expect_different(const std::string& options, const std::string& where) const {
    const Outcome outcome = run("replay run " + options);
    EXPECT_EQ(outcome.exit_code, 1) << outcome;
    EXPECT_THAT(outcome.out, ContainsRegex("^DIFFERENT [^\n]*\n  call [0-9]+, " + where));
  }
};

TEST_F(Unstable, AKernelThatReadsWhatNothingWrote) {
  record("unwritten");
  expect_unstable("", "[^\n]*add");
  // Both sides get the same inputs, and so agree.
  expect_unstable("--reference 0", "[^\n]*add");
  record("unwritten legal");
  expect_different("--build-options -DBUG", "clEnqueueReadBuffer");
}

TEST_F(Unstable, ARaceBetweenQueues) {
  record("race");
  expect_unstable("--reference 0", "race");
  record("race legal");
  EXPECT_EQ(run("replay run --reference 0").exit_code, 0);
}

TEST_F(Unstable, ASourceThatTheHostChangedTooEarly) {
  record("source");
  expect_unstable("", "host change");
  EXPECT_THAT(run("replay run --reference 0").out, StartsWith("UNSTABLE "));
  record("source legal");
  EXPECT_EQ(run("replay run").exit_code, 0);
}

TEST_F(Unstable, WhatAtomicsReturn) {
  record("order");
  expect_unstable("--build-options -DTURN=1", "[^\n]*queue_up");
  expect_unstable("--reference 0 --build-options -DTURN=1", "[^\n]*queue_up");
}

TEST_F(Unstable, BytesThatAKernelLeftUnwritten) {
  record("gaps");
  expect_unstable(
      "", "clEnqueueReadBuffer: it reads back bytes that nothing wrote on this device, the first at 4;");
  EXPECT_EQ(run("replay run --reference 0").exit_code, 0);
  record("zeros");
  expect_different("--wrap fault:call=clEnqueueFillBuffer,action=drop", "clEnqueueReadBuffer");
}

TEST_F(Unstable, AMistakeExcusesOnlyWhatItCanReach) {
  record("beside");
  expect_different("--build-options -DBUG", "clEnqueueReadBuffer");
  expect_different("--reference 0 --build-options '-DBUG -DTURN=1'", "clEnqueueNDRangeKernel of add");
}

TEST_F(Unstable, AFindingOfMemcheckIsNoFaultOfTheDriver) {
  record("race");
  const Outcome outcome = run("replay run --wrap memcheck --emit out.c");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.out, StartsWith("UNSTABLE "));
  EXPECT_THAT(outcome.err, HasSubstr("gives no file"));
}

}  // namespace
}  // namespace ocltst::testing
