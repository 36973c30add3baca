// GoogleTest's programs, piglit's, and those that only exit.
#include "program_sandbox.hpp"

namespace ocltst::testing {
namespace {

class Kinds : public ProgramSandbox {};

TEST_F(Kinds, EachOfGoogleTestsIsASubtest) {
  const auto run = ocltst("-m $TEST_LIB/googletest_program -j 2", "GTEST_FILTER=None GTEST_TOTAL_SHARDS=2");
  EXPECT_EQ(told(run.result("googletest_program/Ends/Passes")), "pass: ");
  EXPECT_THAT(told(run.result("Ends/Fails")),
              ContainsRegex("^fail: googletest_program.cpp:[0-9]+: Expected equality"));
  EXPECT_EQ(told(run.result("Ends/Skips")), "skip: no images here");
  EXPECT_EQ(told(run.result("Ends/DISABLED_Later")), "skip: the test is disabled");
  EXPECT_THAT(told(run.result("Ends/ExitsEarly")),
              StartsWith("fail: the program exited with code 0 and gave no result"));
  EXPECT_EQ(told(run.result("Death/IsExpected")), "pass: ");
  EXPECT_EQ(run.result("Small_Width/IsEven_0").at("status"), "pass");
  EXPECT_EQ(run.result("Small_Width/IsEven_1").at("status"), "fail");
  EXPECT_NE(run.result("Ends/Fails").at("cause"), run.result("IsEven_1").at("cause"));
}

TEST_F(Kinds, ATestThatGoogleTestNeverStartedIsNoPass) {
  EXPECT_THAT(ocltst("-m $TEST_LIB/googletest_program -t '*/Passes'", "LAB_IS_CLOSED=1").statuses(),
              ElementsAre("skip"));
}

TEST_F(Kinds, AProgramSeesOnlyTheRunsDevice) {
  for (const auto& [options, name] :
       {std::pair("-g 0", "\n(basic|cpu-minimal)"), {"-g 1", "\n(pthread|cpu-[^m])"}}) {
    const auto run =
        ocltst(std::string("-m $TEST_LIB/googletest_program -t Device -p portable ") + options, many_devices);
    EXPECT_EQ(run.exit_code, 0) << run;
    EXPECT_THAT(run.result().value("output", ""), ContainsRegex(name));
  }
}

TEST_F(Kinds, PiglitsProgramsPassSkipAndFail) {
  write("piglit.csv", "Buffer," PIGLIT
                      "/cl-api-get-mem-object-info\n"
                      "Usage," PIGLIT
                      "/cl-program-tester\n"
                      "Skip," PIGLIT "/cl-program-tester skip.cl\n");
  write("skip.cl", "/*!\n[config]\nrequire_device_extensions: cl_acme_none\n!*/\nkernel void k() {}\n");
  shell("sed -i \"s|skip.cl|$PWD/&|\" piglit.csv");
  const auto run = ocltst("-m piglit.csv -p portable -g 1", many_devices);
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "fail", "skip")) << run;
  EXPECT_THAT(told(run.result("Skip/default")), HasSubstr("cl_acme_none"));

  const auto refused =
      ocltst("-m " PIGLIT
             "/cl-api-create-buffer --wrap fault:call=clCreateBuffer,nth=1,error=CL_OUT_OF_RESOURCES")
          .result("cl-api-create-buffer/main/default");
  EXPECT_THAT(told(refused), ContainsRegex("^fail: .*expected CL_SUCCESS, got CL_OUT_OF_RESOURCES"));
  EXPECT_EQ(refused.at("severity"), "major");
}

TEST_F(Kinds, AFailedPartOrNoResultFailsPiglit) {
  write_script("part",
               R"(echo 'PIGLIT: {"subtest": {"add: 2" : "fail"}}'; echo 'PIGLIT: {"result": "pass" }')");
  write_script("silent", R"(echo 'PIGLIT: {"subtest": {"add" : "pass"}}')");
  const auto run = ocltst("-m part -m silent");
  EXPECT_THAT(told(run.result("part/main/default")), StartsWith("fail: subtest 'add: 2'"));
  EXPECT_THAT(told(run.result("silent/main/default")), HasSubstr("gave no result"));
}

TEST_F(Kinds, AProgramThatOnlyExitsIsNotRunToListIt) {
  write_script("good.sh", "touch ran");
  write_script("absent.sh", "echo no images; exit 77");
  write_script("bad.sh", "echo sum is 3; exit 3");
  const std::string modules = "-m good.sh -m absent.sh -m bad.sh";
  EXPECT_THAT(shell("ocltst -l " + modules).out, StartsWith("good.sh/main/default"));
  EXPECT_FALSE(exists(folder / "ran"));
  const auto run = ocltst(modules);
  EXPECT_EQ(told(run.result("good.sh/main/default")), "pass: ");
  EXPECT_EQ(told(run.result("absent.sh/main/default")), "skip: no images");
  EXPECT_EQ(told(run.result("bad.sh/main/default")), "fail: the program exited with code 3: sum is 3");
}

TEST_F(Kinds, AScriptAroundAnotherKindKeepsItsSkipAndCanBeNamedForIt) {
  write_script("cts", "exec test_conventions \"${@:-skips}\"");
  write_script("google", "exec googletest_program --gtest_filter=Ends.Skips");
  EXPECT_THAT(ocltst("-m ./cts -m ./google").statuses(), ElementsAre("skip", "skip"));
  EXPECT_THAT(shell("ocltst -l -m ./cts --param program-kind=cts").out, HasSubstr("cts/fails_data/default"));
}

TEST_F(Kinds, OneThatCannotBeListedOrStartedIsAnError) {
  write("unmarked", "#!/bin/sh\n");
  write_script("broken", "echo 'libacme.so is missing' >&2; exit 127 # CL_CONFORMANCE_RESULTS_FILENAME");
  for (const auto& [name, why] : {std::pair("unmarked", "unmarked: Permission denied"),
                                  {"broken", "with --list it exited with code 127: libacme.so is missing"}}) {
    const auto run = ocltst(std::string("-m ./") + name);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr(why));
  }
  shell("printf '#!/no/such/shell\\n' >unmarked; chmod +x unmarked");
  EXPECT_THAT(told(ocltst("-m ./unmarked").result()),
              ContainsRegex("^fail: cannot start .*interpreter is missing"));
}

}  // namespace
}  // namespace ocltst::testing
