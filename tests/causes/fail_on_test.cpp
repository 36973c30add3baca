#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class FailOn : public Sandbox {
 protected:
  // A major failure, then a minor one.
  const std::string two = "-m graded -t 'Silent[2-3]' ";
};

TEST_F(FailOn, OnlyTheChosenSeveritiesGiveExitOne) {
  for (const auto& [choice, code] : {std::pair{"", 1},
                                     {"--fail-on critical", 0},
                                     {"--fail-on ' Critical, MINOR'", 1},
                                     {"--fail-on major --fail-on critical", 1},
                                     {"--fail-on critical --bisect", 0}})
    EXPECT_EQ(ocltst(two + choice).exit_code, code) << choice;
}

TEST_F(FailOn, AToleratedFailureIsShownAndIsNotRed) {
  const auto run = ocltst(two + "--fail-on critical --fail-fast --retries 1");
  EXPECT_THAT(run.statuses(), ElementsAre("fail", "fail"));
  EXPECT_EQ(run.result("/code")["verdict"], "tolerated");
  EXPECT_THAT(run.out, AllOf(HasSubstr("tolerated by --fail-on"), HasSubstr("got CL_INVALID_EVENT"),
                             HasSubstr("0 passed, 2 failed, 0 skipped, 2 tolerated, 0 unexpected")));
  EXPECT_THAT(shell("ocltst report run --format junit").out,
              HasSubstr(R"(failures="0" errors="0" skipped="2")"));
  EXPECT_THAT(shell("ocltst report run --format baseline").out, HasSubstr("graded/Silent/code,Fail"));
  EXPECT_EQ(shell("sed -i '3,$d' run/results.jsonl; ocltst --resume run").exit_code, 0);
}

TEST_F(FailOn, ItExcusesNoStaleBaseline) {
  write("baseline.txt", "graded/Stated/passes,Fail\ngraded/Stated/listed,Crash\n");
  const auto run = ocltst("-m graded -t 'Stated[1-2]' --baseline baseline.txt --fail-on critical");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_EQ(run.result("/passes")["verdict"], "unexpected_pass");
  EXPECT_EQ(run.result("/listed")["verdict"], "tolerated");
}

TEST_F(FailOn, ShardsMustAgree) {
  shell("ocltst " + two + "--shard 1/2 --fail-on critical --out a; ocltst " + two +
        "--shard 2/2 --fail-on CRITICAL --out b; ocltst " + two + "--shard 2/2 --out c");
  EXPECT_EQ(shell("ocltst merge a b --out ab").exit_code, 0);
  EXPECT_THAT(shell("ocltst merge a c --out ac").err, HasSubstr("another --fail-on"));
}

TEST_F(FailOn, AnotherWordIsRefused) {
  for (const char* choice : {"--fail-on critical,mayor", "--fail-on ,"}) {
    const auto run = ocltst(two + choice);
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(run.err, HasSubstr("--fail-on takes critical, major and minor, not '"));
  }
}

}  // namespace
}  // namespace ocltst::testing
