#include <sstream>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {

class Check : public Sandbox {
 protected:
  // The program itself verifies what each call returns.
  Outcome program(const std::string& scenarios, const std::string& wrappers = "check",
                  const std::string& environment = "") const {
    Outcome run =
        shell(environment + " LD_LIBRARY_PATH=$BUILD/lib/ocltst/dispatch OCLTST_WRAPPER_PATH=$TEST_LIB" +
              " OCLTST_WRAP=$'" + wrappers + "\\ncheck_vendor' check_program " + scenarios);
    EXPECT_EQ(run.out, "done\n") << run;
    return run;
  }

  static std::vector<std::string> notes(const Outcome& run, const std::string& kind = "finding") {
    const std::string prefix = "ocltst: check: " + kind + ": ";
    std::vector<std::string> found;
    std::istringstream lines(run.err);
    for (std::string line; std::getline(lines, line);) {
      if (line.starts_with(prefix)) found.push_back(line.substr(prefix.size()));
    }
    return found;
  }
};

class CheckOfCorrectProgram : public Check, public ::testing::WithParamInterface<const char*> {};

TEST_P(CheckOfCorrectProgram, SaysNothing) { EXPECT_EQ(program(GetParam(), "check:strict").err, ""); }

INSTANTIATE_TEST_SUITE_P(, CheckOfCorrectProgram,
                         ::testing::Values("parents", "queue_of_event", "kernels", "arguments", "devices",
                                           "callbacks", "late_callback", "maps", "svm", "threads",
                                           "null_handles", "default_queues", "link_callback"),
                         [](const auto& scenario) { return scenario.param; });

TEST_F(Check, ALeakNamesTheCallThatMadeIt) {
  EXPECT_THAT(
      notes(program("leaks leaked_link")),
      ElementsAre("leak: buffer#2, made by call 2 of clCreateBuffer, was never released",
                  "leak: event#1, made by call 1 of clEnqueueMarkerWithWaitList, still has 2 references",
                  "leak: svm#1, made by call 1 of clSVMAlloc, was never released",
                  "leak: program#1, made by call 1 of clLinkProgram, was never released"));
}

TEST_F(Check, CountsWhatItLeavesOut) {
  const auto found = notes(program("many_leaks"));
  ASSERT_EQ(found.size(), 11U);
  EXPECT_EQ(found.back(), "leak: 990 more from clCreateBuffer");
}

TEST_F(Check, FindsAMapThatIsNeverUnmapped) {
  EXPECT_THAT(
      notes(program("open_map")),
      ElementsAre("leaked map: buffer#1, mapped by call 2 of clEnqueueMapBuffer, was never unmapped"));
}

TEST_F(Check, LeavesLeaksAsideOnRequest) {
  EXPECT_EQ(program("leaks open_map", "check:leaks=off").err, "");
  const auto run = program("leaked_link open_map", "check:leaks=warn,maps=fail");
  EXPECT_THAT(notes(run, "warning"), ElementsAre(StartsWith("leak: program#1")));
  EXPECT_THAT(notes(run), ElementsAre(StartsWith("leaked map")));
}

TEST_F(Check, StopsUseAfterReleaseAndDoubleRelease) {
  EXPECT_THAT(
      notes(program("stale_handles")),
      ElementsAre("use after release: call 1 of clEnqueueReadBuffer was given buffer#1 as buffer; it was "
                  "made by call 1 of clCreateBuffer and released by call 1 of clReleaseMemObject",
                  AllOf(StartsWith("use after release"), HasSubstr("event#1 as event_wait_list")),
                  StartsWith("double release: call 2 of clReleaseMemObject was given buffer#1")));
  EXPECT_THAT(notes(program("stale_svm")),
              ElementsAre(StartsWith("double release: call 1 of clEnqueueSVMFree"),
                          StartsWith("use after release: call 1 of clEnqueueSVMMemFill was given svm#1"),
                          StartsWith("double release: call 2 of clSVMFree")));
}

TEST_F(Check, AChildsReferenceIsNotTheProgramsToRelease) {
  EXPECT_THAT(notes(program("stolen_reference")),
              ElementsAre(StartsWith("double release"),
                          StartsWith("use after release: call 1 of clRetainMemObject")));
}

TEST_F(Check, AKernelDoesNotKeepItsArgumentsAlive) {
  EXPECT_THAT(notes(program("stale_argument")),
              ElementsAre(HasSubstr("clEnqueueTask was given buffer#1 as argument 0 of kernel#2"),
                          HasSubstr("clSetKernelArg was given buffer#1 as argument 0 of kernel#1")));
}

TEST_F(Check, AMistakeThatTheDriverRefusesIsOnlyAWarning) {
  const auto mistake = ElementsAre(
      "wrong context: call 1 of clEnqueueReadBuffer was given buffer#1 as buffer; it belongs to context#2, "
      "not to "
      "queue#1's context#1");
  const auto run = program("refused_context");
  EXPECT_THAT(notes(run), IsEmpty());
  EXPECT_THAT(notes(run, "warning"), mistake);
  EXPECT_THAT(notes(program("refused_context", "check:strict")), mistake);
}

TEST_F(Check, ChecksAVendorsFunctionsAndHandles) {
  write("rows",
        "clCreateFencesACME(context context, size n, new handle:fence fences[n/made], out size made) -> "
        "status\n"
        "clEnqueueSignalACME(queue queue, handle:fence fence) -> status; -9000\n"
        "clReleaseFenceACME(released handle:fence fence) -> status\n");
  EXPECT_THAT(notes(program("fences", "check", "OCLTST_FUNCTIONS=rows")),
              ElementsAre(ContainsRegex("^wrong context: .* fence#1 .*, and the driver accepted it$"),
                          StartsWith("use after release: call 2 of clEnqueueSignalACME was given fence#1"),
                          "leak: fence#2, made by call 1 of clCreateFencesACME, was never released"));
}

TEST_F(Check, AnUnseenFunctionMayHaveReusedAHandle) {
  write("rows", "clTouchACME(queue queue, mem buffer) -> status\n");
  const auto run = program("recycled", "check", "OCLTST_FUNCTIONS=rows");
  EXPECT_THAT(notes(run), IsEmpty());
  EXPECT_THAT(run.err, HasSubstr("passed on, since the unseen clRecycleACME may have reused the handle"));
}

TEST_F(Check, WhatItCannotDecideIsNoSuccess) {
  write("rows", "clTouchACME(queue queue, mem buffer) -> status\n");
  const auto run = shell(
      "OCLTST_FUNCTIONS=rows ocltst exec --wrap check --wrap $TEST_LIB/libcheck_vendor.so -- check_program "
      "recycled");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.err, HasSubstr("cannot tell whether what it warned of is a mistake"));
}

TEST_F(Check, AHandleThatIsLentIsNeitherStaleNorALeak) {
  write("rows", "clTouchACME(queue queue, mem buffer) -> status\nclRecycleACME(ulong address) -> mem\n");
  EXPECT_EQ(program("recycled", "check", "OCLTST_FUNCTIONS=rows").err, "");
}

TEST_F(Check, AReleaseThatTheDriverFailsIsNoLeak) {
  EXPECT_THAT(
      notes(program("failed_release", "check\\nfault:call=clReleaseMemObject,error=CL_OUT_OF_RESOURCES")),
      IsEmpty());
}

TEST_F(Check, WorksUnderOpenclLayers) {
  const auto run = shell(
      "OPENCL_LAYERS=$BUILD/lib/ocltst/wrappers/libcheck.so OCLTST_CHECK=leaks=warn check_program "
      "callbacks stolen_reference open_map");
  EXPECT_EQ(run.out, "done\n") << run;
  EXPECT_THAT(notes(run), ElementsAre(StartsWith("double release"), StartsWith("use after release")));
  EXPECT_THAT(notes(run, "warning"), ElementsAre(StartsWith("leaked map")));
}

TEST_F(Check, RefusesBadSettings) {
  for (const auto& [setting, hint] : {std::pair("leeks=off", "leaks"), std::pair("leaks=of", "off")}) {
    const auto run = ocltst(std::string("-m gltexture -t 0 --wrap check:") + setting);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr(hint));
  }
}

TEST_F(Check, GltextureIsClean) {
  const auto run = ocltst("-m gltexture -t 0-3 --wrap check:strict");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass", "pass")) << run;
}

TEST_F(Check, GlsharesOwnCallsAreClean) {
  const auto run = ocltst("-m gltexture -t 0-1 --wrap glshare --wrap check:strict");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass")) << run;
}

TEST_F(Check, ALeakFailsItsOwnSubtest) {
  const auto run =
      ocltst("-m gltexture -t 0-1 --wrap fault:call=clReleaseMemObject,action=drop --wrap check");
  EXPECT_EQ(run.exit_code, 1) << run;
  ASSERT_THAT(run.statuses(), ElementsAre("fail", "fail")) << run;
  for (const auto& result : run.results()) {
    EXPECT_THAT(result["message"],
                StartsWith("check: leak: image#1, made by call 1 of clCreateFromGLTexture"));
  }
}

TEST_F(Check, FindsAGlObjectThatIsNotAcquired) {
  const auto run =
      ocltst("-m gltexture -t 0 --wrap fault:call=clEnqueueAcquireGLObjects,action=drop --wrap check");
  EXPECT_THAT(run.result()["message"], ContainsRegex("^check: not acquired: call 1 of clEnqueueNDRangeKernel "
                                                     "in step .* was given image#1 as argument 0"));
}

}  // namespace ocltst::testing
