#include "extensions.hpp"

namespace ocltst::testing {

class CapturedMemory : public Modern, public ::testing::WithParamInterface<std::string> {
 protected:
  static constexpr const char* dropping = " --wrap fault:call=clEnqueueNDRangeKernel,action=drop";

  void capture(const std::string& program) const {
    const auto run = with_layer("ocltst exec --wrap capture --out run -- " + program);
    ASSERT_EQ(run.exit_code, 0) << run;
  }

  void expect_named(const std::string& program, const std::string& reason) const {
    capture(program);
    const auto replay = with_layer("ocltst replay run");
    EXPECT_EQ(replay.exit_code, 2) << replay;
    EXPECT_THAT(replay.out, AllOf(StartsWith("INCOMPLETE"), HasSubstr(reason)));
  }
};

TEST_P(CapturedMemory, ReplaysWithItsDataAndGivesC) {
  capture(GetParam());
  const auto same = with_layer("ocltst replay run --emit all.c && cc -Werror all.c -o all -lOpenCL && ./all");
  EXPECT_EQ(same.exit_code, 0) << same;
  EXPECT_THAT(same.out, AllOf(StartsWith("SAME"), Not(HasSubstr(" 0 bytes")), HasSubstr("passed")));
  const auto different = with_layer(std::string("ocltst replay run") + dropping);
  EXPECT_EQ(different.exit_code, 1) << different;
  EXPECT_THAT(different.out, AllOf(StartsWith("DIFFERENT"), HasSubstr("bytes differ")));
}

TEST_P(CapturedMemory, ReducesToCThatShowsADroppedKernel) {
  capture(GetParam());
  const auto passed = with_layer(std::string("ocltst reduce run --emit bug.c") + dropping +
                                 " && cc -Werror bug.c -o bug -lOpenCL && ./bug");
  ASSERT_EQ(passed.exit_code, 0) << passed;
  const auto failed = with_layer(std::string("ocltst exec --out again") + dropping + " -- ./bug");
  EXPECT_EQ(failed.exit_code, 1) << failed;
  EXPECT_THAT(failed.out, HasSubstr("expected 0x"));
}

INSTANTIATE_TEST_SUITE_P(
    , CapturedMemory,
    ::testing::Values("modern_program device_usm", "modern_program shared_usm", "modern_program unified_svm",
                      "modern_program device_address", "modern_program external_memory",
                      "pointer_program fine_grained", "pointer_program host_usm", "pointer_program gated",
                      "pointer_program behind_semaphore", "pointer_program recorded_copy",
                      "pointer_program recorded_colour", "pointer_program pointer_in_update",
                      "pointer_program unrelated_gate", "pointer_program pointer_in_argument"),
    [](const auto& one) { return one.param.substr(one.param.find(' ') + 1); });

using MemoryReplay = CapturedMemory;

TEST_F(MemoryReplay, ReducesBesideAReference) {
  capture("modern_program shared_usm");
  const auto run = with_layer(std::string("ocltst reduce run --reference 0 --emit bug.c") + dropping +
                              " && cc bug.c -o bug -lOpenCL && ./bug");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_EQ(shell("grep -c 'clEnqueueNDRangeKernel(' bug.c").out, "1\n");
}

// Without it, the kernel would race with the host's last write.
TEST_F(MemoryReplay, ReduceKeepsTheSemaphoreThatHoldsALaunchBack) {
  capture("pointer_program behind_semaphore");
  const auto run = with_layer(std::string("ocltst reduce run --emit bug.c") + dropping);
  ASSERT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(read("bug.c"), HasSubstr("clEnqueueWaitSemaphoresKHR(queue1"));
}

TEST_F(MemoryReplay, NamesAPointerInMemory) {
  expect_named("pointer_program pointer_in_memory", "its data holds a pointer");
}

TEST_F(MemoryReplay, NamesMemoryOfSeveralThreads) {
  expect_named("pointer_program threads", "several threads use it");
}

TEST_F(MemoryReplay, NamesARecordedCopyFromTheHostsOwnMemory) {
  expect_named("pointer_program recorded_copy_from_host",
               "clCommandSVMMemcpyKHR: it uses the host's own memory");
}

TEST_F(MemoryReplay, NamesMemoryWithAtomics) { expect_named("pointer_program atomics", "it has atomics"); }

TEST_F(MemoryReplay, HoldsNothingThatNoCommandCanReach) {
  capture("pointer_program unreached");
  EXPECT_EQ(shell("grep -c SSSSSSSS run/capture.trace").out, "0\n");
  EXPECT_THAT(with_layer("ocltst replay run").out, StartsWith("SAME"));
}

TEST_F(MemoryReplay, DoesNotBlameADriverThatLacksTheExtension) {
  for (const std::string use : {"shared_usm", "unified_svm", "device_address"}) {
    // Later versions have the others.
    if (use != "unified_svm" && !is_pocl("3.1")) continue;
    shell("rm -rf run");
    capture("modern_program " + use);
    const auto replay = shell("ocltst replay run");
    EXPECT_EQ(replay.exit_code, 2) << replay;
    EXPECT_THAT(replay.out, HasSubstr("does not fit this device"));
  }
}

}  // namespace ocltst::testing
