#include <map>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using Mutate = Sandbox;

std::map<std::string, std::string> verdicts_by_fault(const Outcome& run) {
  std::map<std::string, std::string> verdicts;
  for (const auto& trial : run.lines_of_type("trial")) verdicts[trial["fault"]] = trial["verdict"];
  return verdicts;
}

TEST_F(Mutate, HasAFaultForEachKindOfHonestTest) {
  const auto run = ocltst("mutate -m faultcases -t Honest");
  ASSERT_EQ(run.exit_code, 0) << run;
  const std::pair<const char*, const char*> noticed[] = {
      {"/kernel", "kernel-not-run clEnqueueNDRangeKernel"},
      {"/read_later", "bit-flipped clEnqueueReadBuffer"},
      {"/map", "bit-flipped clEnqueueMapBuffer"},
      {"/image", "bit-flipped clEnqueueReadImage"},
      {"/svm", "bit-flipped clEnqueueSVMMap"},
      {"/svm_alignment", "pointer-misaligned clSVMAlloc"},
      {"/minimum", "answer-zero clGetDeviceInfo CL_DEVICE_MAX_PARAMETER_SIZE"},
      {"/maximum", "answer-inverted clGetDeviceInfo CL_DEVICE_ADDRESS_BITS"},
      {"/size", "answer-size clGetDeviceInfo CL_DEVICE_VENDOR_ID"},
      {"/error", "error-hidden clCreateBuffer"},
      {"/status", "answer-zero clGetEventInfo CL_EVENT_COMMAND_EXECUTION_STATUS"},
      {"/times", "clGetEventProfilingInfo"},
      {"/callback", "callback-status clSetEventCallback"},
      {"/destructor", "callback-early clSetMemObjectDestructorCallback"},
      {"/log", "clBuildProgram"},
      {"/kernels", "answer-size clCreateKernelsInProgram"},
      {"/address", "function-missing"},
      {"/no_address", "error-hidden clGetExtensionFunctionAddressForPlatform"}};
  for (const auto& [label, fault] : noticed) EXPECT_THAT(run.result(label)["notes"].dump(), HasSubstr(fault));
}

TEST_F(Mutate, StopsAtTheFirstFaultNoticedUnlessAskedForAll) {
  EXPECT_EQ(ocltst("mutate -m faultcases -t '*/write'").lines_of_type("trial").size(), 1);
  const auto run =
      ocltst("mutate -m faultcases -t '*/write' --matrix --fault Write-Dropped,bit-flipped,answer-size");
  EXPECT_EQ(run.exit_code, 0) << run;
  auto verdicts = verdicts_by_fault(run);
  EXPECT_EQ(verdicts["bit-flipped clEnqueueReadBuffer"], "noticed");
  EXPECT_EQ(verdicts["write-dropped clEnqueueWriteBuffer"], "noticed");
  EXPECT_EQ(verdicts["answer-size clGetDeviceInfo CL_DEVICE_PLATFORM"], "unfired");
  EXPECT_FALSE(verdicts.contains("data-inverted clEnqueueReadBuffer"));
}

TEST_F(Mutate, IsNotFooledByTheSetUpOfATestThatChecksNothing) {
  const auto run = ocltst("mutate -m faultcases -t Vacuous -t NoCalls");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.statuses(), ElementsAre("fail", "fail")) << run;
  EXPECT_THAT(run.out, HasSubstr("missed  kernel-not-run clEnqueueNDRangeKernel"));
  auto verdicts = verdicts_by_fault(run);
  EXPECT_EQ(verdicts["answer-zero clGetDeviceInfo CL_DEVICE_VERSION"], "inconclusive");
  EXPECT_EQ(verdicts["answer-zero clGetImageInfo CL_IMAGE_WIDTH"], "inconclusive");
}

TEST_F(Mutate, CountsWaitingInVainAsNoticing) {
  const auto run = ocltst("mutate -m faultcases -t '*/callback' --fault callback-lost --timeout 2");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.lines_of_type("trial").at(0).value("message", ""), StartsWith("timed out"));
}

TEST_F(Mutate, LetsASkipPassButNotATestThatFailsAnyway) {
  const auto skips = ocltst("mutate -m faultcases -t Skips");
  EXPECT_EQ(skips.exit_code, 0);
  EXPECT_THAT(skips.statuses(), ElementsAre("skip"));
  const auto fails = ocltst("mutate -m faultcases -t Fails");
  EXPECT_EQ(fails.exit_code, 1);
  EXPECT_THAT(fails.result().value("message", ""), HasSubstr("fails with no fault"));
}

TEST_F(Mutate, ShowsThatTheGlTestNoticesALostAcquireOrRelease) {
  const auto run =
      ocltst("mutate -m gltexture -t '*/rgba8-copy-1x129' --matrix --fault kernel-not-run,call-dropped");
  auto verdicts = verdicts_by_fault(run);
  for (const char* fault : {"kernel-not-run clEnqueueNDRangeKernel", "call-dropped clEnqueueAcquireGLObjects",
                            "call-dropped clEnqueueReleaseGLObjects"}) {
    EXPECT_EQ(verdicts[fault], "noticed") << fault << run;
  }
  // The pictures of failures that were meant to happen are not kept.
  EXPECT_EQ(shell("ls run").out, "results.jsonl\n");
  EXPECT_THAT(shell(run.lines_of_type("trial").at(0)["rerun"]).out, HasSubstr("texels differ"));
}

TEST_F(Mutate, RefusesAnUnknownKindOfFault) {
  const auto run = ocltst("mutate -m faultcases --fault bit-fliped");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("unknown fault 'bit-fliped'; nearest: bit-flipped"));
}

}  // namespace
}  // namespace ocltst::testing
