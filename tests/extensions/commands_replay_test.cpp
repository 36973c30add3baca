// Command buffers, mutable dispatch, semaphores and a vendor's command, in replay, reduce and the C file.
// Without the layer, PoCL 3.1 has the first version of command buffers and nothing else.
#include "extensions.hpp"

namespace ocltst::testing {
namespace {

using ::testing::EndsWith;

constexpr const char* bad_read = " --wrap fault:call=clEnqueueReadBuffer,action=corrupt,how=invert";
constexpr const char* build_c = " && cc -Wall -Werror out.c -lOpenCL";

std::string capturing(const std::string& use) {
  return "ocltst exec --wrap capture --out run -- modern_program " + use;
}

using ReplayedCommands = EachExtension;
using ReplayOfCommands = Modern;

TEST_P(ReplayedCommands, GiveTheSameDataAndSoDoesTheirCFile) {
  const auto run =
      with_layer(capturing(GetParam()) + " && ocltst replay run --emit out.c" + build_c + " && ./a.out");
  EXPECT_THAT(run.out, AllOf(HasSubstr("SAME"), Not(HasSubstr(" 0 bytes")), EndsWith("passed\n"))) << run;
  EXPECT_THAT(with_layer(std::string("ocltst replay run") + bad_read).out, HasSubstr("DIFFERENT"));
}

// Data of no known type would be taken for floats.
TEST_P(ReplayedCommands, TellTheTypeOfTheirData) {
  const auto run =
      with_layer(capturing(GetParam()) + " && ocltst replay run --tolerance 0.1 --floats --emit out.c");
  EXPECT_THAT(read("out.c"), AllOf(HasSubstr("EXPECT_BYTES("), Not(HasSubstr("EXPECT_CLOSE(")))) << run;
}

TEST_P(ReplayedCommands, AreReduced) {
  const auto run =
      with_layer(capturing(GetParam()) + " && ocltst reduce run -j 2 --reference 0 --emit out.c" + bad_read +
                 build_c + " && ./a.out");
  EXPECT_THAT(run.out, EndsWith("passed\n")) << run;
  EXPECT_THAT(read("out.c"), AllOf(Not(HasSubstr("clRelease")), Not(HasSubstr("CL_DEVICE_VERSION"))));
  EXPECT_EQ(with_layer(std::string("ocltst exec") + bad_read + " -- ./a.out").exit_code, 1);
}

INSTANTIATE_TEST_SUITE_P(, ReplayedCommands,
                         ::testing::Values("command_buffer", "mutable_dispatch", "semaphore"),
                         [](const auto& one) { return one.param; });

TEST_F(ReplayOfCommands, ARecordedCommandKeepsItsOrderWhenThoseBeforeItGo) {
  const std::string fault = " --wrap fault:call=clCommandNDRangeKernelKHR,action=drop";
  const auto run =
      with_layer(capturing("command_buffer") + " && ocltst reduce run -j 2 --reference 0 --emit out.c" +
                 fault + build_c + " && ./a.out");
  EXPECT_THAT(run.out, EndsWith("passed\n")) << run;
  EXPECT_THAT(read("out.c"), AllOf(Not(HasSubstr("clCommandBarrier")), HasSubstr("clCommandFillBufferKHR("),
                                   ContainsRegex("clCommandNDRangeKernelKHR\\([^;]*, 1, &point")));
  EXPECT_EQ(with_layer("ocltst exec" + fault + " -- ./a.out").exit_code, 1);
}

TEST_F(ReplayOfCommands, AWaitKeepsItsSignalAndAFlushOfThat) {
  const auto run =
      with_layer(capturing("semaphore") +
                 " && ocltst reduce run -j 2 --emit out.c --wrap fault:call=clEnqueueWaitSemaphoresKHR" +
                 build_c + " && ./a.out");
  EXPECT_THAT(run.out, EndsWith("passed\n")) << run;
  EXPECT_THAT(read("out.c"), AllOf(ContainsRegex("clEnqueueSignalSemaphoresKHR\\(.*clFlush\\("),
                                   Not(HasSubstr("clEnqueueNDRangeKernel"))));
}

TEST_F(ReplayOfCommands, AnUpdateIsWrittenForEachVersion) {
  const std::string fault = " --wrap fault:call=clUpdateMutableCommandsKHR";
  const auto run = with_layer(capturing("mutable_dispatch") + " && ocltst reduce run -j 2 --emit out.c" +
                              fault + build_c + " && ./a.out");
  EXPECT_THAT(run.out, EndsWith("passed\n")) << run;
  EXPECT_THAT(read("out.c"), HasSubstr("{{.num_mutable_dispatch = 1, .mutable_dispatch_list = (struct "
                                       "linked_mutable_dispatch_config_khr[]){{.type = 1, .command = "));
  EXPECT_EQ(with_layer("ocltst exec" + fault + " -- ./a.out").exit_code, 1);
}

TEST_F(ReplayOfCommands, ACaptureOfOneVersionRunsOnAnother) {
  const auto earlier =
      shell(capturing("command_buffer") + " && ocltst replay run --emit out.c" + build_c + " && ./a.out");
  EXPECT_THAT(earlier.out, EndsWith("passed\n")) << earlier;
  EXPECT_THAT(with_layer("ocltst replay run && ./a.out").out, AllOf(HasSubstr("SAME"), EndsWith("passed\n")));
  with_layer("rm -r run; " + capturing("command_buffer"));
  EXPECT_THAT(shell("ocltst replay run").out, HasSubstr("SAME"));
}

TEST_F(ReplayOfCommands, ALaunchThatLosesItsArgumentsIsReduced) {
  if (!is_pocl("3.1")) GTEST_SKIP() << "this is a bug of PoCL 3.1";
  with_layer(capturing("kept_arguments"));
  const auto run = shell(std::string("ocltst reduce run -j 2 --emit out.c") + build_c + " && ./a.out");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.out, HasSubstr("expected 0x03, got 0xe8"));
  EXPECT_EQ(with_layer("./a.out").out, "passed\n");
}

TEST_F(ReplayOfCommands, ADeviceThatLacksTheExtensionIsNotBlamed) {
  for (const std::string use : {"mutable_dispatch", "semaphore"}) {
    with_layer("rm -rf run; " + capturing(use));
    const auto run = shell("ocltst replay run");
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.out, AllOf(StartsWith("INCOMPLETE"), ContainsRegex("the device lacks cl_khr_.*" + use)));
  }
}

TEST_F(ReplayOfCommands, AnImportedSemaphoreIsNamed) {
  const auto run = with_layer(capturing("imported_semaphore") + " && ocltst replay run");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.out,
              HasSubstr("clCreateSemaphoreWithPropertiesKHR: it needs a handle from outside OpenCL"));
}

TEST_F(ReplayOfCommands, AVendorsCommandNeedsOnlyItsRow) {
  write("rows",
        "clMirrorACME(mem a, mem b, size n, out host c[n], queue q, EVENTS) -> status"
        " {enqueues reads(a size=n) writes(b size=n)}\n");
  const std::string vendor = "export OCLTST_FUNCTIONS=$PWD/rows OPENCL_LAYERS=$TEST_LIB/libacme.so; ";
  EXPECT_THAT(shell(vendor + capturing("vendor_command") +
                    " && sed -i 's/mem b/mem to/; s/writes(b/writes(to/' rows && ocltst replay run")
                  .out,
              AllOf(HasSubstr("SAME"), HasSubstr(" 512 bytes")));
  const auto run = shell(vendor + "ocltst reduce run -j 2 --reference 0 --emit out.c" + bad_read + build_c +
                         " && ./a.out");
  EXPECT_THAT(run.out, EndsWith("passed\n")) << run;
  // The read is on another queue, and the clFinish between them is out.
  EXPECT_THAT(read("out.c"), ContainsRegex("clMirrorACME\\(.*clWaitForEvents\\(.*clEnqueueReadBuffer\\("));
}

}  // namespace
}  // namespace ocltst::testing
