#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using ::testing::EndsWith;
using AmdSources = Sandbox;
using AmdLibrary = Sandbox;

constexpr const char* no_work = "passed without giving the device any work";
constexpr const char* no_check = "gave the device no work and was not seen to check anything";
constexpr const char* two_devices = "POCL_DEVICES='basic pthread'";

std::string message_of(const Outcome& run, const char* id) { return run.result(id).value("message", ""); }

TEST_F(AmdSources, AreListedByNumberOnceEachWithNoDriver) {
  const auto listing = shell(
      "OCL_ICD_VENDORS=$PWD ocltst -l -m legacy -a OCLFailures -a OCLIdle -a OCLQuery -a OCLWearsOut -a "
      "OCLMeetsTwoOthers | cut -d' ' -f1");
  EXPECT_EQ(
      listing.out,
      "legacy/OCLScale/0\nlegacy/OCLScale/1\nlegacy/OCLScale/2\nlegacy/OCLPerfFill/0\nlegacy/OCLPerfFill/1\n"
      "legacy/OCLPerDevice/0\nlegacy/OCLHelpers/0\nlegacy/OCLGLReadBack/0\nlegacy/acme__OCLEmpty/0\n");
}

TEST_F(AmdSources, PassOnACpuAndLeakNothing) {
  const auto run = ocltst("-m legacy -t OCLScale --wrap check");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass")) << run;
  EXPECT_FALSE(run.result("OCLScale/0").contains("warnings")) << run;
}

TEST_F(AmdSources, MeetInjectedFaults) {
  const auto run = ocltst("-m legacy -t 'OCLScale[1]' --wrap fault:call=clEnqueueNDRangeKernel,action=drop");
  EXPECT_THAT(message_of(run, "OCLScale/1"), ContainsRegex("^good_tests.h:[0-9]+: value 1 is 1$")) << run;
}

TEST_F(AmdSources, SkipWithNeitherWorkNorACheck) {
  const auto run = ocltst("-m legacy -t 'OCLPerfFill[0]' -t OCLIdle -t 'OCLQuery[0]'");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "skip", "skip", "skip", "pass")) << run;
  EXPECT_EQ(message_of(run, "OCLIdle/0"), no_check + std::string(": Needs a GPU."));
  EXPECT_EQ(run.result("OCLQuery/0")["warnings"][0], no_work);
  EXPECT_FALSE(run.result("OCLPerfFill/0").contains("warnings"));
}

TEST_F(AmdSources, GiveTheirFiguresWithUnits) {
  const auto run = ocltst("-m legacy --tags perf");
  const auto summary = [&](const char* id) {
    const auto figure = run.result(id)["measurements"][0];
    return nlohmann::json{figure["name"], figure["value"], figure["unit"], figure["better"]}.dump();
  };
  EXPECT_EQ(summary("/0"), R"-(["( 256 bytes) i: 1 (GB/s)",2.5,"GB/s","higher"])-");
  EXPECT_EQ(summary("/1"), R"-(["one read (us/read)",40.0,"us/read","lower"])-");
}

TEST_F(AmdSources, FailOneAtATimeAndSayWhy) {
  const auto run = ocltst("-m legacy -t 'OCLFailures[0-7]'");
  EXPECT_THAT(run.statuses(), ElementsAre("fail", "fail", "fail", "fail", "fail", "fail", "fail", "crash"))
      << run;
  EXPECT_THAT(message_of(run, "/0"), EndsWith("cannot open: CL_INVALID_VALUE"));
  EXPECT_THAT(run.result("/0").value("output", ""), ContainsRegex("^[^\n]*cannot open[^\n]*\nclosing\n$"));
  EXPECT_THAT(message_of(run, "/1"), EndsWith("first of 2"));
  EXPECT_THAT(message_of(run, "/2"), EndsWith("100% of %s%n"));
  EXPECT_THAT(message_of(run, "/3"), EndsWith(std::string(10000, 'x') + "!"));
  EXPECT_THAT(message_of(run, "/4"), EndsWith("cannot close"));
  EXPECT_EQ(message_of(run, "/5"), "run set the error flag, with no message");
  EXPECT_THAT(message_of(run, "/6"), AllOf(HasSubstr("wrong value\nthen: "), HasSubstr("SIGABRT")));
}

TEST_F(AmdSources, TimeOut) {
  EXPECT_EQ(ocltst("-m legacy -t 'OCLFailures[8]' --timeout 0.5").result()["status"], "timeout");
}

TEST_F(AmdSources, RunOnTheChosenDeviceAndCountItInTheirConstructors) {
  const auto run = ocltst("-m legacy -t OCLPerDevice -g 1", two_devices);
  ASSERT_EQ(run.results().size(), 2) << run;
  EXPECT_THAT(message_of(run, "/1"), ContainsRegex("^(pthread|cpu-[^m])"));
}

TEST_F(AmdSources, SkipATestWithNoSubtests) {
  const auto result = ocltst("-m legacy -t acme__OCLEmpty").result();
  EXPECT_EQ(result["status"], "skip");
  EXPECT_EQ(result["message"], "the test has 0 sub-tests here");
}

TEST_F(AmdSources, HaveThreadsFilesAndSeededNumbers) {
  const auto drawn = [&](const std::string& seed) {
    const auto run = ocltst("-m legacy -t OCLHelpers --seed " + seed);
    EXPECT_EQ(run.exit_code, 0) << run;
    return run.result()["measurements"][0]["value"];
  };
  const auto first = drawn("1");
  EXPECT_EQ(drawn("1"), first);
  EXPECT_NE(drawn("2"), first);
}

TEST_F(AmdSources, ShareWithLegacyGlOverEglAndGlx) {
  for (const auto& run :
       {ocltst("-m legacy -t OCLGLReadBack"), ocltst("-m legacy -t OCLGLReadBack --gl glx", "xvfb-run -a")}) {
    EXPECT_EQ(run.result()["status"], "pass") << run;
    EXPECT_EQ(run.result()["emulated"][0], "cl_khr_gl_sharing");
  }
}

TEST_F(AmdLibrary, RunsToTheEndPastACrash) {
  const auto run = ocltst("-m libready_built.so -t OCLPlain -g 1", two_devices);
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "fail", "crash", "skip", "pass")) << run;
  const auto worked = run.result("ready_built/OCLPlain/0");
  EXPECT_FALSE(worked.contains("warnings"));
  EXPECT_EQ(worked["measurements"][0]["value"], 7);
  EXPECT_EQ(worked["measurements"][0]["unit"], "GB/s");
  EXPECT_THAT(message_of(run, "/1"), ContainsRegex("^(pthread|cpu-[^m])"));
  EXPECT_THAT(run.result("/1").value("rerun", ""), HasSubstr("libready_built.so"));
  EXPECT_EQ(message_of(run, "/3"), no_check);
  EXPECT_EQ(run.result("/4")["warnings"][0], no_work);
}

TEST_F(AmdLibrary, IsSeenByWrappers) {
  const auto run = ocltst("-m ready_built -t 'OCLPlain[0]' --wrap fault:call=clEnqueueFillBuffer");
  EXPECT_EQ(run.result()["message"], "no fill") << run;
}

TEST_F(AmdLibrary, NeedsADisplayForItsGlTests) {
  EXPECT_THAT(message_of(ocltst("-m ready_built -t OCLWindow"), ""),
              HasSubstr("DISPLAY is not set: use xvfb-run"));
  EXPECT_EQ(ocltst("-m ready_built -t OCLWindow", "xvfb-run -a").result()["emulated"][0],
            "cl_khr_gl_sharing");
}

TEST_F(AmdLibrary, IsRefusedWithAnExportMissing) {
  const auto run = shell(
      "echo 'int OCLTestList_TestCount(void) { return 1; }' | cc -shared -xc - -o libhalf.so && ocltst -l -m "
      "half");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("does not export OCLTestList_TestName"));
}

}  // namespace
}  // namespace ocltst::testing
