#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Compare : public Sandbox {
 protected:
  Outcome moods(const std::string& before, const std::string& after, const std::string& options = "") const {
    return shell("rm -rf a b; " + before + " ocltst -m moody -t Mood --out a >/dev/null; " + after +
                 " ocltst -m moody -t Mood --out b " + options + " >/dev/null; ocltst compare a b");
  }

  Outcome passes_with(const std::string& before, const std::string& after) const {
    const std::string start =
        "{\"type\":\"run\",\"version\":1}\n"
        R"({"type":"result","id":"m/T/x","status":"pass",)";
    write("a/results.jsonl", start + before + "}\n");
    write("b/results.jsonl", start + after + "}\n");
    return shell("ocltst compare a b");
  }

  static std::string bandwidth(int value, int spread) {
    return R"("measurements":[{"name":"read","unit":"GB/s","better":"higher","value":)" +
           std::to_string(value) + R"(,"spread":)" + std::to_string(spread) + "}]";
  }
};

TEST_F(Compare, EachKindOfRegressionGivesOne) {
  for (const auto& [changed, shown] :
       {std::pair{moods("", "MOOD_a=fail"), "New failures (1)\n  moody/Mood/a: pass -> fail"},
        {moods("MOOD_a=fail", "MOOD_a=crash"), "of another kind (1)\n  moody/Mood/a: fail -> crash"},
        {moods("", "MOOD_b=skip"), "became skips (1)\n  moody/Mood/b: pass -> skip: not in the mood"},
        {moods("", "", "-a 2"), "Missing (1)\n  moody/Mood/c\n"}}) {
    EXPECT_EQ(changed.exit_code, 1) << changed;
    EXPECT_THAT(changed.out, HasSubstr(shown));
  }
}

TEST_F(Compare, AnUnfinishedRunCannotBeJudged) {
  moods("", "");
  shell("sed -i '3,$d' a/results.jsonl");
  for (const std::string runs : {"a b", "b a", "a a"}) {
    const auto refused = shell("ocltst compare " + runs);
    EXPECT_EQ(refused.exit_code, 2) << refused;
    EXPECT_THAT(refused.err, HasSubstr("a is unfinished: 2 sub-tests have no result"));
  }
}

TEST_F(Compare, AFixOrTheSameFailureIsNoRegression) {
  const auto changed = moods("MOOD_a=fail MOOD_b=fail", "MOOD_b=fail");
  EXPECT_EQ(changed.exit_code, 0) << changed;
  EXPECT_THAT(changed.out, AllOf(HasSubstr("Fixes (1)\n  moody/Mood/a"), Not(HasSubstr("Mood/b"))));
}

TEST_F(Compare, AMeasurementIsWorseOnlyBeyondTheNoise) {
  EXPECT_EQ(passes_with(bandwidth(100, 1), bandwidth(80, 1)).exit_code, 1);
  EXPECT_EQ(passes_with(bandwidth(100, 1), bandwidth(80, 10)).exit_code, 0);
  EXPECT_EQ(passes_with(bandwidth(100, 0), bandwidth(98, 0)).exit_code, 0);
  EXPECT_THAT(passes_with(bandwidth(80, 1), bandwidth(100, 1)).out, HasSubstr("that are better (1)"));
}

TEST_F(Compare, ALongerLatencyIsWorse) {
  const std::string latency = R"("measurements":[{"name":"launch","unit":"us","better":"lower","value":)";
  EXPECT_EQ(passes_with(latency + "10}]", latency + "20}]").exit_code, 1);
  EXPECT_EQ(passes_with(latency + "20}]", latency + "10}]").exit_code, 0);
}

TEST_F(Compare, ANewCrashOutsideAnySubtestIsARegression) {
  const auto changed = passes_with(R"("seconds":1)", R"("seconds":1}
{"type":"problem","message":"crashed at shut-down")");
  EXPECT_EQ(changed.exit_code, 1) << changed;
  EXPECT_THAT(changed.out, HasSubstr("New failures (1)\n  crashed at shut-down"));
}

TEST_F(Compare, ASubtestThatTakesMuchLongerIsShown) {
  EXPECT_THAT(passes_with(R"("seconds":1)", R"("seconds":5)").out, HasSubstr("m/T/x: 1.000 -> 5.000 s"));
  EXPECT_THAT(passes_with(R"("seconds":0.01)", R"("seconds":0.05)").out, Not(HasSubstr("m/T/x")));
}

}  // namespace
}  // namespace ocltst::testing
