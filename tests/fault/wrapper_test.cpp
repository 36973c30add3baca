#include <algorithm>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class FaultWrapper : public Sandbox {
 protected:
  // With check beneath, which would find any object that the wrapper made or kept behind the program's back.
  Outcome play(const std::string& scene, const std::string& settings) const {
    auto run = shell("ocltst exec --wrap 'fault:" + settings + "' --wrap check -- fault_subject " + scene);
    EXPECT_EQ(run.exit_code, 0) << run;
    return run;
  }

  std::string failed_flushes(const std::string& settings) const {
    return play("flush", "call=clFlush," + settings).out;
  }
};

TEST_F(FaultWrapper, FailsTheNthCallAndRecordsItWithTheResult) {
  const auto result = ocltst(
                          "-m faultcases -t '*/write' --wrap "
                          "fault:call=clCreateBuffer,nth=1,error=CL_MEM_OBJECT_ALLOCATION_FAILURE")
                          .result();
  EXPECT_EQ(result["status"], "fail");
  EXPECT_THAT(result.value("message", ""),
              HasSubstr("clCreateBuffer returned CL_MEM_OBJECT_ALLOCATION_FAILURE"));
  EXPECT_THAT(result["notes"].dump(),
              ContainsRegex("injected at call [0-9]+, clCreateBuffer .nth=1.: returned CL_MEM_OBJECT_"));
}

TEST_F(FaultWrapper, CountsAnewInEachSubtest) {
  const auto run = ocltst(
      "-m faultcases -t '*/write' -t '*/map' --wrap fault:call=clCreateBuffer,nth=1,action=delay,ms=300");
  ASSERT_THAT(run.statuses(), ElementsAre("pass", "pass")) << run;
  for (const auto& result : run.results()) EXPECT_GE(result["seconds"], 0.3);
}

TEST_F(FaultWrapper, ARunInWhichItNeverFiredIsNoSuccess) {
  const auto run = ocltst("-m faultcases -t '*/write' --wrap fault:call=clCreateBuffer,nth=2");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.err, HasSubstr("--wrap fault:call=clCreateBuffer,nth=2 never fired"));
  EXPECT_THAT(run.result()["warnings"].dump(),
              ContainsRegex("never fired: 1 of [0-9]+ calls matched clCreateBuffer"));
  EXPECT_EQ(shell("ocltst --resume run").exit_code, 2);
  EXPECT_EQ(ocltst("-m faultcases -t '*/write' --wrap fault:call=clCreateBuffer,rate=0.000001").exit_code, 0);
}

TEST_F(FaultWrapper, EachFaultMustFireInSomeSubtest) {
  const std::string two =
      "-m faultcases -t '*/write' -t '*/map' --wrap fault:call=clEnqueueMap*,action=delay,ms=1";
  EXPECT_EQ(ocltst(two).exit_code, 0);
  EXPECT_EQ(ocltst(two + " --wrap fault:call=clCreatePipe").exit_code, 2);
}

TEST_F(FaultWrapper, CrashesAndHangsInsideTheCall) {
  const auto crash =
      ocltst("-m faultcases -t '*/write' --wrap fault:call=clEnqueueRead*,action=crash").result();
  EXPECT_THAT(crash.value("message", ""), StartsWith("crashed with SIGSEGV in clEnqueueReadBuffer"));
  EXPECT_THAT(crash["notes"].dump(), HasSubstr("a crash"));
  const auto hang = ocltst("-m faultcases -t '*/size' --timeout 1 --wrap fault:action=hang").result();
  EXPECT_THAT(hang.value("message", ""), StartsWith("timed out after 1 s in clGetDeviceInfo"));
}

TEST_F(FaultWrapper, PicksCallsByNumber) {
  EXPECT_EQ(failed_flushes("nth=2"), ".x" + std::string(198, '.'));
  EXPECT_EQ(failed_flushes("nth=2-4"), ".xxx" + std::string(196, '.'));
  EXPECT_EQ(failed_flushes("nth=3-"), ".." + std::string(198, 'x'));
}

TEST_F(FaultWrapper, PicksTheSameCallsForTheSameSeed) {
  const std::string first = failed_flushes("rate=0.25,seed=7");
  EXPECT_NEAR(std::ranges::count(first, 'x'), 50, 20);
  EXPECT_EQ(failed_flushes("rate=0.25,seed=7"), first);
  EXPECT_NE(failed_flushes("rate=0.25,seed=8"), first);
}

TEST_F(FaultWrapper, LeavesOutputsAsARealFailureDoes) {
  EXPECT_EQ(play("create", "call=CLCREATEBUFFER+clEnqueue*,nth=2-").out, "null -5, null -5\n");
  EXPECT_EQ(play("create", "call=clCreateBuffer+clEnqueue*+-*Marker*,nth=2-,error=-9999").out,
            "null -9999, event 0\n");
  EXPECT_EQ(play("create", "error=invalid_event_wait_list").out, "buffer 0, null -57\n");
  EXPECT_THAT(play("build", "error=CL_BUILD_PROGRAM_FAILURE").out,
              StartsWith("called back\n-11, status -2, log error: "));
}

TEST_F(FaultWrapper, DropsACommandButKeepsItsEvent) {
  EXPECT_EQ(play("write", "call=clEnqueueWriteBuffer,action=drop").out,
            "0, waits, 0, " + std::string(32, '0') + "\n");
}

TEST_F(FaultWrapper, CorruptsAReadBeforeItsCallback) {
  EXPECT_EQ(play("read", "call=clEnqueueReadBuffer,action=corrupt,how=invert").out,
            std::string(32, 'f') + "\n");
  EXPECT_THAT(play("read", "call=clEnqueueReadBuffer,action=corrupt").out, ContainsRegex("^0*[1248]0*\n"));
}

TEST_F(FaultWrapper, CorruptsOnlyTheBytesThatWereRead) {
  EXPECT_EQ(play("rectangles", "call=clEnqueueRead*,action=corrupt,how=invert").out,
            "0000000000ffff0000ffff0000000000\nffff000000000000ffff000000000000\n");
}

TEST_F(FaultWrapper, GivesWrongAnswers) {
  EXPECT_EQ(play("ask", "call=clGetDeviceInfo,action=corrupt").out, "GULL_PROFILE# 65 in 4\n");
  EXPECT_EQ(play("ask", "query=CL_DEVICE_PROFILE,action=corrupt,how=zero").out, "# 64 in 4\n");
  EXPECT_EQ(play("ask", "query=device_address_bits,action=corrupt,how=size").out, "FULL_PROFILE# 64 in 3\n");
}

TEST_F(FaultWrapper, TurnsAnErrorIntoSuccess) { EXPECT_EQ(play("empty", "action=succeed").out, "0\n"); }

TEST_F(FaultWrapper, LosesACallbackOrCallsItEarly) {
  EXPECT_EQ(play("destroy", "action=none").out, "registered destroyed ");
  EXPECT_EQ(play("destroy", "action=early").out, "destroyed registered ");
  EXPECT_EQ(play("destroy", "action=mute").out, "registered ");
}

TEST_F(FaultWrapper, BreaksAVendorsFunction) {
  write("rows", "clAddACME(int left, int right, out int sum) -> status; -9000\n");
  const auto add = [&](const std::string& settings) {
    return shell("OCLTST_FUNCTIONS=rows ocltst exec --wrap fault:call=*ACME" + settings +
                 " --wrap $TEST_LIB/libstandin.so -- fault_subject vendor")
        .out;
  };
  EXPECT_EQ(add(""), "-9000, sum 0\n");
  EXPECT_EQ(add(",action=drop"), "0, sum 0\n");
  EXPECT_EQ(add(",action=corrupt"), "0, sum 7\n");
}

TEST_F(FaultWrapper, WorksAsALayerOfTheLoader) {
  const auto run = shell(
      "OPENCL_LAYERS=$BUILD/lib/ocltst/wrappers/libfault.so OCLTST_FAULT=call=clCreateBuffer,nth=2 "
      "fault_subject create");
  EXPECT_EQ(run.out, "null -5, event 0\n");
  EXPECT_THAT(run.err, HasSubstr("clCreateBuffer (nth=2): returned CL_OUT_OF_RESOURCES"));
}

TEST_F(FaultWrapper, RefusesBadSettings) {
  const std::pair<const char*, const char*> cases[] = {
      {"cal=clFinish", "unknown setting 'cal'; nearest: call"},
      {"call=clZeroACME", "A vendor's function needs a row in OCLTST_FUNCTIONS"},
      {"call=clFinsh", "unknown function 'clFinsh'; nearest: clFinish"},
      {"call=", "needs a function's name"},
      {"error=CL_OUT_OF_RESOURCE", "unknown error 'CL_OUT_OF_RESOURCE'; nearest: CL_OUT_OF_RESOURCES"},
      {"error=CL_SUCCESS", "is no error"},
      {"call=clFinish,error=CL_INVALID_KERNEL",
       "clFinish may not return CL_INVALID_KERNEL, only CL_INVALID_COMMAND_QUEUE"},
      {"action=crush", "nearest: crash"},
      {"call=clCreateBuffer,action=drop", "action=drop does not apply to clCreateBuffer"},
      {"query=CL_DEVICE_NAM", "nearest: CL_DEVICE_NAME"},
      {"arg=size", "must be PARAMETER:NUMBER"},
      {"call=clFinish,arg=size:4", "has no parameter 'size'"},
      {"ms=5", "'ms' needs action=delay"},
      {"nth=0", "counted from 1"},
      {"nth=3-2", "counted from 1"},
      {"nth=-1", "counted from 1"},
      {"rate=1.5", "from 0 to 1"},
      {"rate=nan", "must be a number"}};
  for (const auto& [settings, message] : cases) {
    const auto run = shell(std::string("ocltst exec --wrap fault:") + settings + " -- true");
    EXPECT_EQ(run.exit_code, 2) << settings;
    EXPECT_THAT(run.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace ocltst::testing
