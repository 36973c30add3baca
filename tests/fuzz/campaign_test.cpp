#include <algorithm>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using ::testing::UnorderedElementsAre;

class Fuzz : public Sandbox {
 protected:
  static std::string with_bugs(const std::string& bugs) {
    return " --wrap $TEST_LIB/libmiscompiler.so:" + bugs;
  }

  Outcome fuzz(const std::string& arguments, const std::string& prefix = "") const {
    return ocltst("fuzz -m toyfuzz --seed 1 -j 2 " + arguments, prefix);
  }

  std::vector<std::string> findings() const {
    std::vector<std::string> texts;
    for (const auto& file : std::filesystem::directory_iterator(folder / "run/findings"))
      texts.push_back(read(file));
    return texts;
  }

  static auto is_finding(const std::string& cause, const std::string& feature) {
    return AllOf(StartsWith("// Cause: " + cause + "\n"), HasSubstr("\n// Features: " + feature + "\n"),
                 HasSubstr("\n// Device: "), HasSubstr("\n// Checked: this file was run"),
                 HasSubstr("\n// Lines: 5\n"));
  }
};

TEST_F(Fuzz, FindsNothingInACorrectDriverAndLeavesOnlyAJournal) {
  const auto run = fuzz("--time 1", "POCL_CACHE_DIR=$PWD/cache");
  ASSERT_EQ(run.exit_code, 0) << run;
  EXPECT_EQ(run.result("/seed0")["status"], "pass");
  EXPECT_THAT(run.out,
              ContainsRegex("evaluating took [0-9.]+%.*\n[0-9]+ passed, 0 failed, 0 skipped[^\n]*\n$"));
  EXPECT_EQ(shell("find run cache -type f -size +0").out, "run/results.jsonl\n");
  EXPECT_EQ(shell("ocltst report run --format csv").exit_code, 0);
  EXPECT_THAT(shell("ocltst --resume run").err, HasSubstr("only a plain run"));
}

TEST_F(Fuzz, HandsOverWrongDataAsASmallFileThatOnlyTheBugFails) {
  const auto run = fuzz("--time 1" + with_bugs("wrong=rotate"));
  ASSERT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(findings(), ElementsAre(AllOf(is_finding("wrong data", "rotate"),
                                            ContainsRegex("// Symptom: [^\n]*expected [^\n]*got "))));
  EXPECT_EQ(shell("ocltst -m run/findings").exit_code, 0);
  EXPECT_EQ(shell("ocltst -m run/findings" + with_bugs("wrong=rotate")).exit_code, 1);

  const auto again = shell("eval \"$(sed -n 's|^// From: ||p' run/findings/*)\" --out again");
  EXPECT_EQ(again.exit_code, 1) << again;
  EXPECT_EQ(shell("cat again/files/*/*/*/reproducer.cl").out,
            shell("sed '1,/^.. From/d' run/findings/*").out);
}

TEST_F(Fuzz, KeepsEachKindOfFailureFromDriftingToAnother) {
  const auto run =
      fuzz("--time 1 --param without=mul_hi" + with_bugs("asserts=clz,refuses=popcount,wrong=rotate"));
  ASSERT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(findings(),
              ::testing::Contains(is_finding("crash: Assertion `size < N  !  ' failed.", "clz")).Times(1));
}

TEST_F(Fuzz, SteersPastACommonBugToTheOneThatItHides) {
  const auto run = fuzz("--time 20 --param without=mul_hi" + with_bugs("asserts=clz,refuses=popcount"));
  ASSERT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(findings(), UnorderedElementsAre(StartsWith("// Cause: crash: Assertion"),
                                               is_finding("build: cannot select N", "popcount")));
  EXPECT_THAT(run.statuses(), ::testing::Contains("pass"));
  EXPECT_EQ(shell("grep -c ^REDUCING <<'END'\n" + run.out + "END").out, "2\n");
}

TEST_F(Fuzz, ReducesAHang) {
  const auto run = fuzz("--time 0.1 --timeout 4 --param without=mul_hi,popcount" + with_bugs("hangs=clz"));
  ASSERT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(findings(), ElementsAre(is_finding("hang: every thread waits", "clz")));
}

TEST_F(Fuzz, ReportsOnlyWhatIsNew) {
  ASSERT_EQ(fuzz("--time 1" + with_bugs("wrong=rotate")).exit_code, 1);
  shell("mv run earlier");
  const auto same = fuzz("--time 1 --known earlier" + with_bugs("wrong=rotate"));
  EXPECT_EQ(same.exit_code, 0) << same;
  EXPECT_THAT(same.out, AllOf(HasSubstr("Failures with a cause in --known"), Not(HasSubstr("REDUCING"))));

  // Every case has what the earlier finding has, but that bug is mended.
  const auto other =
      fuzz("--time 1 --known earlier/findings --param without=mul_hi" + with_bugs("wrong=clz"));
  EXPECT_EQ(other.exit_code, 1) << other;
  EXPECT_THAT(findings(), ElementsAre(is_finding("wrong data", "clz")));
}

TEST_F(Fuzz, ReducesTheSeedsThatAPlainRunFails) {
  const std::string seeds = " --param first=70 --param count=3" + with_bugs("wrong=rotate");
  const auto plain = ocltst("-m toyfuzz" + seeds);
  ASSERT_EQ(plain.exit_code, 1) << plain;
  const auto run = fuzz(seeds);
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.out, HasSubstr("Toy: 3 cases judged"));
  for (const char* seed : {"/seed70", "/seed71", "/seed72"})
    EXPECT_EQ(run.result(seed)["status"], plain.result(seed)["status"]);
  EXPECT_THAT(findings(), ElementsAre(is_finding("wrong data", "rotate")));
}

TEST_F(Fuzz, KeepsWhatItHasWhenInterrupted) {
  const auto run =
      shell("ocltst fuzz -m toyfuzz --seed 1 --out run" + with_bugs("wrong=rotate") +
            " >out & while kill -0 $! && ! grep -qs REDUCING out; do sleep 0.05; done; kill $!; wait $!");
  EXPECT_EQ(run.exit_code, 143) << run;
  EXPECT_THAT(findings(), ElementsAre(StartsWith("// Cause: wrong data\n")));
  EXPECT_EQ(shell("ls run").out, "findings\nresults.jsonl\n");
}

TEST_F(Fuzz, CannotJudgeIfNoCaseGetsToTheDriver) {
  const auto run = fuzz("--wrap fault:call=clGetDeviceInfo,error=CL_OUT_OF_HOST_MEMORY,rate=1");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.err, HasSubstr("failed before its case was made"));
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_F(Fuzz, RefusesBadInputBeforeAnythingRuns) {
  shell("mkdir other && echo 'kernel void k() {}' >other/k.cl");
  const std::pair<const char*, const char*> cases[] = {
      {"--time soon", "--time takes a number of seconds"},
      {"--known absent", "--known: cannot read absent: No such file"},
      {"--known other/k.cl", "--known: cannot read other/k.cl: Not a directory"},
      {"--known other", "k.cl is no finding"},
      {"--param without=rotat", "'rotat' is unknown"},
      {"--param edits=1", "fuzz sets it"},
      {"--param first=x", "first"},
      {"--param count=0", "count"},
      {"-m other/k.cl", "no generator"}};
  for (const auto& [arguments, error] : cases) {
    const auto run = fuzz(arguments);
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr(error));
    EXPECT_FALSE(exists(folder / "run")) << arguments;
  }
}

TEST_F(Fuzz, ASeedIsAnOrdinarySubtest) {
  EXPECT_THAT(shell("ocltst -m toyfuzz -l --param first=70 --param count=1").out,
              StartsWith("toyfuzz/Toy/seed70 "));
  const auto run = ocltst("-m toyfuzz -t 0 --param edits=9");
  EXPECT_EQ(run.result()["message"], "these edits lead to no case");
}

}  // namespace
}  // namespace ocltst::testing
