#include "program_sandbox.hpp"

namespace ocltst::testing {
namespace {

class Cts : public ProgramSandbox {
 protected:
  Cts() { shell("mkdir -p cts/api; cp $TEST_LIB/test_conventions cts/api"); }

  Outcome run_list(const std::string& rows, const std::string& options = "",
                   const std::string& prefix = "") const {
    write("cts/quick.csv", rows);
    return ocltst("-m cts/quick.csv " + options, prefix);
  }

  Outcome list(const std::string& rows) const {
    write("cts/quick.csv", rows);
    return shell("OCL_ICD_VENDORS=none ocltst -m cts/quick.csv -l");
  }
};

TEST_F(Cts, OnlyAReportedPassIsOne) {
  const auto run = ocltst("-m cts/api/test_conventions -j 2");
  const auto of = [&](const std::string& name) {
    return told(run.result("test_conventions/" + name + "/default"));
  };
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_EQ(of("device"), "pass: ");
  EXPECT_EQ(of("skips"), "skip: cl_khr_fp16 is not supported. Skipping.");
  EXPECT_EQ(of("fails_data"), "fail: sample 3 is 7, not 8");
  EXPECT_EQ(of("fails_in_log"), "fail: float4 FAILED");
  EXPECT_THAT(of("silent"), StartsWith("fail: the program exited with code 0 and gave no result"));
  EXPECT_THAT(of("other_result"), StartsWith("fail: the program exited with code 0 and gave no result"));
  EXPECT_THAT(of("exits_badly"),
              StartsWith("fail: the program exited with code 1 after it had reported a pass"));
  EXPECT_THAT(of("fails_and_dies"), AllOf(StartsWith("fail: "), HasSubstr("then: crashed with SIGABRT")));
}

TEST_F(Cts, AFailureGetsItsSeverityAndCauseFromTheCheck) {
  const auto run = run_list(
      "A,api/test_conventions fails_data fails_code fails_accepted\nB,api/test_conventions fails_code");
  EXPECT_EQ(run.result("A/fails_data").at("severity"), "critical");
  EXPECT_EQ(run.result("A/fails_accepted").at("severity"), "major");
  EXPECT_EQ(run.result("A/fails_code").at("severity"), "minor");
  EXPECT_EQ(run.result("A/fails_code").at("cause"), run.result("B/fails_code").at("cause"));
  EXPECT_NE(run.result("A/fails_code").at("cause"), run.result("A/fails_accepted").at("cause"));
}

TEST_F(Cts, AWrongCodeGetsAReproducerUnlessTheTestWentOn) {
  const auto reduced = [&](const std::string& test) {
    ocltst("-m cts/api/test_conventions --wrap fault:call=clCreateBuffer,nth=2,error=CL_INVALID_VALUE -t " +
           test);
    return shell("rm -rf bugs; ocltst reduce run --out bugs; cat bugs/findings/*.c");
  };
  EXPECT_THAT(reduced("refused").out,
              ContainsRegex("CL_INVALID_BUFFER_SIZE, [^\n]*clCreateBuffer.context1, CL_MEM_READ_ONLY, 0,"));
  EXPECT_THAT(reduced("refused_later").out, HasSubstr("the code that it checked is none that one call gave"));
}

TEST_F(Cts, RowsSelectTestsAndAreListedWithNoDriver) {
  const auto listed = list(
      "# A comment, with a comma\nErrors (max size),api/test_conventions -w fails_a* fails_code\n"
      "CL_DEVICE_TYPE_GPU, Skips,api/test_conventions skips\n");
  EXPECT_THAT(listed.out,
              ContainsRegex("^quick/Errors_max_size/fails_code .*\nquick/Errors_max_size/fails_accepted .*\n"
                            "quick/Errors_max_size/fails_and_dies .*\nquick/Skips/skips [^\n]*\n$"))
      << listed;
}

TEST_F(Cts, AListIsTheSameHoweverItWasSaved) {
  const auto clean =
      list("One,api/test_conventions skips\nCL_DEVICE_TYPE_CPU,Two,api/test_conventions device\n");
  ASSERT_EQ(clean.exit_code, 0) << clean;
  for (const char* saved :
       {"\xef\xbb\xbf One , api/test_conventions  skips \r\n\r\ncl_device_type_cpu, Two,api/test_conventions "
        "device",
        "One;api/test_conventions skips;\n;;\nCL_DEVICE_TYPE_CPU;Two;api/test_conventions device\n",
        "\"One\",\"api/test_conventions skips\",\"\"\n\"CL_DEVICE_TYPE_CPU\",\"Two\",\"api/test_conventions "
        "device\"\n",
        "One\tapi/test_conventions skips\nCL_DEVICE_TYPE_CPU\tTwo\tapi/test_conventions device\n"})
    EXPECT_EQ(list(saved).out, clean.out) << saved;
}

TEST_F(Cts, ABadListIsRefusedWithItsLine) {
  for (const auto& [rows, why] : {std::pair("\nno comma", "line 2: a row must be"),
                                  {"CL_DEVICE_TYPE_CPY,A,api/test_conventions", "CL_DEVICE_TYPE_CPU"},
                                  {"A,api/test_conventions 'open", "line 1: a ' is not closed"},
                                  {"A,api/test_conventions typo*", "no test that matches 'typo*'"},
                                  {"A,gl/test_gl", "gl/test_gl: No such file"},
                                  {"# nothing", "no rows"}}) {
    const auto listed = list(rows);
    EXPECT_EQ(listed.exit_code, 2) << rows;
    EXPECT_THAT(listed.err, HasSubstr(why));
  }
}

TEST_F(Cts, ArgumentsStayTextAndDoNotPickTheDevice) {
  const auto run = run_list(
      "A,api/test_conventions $(touch x) ;a,b 'c \"d' $HOME all id3 device\nB,api/test_conventions device "
      "1024",
      "--param program-args=-w");
  EXPECT_THAT(run.result("A/device").value("output", ""),
              HasSubstr("<$(touch><x)><;a,b><c \"d><$HOME><-w><device>\n"));
  EXPECT_THAT(run_list("B,api/test_conventions device 1024").result().value("output", ""),
              HasSubstr("<device><1024>\n"));
}

TEST_F(Cts, ARowThatCannotBeUsedFailsAndOneForAnotherDeviceSkips) {
  write_script("cts/stub", "exit 0");
  const auto run = run_list(
      "GL,gl/test_gl\nStub,stub\nCL_DEVICE_TYPE_GPU,Gpu,api/test_conventions device\n"
      "CL_DEVICE_TYPE_CPU,Cpu,api/test_conventions device\n");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(told(run.result("GL/default")),
              ContainsRegex("^fail: quick.csv, line 1: cannot start .*gl/test_gl"));
  EXPECT_THAT(told(run.result("Stub/default")), ContainsRegex("^fail: .*cannot list .*no test's name"));
  EXPECT_THAT(shell("ocltst -m cts/quick.csv -l").err,
              ContainsRegex("warning: quick.csv, line 1: .*line 2: "));
  EXPECT_EQ(told(run.result("Gpu/device")), "skip: the list has this row only for CL_DEVICE_TYPE_GPU");
  EXPECT_EQ(told(run.result("Cpu/device")), "pass: ");
}

TEST_F(Cts, GetsTheRunsDevice) {
  const auto run = run_list("A,api/test_conventions device", "--all-devices", many_devices);
  ASSERT_EQ(run.results().size(), 3U) << run;
  for (const auto& result : run.results())
    EXPECT_THAT(result.value("output", ""), HasSubstr("Name = " + result.value("device", "").substr(0, 7)));
}

TEST_F(Cts, EachTestHasItsProgramsFolderAndATemporaryOneThatGoesAway) {
  const auto run = run_list("A,api/test_conventions writes\nB,api/test_conventions writes fails_and_dies",
                            "-j 2", "mkdir tmp; TMPDIR=tmp");
  EXPECT_EQ(told(run.result("A/writes")), "pass: ");
  EXPECT_EQ(told(run.result("B/writes")), "pass: ");
  EXPECT_TRUE(is_empty(folder / "tmp"));
}

TEST_F(Cts, ItsExceptionsAreJudgedToo) {
  // Given its name, the real one skips that "conversion", and passes.
  write_script("cts/test_conversions", R"([ "$1" = --list ] && exec printf '\tconversions\n'
[ $# = 0 ] && result=fail || result=pass
echo "{\"results\": {\"conversions\": \"$result\"}}" >"$CL_CONFORMANCE_RESULTS_FILENAME")");
  write_script("cts/test_spir", R"(case $1 in
  --list) printf '\tapi\n\tbasic\n' ;;
  api) echo 'PASSED 1 of 1 test suites.' ;;
  basic) echo 'cl_khr_spir is not supported on this device. Skipping test.' ;;
esac)");
  EXPECT_THAT(ocltst("-m cts/test_conversions -m cts/test_spir").statuses(),
              ElementsAre("fail", "pass", "skip"));
}

TEST_F(Cts, AListIsResumedOnlyWithTheSamePrograms) {
  run_list("A,api/test_conventions fails_data skips");
  shell("sed -i '3,$d' run/results.jsonl");
  const auto changed = shell("echo >>cts/api/test_conventions; ocltst --resume run");
  EXPECT_EQ(changed.exit_code, 2) << changed;
  EXPECT_THAT(shell("cp $TEST_LIB/test_conventions cts/api; ocltst --resume run").out,
              HasSubstr("0 passed, 1 failed, 1 skipped"));
}

}  // namespace
}  // namespace ocltst::testing
