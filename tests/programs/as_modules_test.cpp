// What a program gets because it is a module.
#include "program_sandbox.hpp"

namespace ocltst::testing {
namespace {

class AsModules : public ProgramSandbox {
 protected:
  AsModules() { write_script("script", "linking_program; exit"); }

  Outcome on_toy(const std::string& deed, const std::string& options) const {
    return ocltst("--driver $TEST_LIB/libtoy.so " + options, "mkdir -p tmp; TMPDIR=tmp TOY=" + deed);
  }
};

TEST_F(AsModules, ACrashHasTheProgramsCallStacksAndOutput) {
  for (const std::string module : {"$TEST_LIB/linking_program", "./script"}) {
    const auto result = on_toy("crash", "-m " + module).result();
    EXPECT_THAT(told(result), StartsWith("crash: crashed with SIGSEGV in clUnloadPlatformCompiler"));
    EXPECT_THAT(result.at("death").value("stacks", ""),
                ContainsRegex("crashed.\n +#0  ring_doorbell.* main at .*program.c"));
    EXPECT_THAT(result.value("output", ""), HasSubstr("\nToy\n"));
    EXPECT_EQ(result.at("severity"), "critical");
  }
}

TEST_F(AsModules, SoHasAHangAndItLeavesNothing) {
  for (const std::string module : {"$TEST_LIB/linking_program", "./script"}) {
    const auto result = on_toy("hang", "--timeout 3 -m " + module).result();
    EXPECT_THAT(told(result), StartsWith("timeout: timed out after 3 s in clUnloadPlatformCompiler"));
    EXPECT_THAT(result.at("death").value("stacks", ""),
                ContainsRegex("main at .*program.c.*toy::wait_for_fence"));
  }
  EXPECT_TRUE(is_empty(folder / "tmp"));
}

TEST_F(AsModules, ADriverThatExitsWithZeroGivesNoPass) {
  EXPECT_THAT(told(on_toy("exit", "-m $TEST_LIB/linking_program").result()),
              StartsWith("crash: exited with code 0 in clUnloadPlatformCompiler"));
}

TEST_F(AsModules, AProcessThatItLeavesDoesNotHoldTheRun) {
  write_script("starter", "sleep 1000 & echo $! >left");
  EXPECT_EQ(ocltst("-m ./starter").exit_code, 0);
  EXPECT_NE(shell("kill -0 $(cat left)").exit_code, 0);
}

TEST_F(AsModules, WrappersSeeTheProgramsCallsAndNoOthers) {
  const auto run = ocltst(
      "-m $TEST_LIB/linking_program --param program-args=\"'kernel void k() {}'\" --wrap check --wrap trace");
  EXPECT_THAT(told(run.result()), StartsWith("fail: check: leak")) << run;
  EXPECT_THAT(run.result().at("attachments"), ElementsAre("files/linking_program/main/default/calls.trace"));
  EXPECT_THAT(shell("ocltst trace run").out,
              AllOf(HasSubstr("linking_program/main/default"), HasSubstr("clBuildProgram")));
}

TEST_F(AsModules, APassThatNoWrapperSawIsNone) {
  write_script("idle", "");
  EXPECT_THAT(told(ocltst("-m ./idle --wrap check").result()),
              StartsWith("fail: cannot judge: saw no OpenCL call"));
}

TEST_F(AsModules, ACaptureOfACrashIsReduced) {
  const std::string fault = " --wrap fault:call=clUnloadPlatformCompiler,action=crash";
  EXPECT_THAT(ocltst("-m $TEST_LIB/linking_program --wrap capture" + fault).statuses(), ElementsAre("crash"));
  const auto reduced = shell("ocltst reduce run --emit bug.c" + fault);
  ASSERT_EQ(reduced.exit_code, 0) << reduced;
  EXPECT_THAT(read("bug.c"), HasSubstr("clUnloadPlatformCompiler("));
}

TEST_F(AsModules, ShardsJoinUnderABaseline) {
  write("baseline.txt", "googletest_program/Small_Width/IsEven_1,Fail\n");
  const auto merged = shell(
      "for k in 1 2; do ocltst -m $TEST_LIB/googletest_program -t Small_Width --baseline baseline.txt "
      "--shard $k/2 "
      "--out $k >log || exit; done; ocltst merge 1 2 --out all");
  EXPECT_EQ(merged.exit_code, 0) << merged;
  EXPECT_THAT(merged.out, HasSubstr("1 passed, 1 failed"));
}

}  // namespace
}  // namespace ocltst::testing
