#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Expectations : public Sandbox {
 protected:
  Outcome run_with(const std::string& baseline, const std::string& moods, const std::string& options = "") {
    write("baseline.txt", baseline);
    return ocltst("-m moody -t Mood --baseline baseline.txt " + options, moods);
  }

  void expect_refusal(const std::string& option, const std::string& text, const std::string& why) {
    write("list.txt", text);
    const auto run = ocltst("-m moody -t Mood " + option + " list.txt");
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr(why));
  }
};

TEST_F(Expectations, AnExpectedFailureIsQuietAndKeepsItsStatus) {
  const auto run = run_with("moody/Mood/a,Fail\nmoody/Mood/b,Crash,1.5\n", "MOOD_a=fail MOOD_b=crash");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("fail", "crash", "pass"));
  EXPECT_THAT(run.out, AllOf(HasSubstr("1 passed, 2 failed, 0 skipped"), Not(HasSubstr("rerun:"))));
}

TEST_F(Expectations, ExpectedFailIsAFailureOrACrash) {
  const std::string baseline = "moody/Mood/a,ExpectedFail\nmoody/Mood/b,ExpectedFail\n";
  EXPECT_EQ(run_with(baseline, "MOOD_a=fail MOOD_b=crash").exit_code, 0);
  EXPECT_EQ(run_with(baseline, "MOOD_a=fail MOOD_b=pass").exit_code, 1);
}

TEST_F(Expectations, AnyChangeFromTheBaselineIsLoud) {
  for (const auto& [moods, id, verdict] : {std::array{"MOOD_a=crash", "/a", "other_failure"},
                                           {"MOOD_a=pass", "/a", "unexpected_pass"},
                                           {"MOOD_a=skip", "/a", "unexpected_skip"},
                                           {"MOOD_a=fail MOOD_b=fail", "/b", "plain"}}) {
    const auto run = run_with("moody/Mood/a,Fail\n", moods);
    EXPECT_EQ(run.exit_code, 1) << run;
    EXPECT_EQ(run.result(id).value("verdict", "plain"), verdict);
    EXPECT_THAT(run.out, HasSubstr("rerun:"));
  }
}

TEST_F(Expectations, ABaselineReadsAsPeopleSaveIt) {
  const auto run = run_with("\xef\xbb\xbf# why\r\n\r\n \"moody/Mood/a\" ; FAIL \r\nMOODY/MOOD/B\tfail",
                            "MOOD_a=fail MOOD_b=fail");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.err, IsEmpty());
}

TEST_F(Expectations, ABadLineIsNamed) {
  expect_refusal("--baseline", "\nmoody/Mood/a,Broken\n", "list.txt:2: 'Broken' is no status");
  expect_refusal("--baseline", "moody/Mood/a\n", "list.txt:1: 'moody/Mood/a' needs a status");
  expect_refusal("--baseline", "x,Fail\nx,Crash\n", "list.txt:2: x is already at list.txt:1");
  expect_refusal("--skips", "# why\nMood/(a\n", "list.txt:2: 'Mood/(a' is no regular expression");
}

TEST_F(Expectations, AnExpressionThatMatchesEverythingIsRefused) {
  for (const std::string line : {"moody/Mood/a|", "a||b", "(x)*", ".", "x|[a-z]+"}) {
    for (const char* option : {"--skips", "--flakes"})
      expect_refusal(option, "Wrapup\n" + line, "list.txt:2: '" + line + "' matches every sub-test");
  }
}

TEST_F(Expectations, SkipsMustLeaveSomethingOfTheWholeSelection) {
  expect_refusal("--skips", "Mood/[ab]\nMood/c\n",
                 "nothing to run:\n  list.txt:1: 'Mood/[ab]'\n  list.txt:2");
  write("skips.txt", "Mood/a\n");
  EXPECT_EQ(ocltst("-m moody -t Mood --shard 1/3 --skips skips.txt").exit_code, 0);
}

TEST_F(Expectations, AnEntryThatMatchesNothingIsReported) {
  write("flakes.txt", "Moot\n");
  const auto run = run_with("moody/Mood/z,Fail\nmoody/Wrapup/default,Pass\n", "", "--flakes flakes.txt");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.err, AllOf(HasSubstr("baseline.txt:1: 'moody/Mood/z,Fail' matches no sub-test"),
                             HasSubstr("flakes.txt:1: 'Moot' matches no sub-test")));
}

TEST_F(Expectations, ListedFlakesAndSkipsAreNeverUnexpected) {
  write("flakes.txt", "Mood/a$\n");
  write("skips.txt", "mood/B\n");
  const auto run =
      run_with("", "MOOD_a=fail MOOD_b=crash", "--flakes flakes.txt --skips skips.txt --fail-on-skip");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.statuses(), ::testing::UnorderedElementsAre("fail", "skip", "pass"));
  EXPECT_THAT(run.result("/b").value("message", ""), HasSubstr("skips.txt:1"));
}

TEST_F(Expectations, FailOnSkipSparesOnlyAnExpectedSkip) {
  EXPECT_EQ(run_with("", "MOOD_a=skip", "--fail-on-skip").exit_code, 1);
  EXPECT_EQ(run_with("moody/Mood/a,Skip\n", "MOOD_a=skip", "--fail-on-skip").exit_code, 0);
}

using Retries = Sandbox;

TEST_F(Retries, AFailureThatThenPassesIsAFlakeWithEveryAttemptKept) {
  const auto run = ocltst("-m moody -t ThirdTimeLucky --retries 5");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_EQ(run.lines_of_type("attempt").size(), 2U);
  EXPECT_EQ(run.result().value("verdict", ""), "flake");
}

TEST_F(Retries, ASkipDoesNotClearAFailure) {
  const auto run = ocltst("-m moody -t 'Mood[0]' --retries 1", "MOOD_a=fail-then-skip");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("fail"));
}

TEST_F(Retries, AFailureThatStaysIsUnexpected) {
  const auto run = ocltst("-m moody -t ThirdTimeLucky --retries 1");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_EQ(read("tries"), "xx");
  EXPECT_EQ(run.result().value("status", ""), "fail");
}

TEST_F(Retries, AFailureThatNeedsEarlierSubtestsComesWithTheirSequence) {
  const auto run = ocltst("-m moody -t Grudge --retries 1");
  EXPECT_THAT(run.out, AllOf(HasSubstr("fails only after these in the same worker"),
                             HasSubstr("warning:   moody/Grudge/n2")));
  const auto again = shell(run.result("n5").value("rerun", ""));
  EXPECT_EQ(again.exit_code, 1) << again;
  EXPECT_THAT(again.out, HasSubstr("FAIL  moody/Grudge/n5"));
}

}  // namespace
}  // namespace ocltst::testing
