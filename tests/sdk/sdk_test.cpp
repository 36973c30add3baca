#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Sdk : public Sandbox {
 protected:
  void run(const std::string& arguments) { last = ocltst("-m sdkcases " + arguments); }

  std::string field(const std::string& id_end, const char* name) const {
    return last.result(id_end).value(name, "");
  }

  void expect_result(const std::string& label, const char* status, const std::string& message = "") const {
    EXPECT_EQ(field("/" + label, "status"), status) << label << last;
    EXPECT_THAT(field("/" + label, "message"), HasSubstr(message)) << label;
  }

  // "label: output" for each sub-test, all of which must pass.
  std::vector<std::string> logged() const {
    EXPECT_EQ(last.exit_code, 0) << last;
    std::vector<std::string> lines;
    for (const auto& result : last.results()) {
      const std::string id = result["id"];
      const std::string output = result.value("output", "");
      lines.push_back(id.substr(id.rfind('/') + 1) + ": " + output.substr(0, output.find('\n')));
    }
    return lines;
  }

  Outcome last;
};

TEST_F(Sdk, BlocksAppendSubTests) {
  run("--tags grown -j 1");
  EXPECT_THAT(logged(), ElementsAre("r8-copy: 8 0 512", "r16-copy: 16 0 512", "r8-render: 8 1 512",
                                    "r16-render: 16 1 512", "r32-copy-width3: 32 0 3",
                                    "r32-copy-width5: 32 0 5", "r32-copy-width7: 32 0 7"));
}

TEST_F(Sdk, LabelsComeFromValues) {
  run("-t Kinds -j 1");
  EXPECT_THAT(logged(), ElementsAre("uchar-blocking-up-gain0.1: uchar true up 0.1",
                                    "uchar-no_blocking-up-gain0.1: uchar false up 0.1",
                                    "float4-blocking-up-gain0.1: float4 true up 0.1",
                                    "float4-no_blocking-up-gain0.1: float4 false up 0.1",
                                    "long-blocking-up-gain0.1: long true up 0.1"));
}

TEST_F(Sdk, ListsByNameWithNoDriver) {
  EXPECT_EQ(
      shell("mkdir none; OCL_ICD_VENDORS=$PWD/none ocltst -m sdkcases -l | cut -d/ -f2 | uniq | xargs").out,
      "Data FailsToOpen FillBuffer Fixture Grown Kinds Many Needs Params Sharing Unwinding Verdicts\n");
}

TEST_F(Sdk, APlatformsMalformedVersionFailsTheSubTest) {
  run("-t 'FillBuffer[0]' --wrap fault:query=CL_PLATFORM_VERSION,action=corrupt,how=zero");
  EXPECT_THAT(last.statuses(), ElementsAre("fail")) << last;
  EXPECT_THAT(last.out, HasSubstr("CL_PLATFORM_VERSION is malformed"));
}

TEST_F(Sdk, ExportsOnlyTheEntry) {
  EXPECT_EQ(shell("nm -D --defined-only -j $TEST_LIB/libsdkcases.so").out, "ocltst_module_entry\n");
}

TEST_F(Sdk, AnAxisMayHaveAMillionValues) {
  run("--param count=1000000 -t 'Many[999999]'");
  expect_result("n999999", "pass");
}

TEST_F(Sdk, ParametersHaveTypes) {
  run("-t Params");
  EXPECT_THAT(logged(), ElementsAre("default: 16 false 0.5 false none"));
  run("-t Params --param 'bytes= 0x20' --param ratio=1e-1 --param deep=Yes --param text=a=b");
  EXPECT_THAT(logged(), ElementsAre("default: 32 true 0.1 true a=b"));
}

TEST_F(Sdk, RefusesBadParameters) {
  for (const auto& [given, wanted] : {std::pair{"count=0", "a whole number from 1 to 1000000"},
                                      {"ratio=1.5", "a number from 0 to 1"},
                                      {"count=2k", "a whole number"},
                                      {"bytes=-1", "a whole number from 0"},
                                      {"ratio=nan", "a number from 0 to 1"},
                                      {"deep=maybe", "true or false"}}) {
    run(std::string("--param ") + given);
    EXPECT_EQ(last.exit_code, 2);
    EXPECT_THAT(last.err, HasSubstr(std::string("--param ") + given + ": expected " + wanted));
  }
}

TEST_F(Sdk, DataDependsOnSeedAndIdAlone) {
  run("-t Data --seed 5 -j 1");
  const auto both = logged();
  EXPECT_NE(field("copy0", "output"), field("copy1", "output"));
  run("-t 'Data[1]' --seed 5");
  EXPECT_THAT(logged(), ElementsAre(both.at(1)));
  run("-t 'Data[1]' --seed 6");
  EXPECT_THAT(logged(), ElementsAre(Not(both.at(1))));
}

TEST_F(Sdk, ChecksSayWhatDiffered) {
  run("-t Verdicts");
  expect_result("equal", "pass");
  expect_result("skip", "skip", "not today");
  expect_result("nothing", "fail", "checked nothing");
  expect_result("stops", "fail", "not true: water is dry");
  EXPECT_THAT(field("/stops", "output"), Not(HasSubstr("went on")));
  EXPECT_THAT(field("/bytes", "message"), ContainsRegex("^verdicts.cpp:[0-9]+: 2 of 4"));
  expect_result("bytes", "fail", "2 of 4 bytes differ; first at 1: expected 0x9c, got 0xa5 (never written)");
  expect_result("lengths", "fail", "expected 2 values, got 1");
  expect_result("signs", "fail", "size: expected -1, got 18446744073709551615");
  expect_result("all", "fail", "1 of 3 int values differ; first at 2: expected -7, got 8");
  expect_result("zero", "fail", "expected 0 (0x00000000), got -0 (0x80000000)");
  expect_result("lane", "fail",
                "first at 1.s1: expected 1 (0x3f800000) within 2 ulp, got 1.0000004 (0x3f800003)");
  expect_result("poison", "fail", "(never written)");
  expect_result("text", "fail", R"(texts differ at 2: expected "abc", got "abd")");
  expect_result("code", "fail", "expected CL_INVALID_EVENT or CL_INVALID_VALUE, got CL_SUCCESS");
  expect_result("constant", "fail", "expected CL_COMMAND_USER, got CL_COMMAND_TASK");
  expect_result("constant_type", "fail", "no constants are of type comand_type");
  expect_result("raw", "fail", "clFlush returned CL_INVALID_COMMAND_QUEUE");
  expect_result("create", "fail", "clCreateUserEvent returned CL_INVALID_CONTEXT");
  expect_result("thread", "fail", "on a thread");
  expect_result("guarded", "fail", "uncaught exception");
}

TEST_F(Sdk, ANanIsNearNoNumber) {
  run("-t sdkcases/Verdicts/nan");
  expect_result("nan", "fail", "got nan");
}

TEST_F(Sdk, NotesReachTheJournal) {
  run("-t sdkcases/Verdicts/notes");
  expect_result("notes", "pass");
  EXPECT_THAT(last.result()["warnings"].dump(), ContainsRegex("verdicts.cpp:[0-9]+: odd"));
  EXPECT_THAT(last.result()["measurements"].dump(),
              AllOf(HasSubstr("speed"), HasSubstr("2.5"), HasSubstr("GB/s")));
  EXPECT_EQ(read("run/" + last.result()["attachments"].at(0).get<std::string>()), std::string("a\0b", 3));
}

TEST_F(Sdk, ReportsBeforeUnwinding) {
  run("-t Unwinding");
  expect_result("check", "fail", "expected 2, got 1");
  expect_result("cl", "fail", "clFinish returned CL_INVALID_COMMAND_QUEUE");
  expect_result("standard", "fail", "uncaught exception: too far");
}

TEST_F(Sdk, ClosesAfterAFailedOpen) {
  run("-t FailsToOpen");
  expect_result("default", "fail", "cannot open");
  EXPECT_EQ(field("", "output"), "closed\nheld value freed\n");
}

TEST_F(Sdk, MovesDataAndLaunches) {
  run("-t FillBuffer -t 'Fixture[0-3]'");
  expect_result("pattern1-first0", "pass");
  expect_result("pattern128-first3", "pass");
  expect_result("launch", "pass");
  expect_result("image", "pass");
  expect_result("half", "fail",
                "2 of 4 int values differ; first at 2: expected 10, got -1515870811 (never written)");
  expect_result("argument", "fail", "clSetKernelArg for argument 1 returned CL_INVALID_ARG_SIZE");
}

TEST_F(Sdk, AFailedBuildGivesItsLog) {
  run("-t 'Fixture[4-6]'");
  expect_result("broken", "fail", "broken.cl: clBuildProgram returned CL_BUILD_PROGRAM_FAILURE");
  expect_result("broken", "fail", "broken.cl:3:");
  expect_result("bindings", "fail", "undeclared identifier 'unknown'");
  expect_result("unlisted", "fail", "absent.cl is not among the module's KERNELS");
  for (const char* label : {"/broken", "/bindings"}) {
    EXPECT_THAT(read("run/" + last.result(label)["attachments"].at(0).get<std::string>()),
                HasSubstr("undeclared"));
  }
}

TEST_F(Sdk, ASharedProgramThatDoesNotBuildFailsOnlyWhatNeedsItsFault) {
  run("-t 'sdkcases/Fixture/*fallback'");
  expect_result("fallback", "pass");
  EXPECT_THAT(field("/fallback", "output"),
              AllOf(HasSubstr("gave CL_BUILD_PROGRAM_FAILURE"), HasSubstr("gave CL_INVALID_KERNEL_NAME")));
  expect_result("no_fallback", "fail", "undeclared identifier 'absent'");
}

TEST_F(Sdk, ACheckInACallbackDoesNotThrow) {
  run("-t sdkcases/Fixture/callback");
  expect_result("callback", "fail", "in a callback");
  EXPECT_THAT(field("", "output"), HasSubstr("the driver's call returned"));
}

TEST_F(Sdk, HeldMemoryOutlivesPendingCommands) {
  run("-t 'Fixture[8-10]'");
  expect_result("drained", "pass");
  expect_result("unblocked", "fail", "early");
  expect_result("stuck", "fail", "early");
  EXPECT_EQ(field("/drained", "output"), "freed 42\n");
  EXPECT_EQ(field("/unblocked", "output"), "freed 42\n");
  EXPECT_EQ(field("/stuck", "output"), "");
}

TEST_F(Sdk, SubTestsShareContextAndPrograms) {
  run("-t Sharing -j 1");
  ASSERT_EQ(last.exit_code, 0) << last;
  const std::string first = field("/first", "output");
  const std::string context = first.substr(0, first.find(' '));
  EXPECT_EQ(field("/again", "output"), first);
  EXPECT_THAT(field("/options", "output"), AllOf(StartsWith(context), Not(first)));
  EXPECT_THAT(field("/own", "output"), Not(StartsWith(context)));
}

TEST_F(Sdk, UnmetRequirementsSkipWithTheReason) {
  run("-t Needs");
  expect_result("met", "pass");
  expect_result("version", "skip", "needs OpenCL 9.1; the device has OpenCL ");
  expect_result("prefix", "skip", "the device lacks cl_khr_fp");
  expect_result("feature", "skip", "the device lacks __opencl_c_magic");
  expect_result("format", "skip", "does not list this format");
  expect_result("object", "skip", "needs 1073741824 MiB in one object");
  expect_result("host", "skip", "of host memory");
}

}  // namespace
}  // namespace ocltst::testing
