#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using AmdFlags = Sandbox;

std::vector<std::string> ids_in(const Outcome& run) {
  std::vector<std::string> ids;
  for (const auto& result : run.results()) ids.push_back(result["id"]);
  return ids;
}

TEST_F(AmdFlags, RepeatGivesOneResultAfterTheOtherRounds) {
  const auto run = ocltst("-m legacy -t OCLQuery -n 4 -j 2");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass")) << run;
  EXPECT_EQ(run.lines_of_type("attempt").size(), 9);
}

TEST_F(AmdFlags, RepeatSharesAProcessAndStopsASubtestAtItsFirstFailure) {
  const auto run = ocltst("-m legacy -t OCLWearsOut -t 'OCLQuery[0]' -t 'OCLFailures[1]' -n 6");
  EXPECT_THAT(run.statuses(), ElementsAre("fail", "fail", "pass")) << run;
  EXPECT_EQ(run.result("OCLFailures/1")["notes"][0], "in round 1 of 6");
  EXPECT_EQ(run.result("OCLWearsOut/0")["notes"][0], "in round 4 of 6");
  EXPECT_THAT(run.result("OCLWearsOut/0").value("rerun", ""), HasSubstr("-n 6"));
  EXPECT_EQ(run.lines_of_type("attempt").size(), 3 + 5);
}

TEST_F(AmdFlags, RandomOrderIsAPermutationThatCanBeRepeated) {
  const std::string quick = "-m legacy -t OCLQuery -t OCLPerfFill -t OCLHelpers -t acme__OCLEmpty";
  const auto plain = ids_in(ocltst(quick));
  const auto seeded = ids_in(ocltst(quick + " -r --seed 2"));
  EXPECT_NE(seeded, plain);
  EXPECT_THAT(seeded, ::testing::UnorderedElementsAreArray(plain));

  const auto run = ocltst(quick + " -r");
  const std::string again = "--order-seed " + run.journal[0]["options"]["order_seed"].dump();
  EXPECT_THAT(run.out, HasSubstr(again));
  EXPECT_EQ(ids_in(ocltst(quick + " " + again)), ids_in(run));
}

TEST_F(AmdFlags, RerunTriesAFailureOnceMore) {
  const auto run = ocltst("-m legacy -t 'OCLFailures[1]' -R");
  EXPECT_EQ(run.lines_of_type("attempt").size(), 1);
  EXPECT_THAT(run.statuses(), ElementsAre("fail"));
}

TEST_F(AmdFlags, ThreadsRunASubtestAtOnceForOneResult) {
  const auto run = ocltst("-m legacy -t OCLMeetsTwoOthers -t OCLPerfFill -s 3");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass")) << run;
  EXPECT_EQ(run.result("OCLPerfFill/0")["measurements"].size(), 1);
  EXPECT_EQ(run.err, "ocltst: warning: -s: tests that need the device to themselves run in one thread\n");
}

TEST_F(AmdFlags, LogIsACopyOfTheConsole) {
  write("log.txt", "an earlier run");
  const auto run = ocltst("-m legacy -t 'OCLFailures[2]' -o log.txt");
  EXPECT_THAT(run.out, HasSubstr("100% of %s%n"));
  EXPECT_EQ(read("log.txt"), run.out);
  EXPECT_THAT(ocltst("-m legacy -o absent/log.txt").err, HasSubstr("-o: cannot write absent/log.txt"));
}

TEST_F(AmdFlags, LogOfARefusedCommandIsKept) {
  write("log.txt", "an earlier run");
  for (const std::string mistake : {"-t Absent", "-t OCLQuery -p absent", "-t OCLQuery --wrap absent"}) {
    EXPECT_EQ(ocltst("-m legacy -o log.txt " + mistake).exit_code, 2) << mistake;
    EXPECT_EQ(read("log.txt"), "an earlier run") << mistake;
  }
}

TEST_F(AmdFlags, LogNeverReplacesAJournalAndMustBeWritten) {
  const auto run = ocltst("-m legacy -t OCLPerfFill -o /dev/full");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("-o: cannot write /dev/full: No space left"));
  EXPECT_THAT(shell("ocltst -m legacy -t OCLQuery -o run/results.jsonl").err,
              HasSubstr("a journal is never"));
  EXPECT_EQ(read_journal("run"), run.journal);
}

TEST_F(AmdFlags, LogGoesIntoAPipeAndGrowsWithAResumedRun) {
  const auto piped =
      shell("mkfifo pipe; cat pipe >copy & timeout 60 ocltst -m legacy -t OCLPerfFill -o pipe; wait");
  EXPECT_THAT(piped.out, HasSubstr("2 passed"));
  EXPECT_EQ(read("copy"), piped.out);
  const auto first = ocltst("-m legacy -t OCLPerfFill -o log.txt");
  const auto resumed = shell("sed -i '3,$d' run/results.jsonl; ocltst --resume run");
  EXPECT_EQ(read("log.txt"), first.out + resumed.out);
}

TEST_F(AmdFlags, VerboseShowsWhatAPassPrintedAndNoInfoDropsTheDevice) {
  EXPECT_THAT(ocltst("-m legacy -t OCLHelpers -v 0").out,
              AllOf(StartsWith("Device:"), Not(HasSubstr("| drew"))));
  EXPECT_THAT(ocltst("-m legacy -t OCLHelpers -v 1 -i").out, AllOf(StartsWith("PASS"), HasSubstr("| drew")));
}

TEST_F(AmdFlags, FiguresLeavesOutAllElse) {
  EXPECT_THAT(ocltst("-m legacy -t OCLPerfFill -t OCLQuery -P").out,
              StartsWith("legacy/OCLPerfFill/0 2.5 GB/s  ( 256 bytes) i: 1 (GB/s)\n"
                         "legacy/OCLPerfFill/1 40 us/read  one read (us/read)\nResults: run\n5 passed"));
  EXPECT_THAT(ocltst("-m legacy -t OCLQuery -P").err, HasSubstr("-P: no sub-test gave a figure"));
  EXPECT_THAT(ocltst("-m legacy -t 'OCLFailures[1]' -P").out, StartsWith("FAIL  legacy/OCLFailures/1"));
}

TEST_F(AmdFlags, ServiceMessagesKeepTextAsText) {
  const auto run = ocltst("-m legacy -t 'OCLQuery[1]' -t 'OCLFailures[9]' -t acme__OCLEmpty -V -o log");
  EXPECT_EQ(shell(R"(grep -oP '##teamcity\[\K\w+' log | xargs)").out,
            "testSuiteStarted testStarted testFinished testStarted testStdOut testFailed testFinished "
            "testStarted testIgnored testFinished testSuiteFinished\n");
  EXPECT_THAT(
      run.out,
      HasSubstr("\n##teamcity[testFailed name='legacy.OCLFailures.9' "
                "message='|'|]|n##teamcity|[buildStop|]||n|0x001b|0x2028' details='severity: critical; "
                "cause: legacy-OCLFailures-wrong|nrerun: "));
  EXPECT_THAT(run.out, ContainsRegex("\n1 passed, 1 failed, 1 skipped[^\n]*\n$"));
  EXPECT_THAT(ocltst("-m legacy -t 'OCLQuery[1]' -J").out,
              HasSubstr("\n##jenkins[testSuiteStarted name='ocltst legacy']\n"));
}

TEST_F(AmdFlags, ThoseThatCannotApplySaySoOnce) {
  const auto run = ocltst("-m legacy -t OCLQuery -d -w -x 640 -y 480");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_EQ(run.err,
            "ocltst: warning: -d: no effect, since a test attaches its own pictures when it fails\n"
            "ocltst: warning: -w, -x, -y: no effect, since ocltst opens no window\n");
  EXPECT_EQ(shell("ocltst -m legacy -l -n 2 -V").err,
            "ocltst: warning: -n, -V: no effect, since -l runs nothing\n");
}

TEST_F(AmdFlags, BadValuesAreRefused) {
  for (const char* flags : {"-n 0", "-n x", "-s 0", "-s 257", "-v 100", "-V -J", "-p ms"})
    EXPECT_EQ(ocltst(std::string("-m legacy -t OCLQuery ") + flags).exit_code, 2) << flags;
}

TEST_F(AmdFlags, ShortPlatformNamesMeanVendors) {
  write("vendor.cpp", R"(
    #include <CL/cl_layer.h>
    #include <cstring>
    static cl_icd_dispatch table;
    static const cl_icd_dispatch* next;
    cl_int clGetLayerInfo(cl_layer_info, size_t, void* value, size_t*) {
      *static_cast<cl_uint*>(value) = CL_LAYER_API_VERSION_100;
      return 0;
    }
    cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* target, cl_uint* size, const cl_icd_dispatch** ours) {
      table = *(next = target);
      table.clGetPlatformInfo = [](cl_platform_id id, cl_platform_info name, size_t room, void* value, size_t* used) {
        if (name != CL_PLATFORM_VENDOR) return next->clGetPlatformInfo(id, name, room, value, used);
        std::strcpy(static_cast<char*>(value), "Microsoft");
        return 0;
      };
      *size = count;
      *ours = &table;
      return 0;
    })");
  ASSERT_EQ(shell("c++ -w -shared -fPIC vendor.cpp -o libvendor.so").exit_code, 0);
  const auto run = ocltst("-m legacy -t OCLQuery -p MS", "OPENCL_LAYERS=$PWD/libvendor.so");
  EXPECT_EQ(run.exit_code, 0) << run;
}

}  // namespace
}  // namespace ocltst::testing
