#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Outlasting : public Sandbox {
 protected:
  void run(const std::vector<std::string>& deeds, std::string options = "") {
    for (const std::string& deed : deeds) options += " -t outlasting/Step/" + deed;
    last = ocltst("-m outlasting -j 1 " + options);
  }

  void run_on_odd_driver(const std::string& deed, const std::string& settings = "") {
    run({deed, "pass"}, "--wrap $TEST_LIB/libodd_driver.so" + settings);
    EXPECT_THAT(last.statuses(), ElementsAre("fail", "pass")) << last;
  }

  bool share_a_worker(const std::string& one, const std::string& other) const {
    return last.result("/" + one).at("measurements") == last.result("/" + other).at("measurements");
  }

  Outcome last;
};

TEST_F(Outlasting, ATidyFailureCostsNoWorker) {
  run({"wrong_code", "accepted", "pass"});
  EXPECT_THAT(last.statuses(), ElementsAre("fail", "fail", "pass")) << last;
  EXPECT_TRUE(share_a_worker("wrong_code", "pass"));
}

TEST_F(Outlasting, NorDoesWrongDataOnADeviceThatIsNoCpu) {
  run_on_odd_driver("wrong_value");
  EXPECT_TRUE(share_a_worker("wrong_value", "pass"));
}

TEST_F(Outlasting, AFailureThatMayHaveDoneHarmDoes) {
  for (const std::string deed : {"wrong_value", "accepted_command", "exhausted", "stuck"}) {
    run({deed, "pass"});
    EXPECT_THAT(last.statuses(), ElementsAre("fail", "pass")) << last;
    EXPECT_FALSE(share_a_worker(deed, "pass")) << deed;
  }
}

TEST_F(Outlasting, NotUnderAWrapperThatWatches) {
  run({"wrong_code", "pass"}, "--wrap trace");
  EXPECT_FALSE(share_a_worker("wrong_code", "pass"));
}

TEST_F(Outlasting, NotIfTheContextNoLongerWorks) {
  run_on_odd_driver("wrong_value", ":broken");
  EXPECT_FALSE(share_a_worker("wrong_value", "pass"));
}

TEST_F(Outlasting, AFreshWorkerJudgesWhatGoesBadlyAfterAFailure) {
  for (const std::string deed : {"fragile_crash", "fragile_stuck"}) {
    run({"wrong_code", deed});
    EXPECT_THAT(last.statuses(), ElementsAre("fail", "pass")) << last;
    EXPECT_THAT(last.result(deed).at("warnings").dump(), HasSubstr("a first try gave"));
  }
  run({"wrong_code", "crash", "pass"});
  EXPECT_THAT(last.statuses(), ElementsAre("fail", "crash", "pass")) << last;
}

TEST_F(Outlasting, AnotherModuleGetsAFreshWorker) {
  last = ocltst("-m outlasting -m unruly -j 1 -t '*/wrong_code' -t 'Calm[0]'");
  EXPECT_NE(last.result("/wrong_code").at("measurements").at(0), last.result("/n0").at("measurements").at(0));
}

TEST_F(Outlasting, TheContextOfTheDeviceCheckOrOfAnotherModuleServesOn) {
  run({}, "-t TakesOverTheContext");
  EXPECT_THAT(last.statuses(), ElementsAre("fail")) << last;
  run({"crash"}, "-t TakesOverTheContext");
  EXPECT_THAT(last.statuses(), ElementsAre("crash", "pass")) << last;
  last = ocltst("-j 1 -m memory -m outlasting -t 'ReadBuffer[0]' -t TakesOverTheContext");
  EXPECT_THAT(last.statuses(), ElementsAre("pass", "pass")) << last;
}

TEST_F(Outlasting, ASpareWaitsOnceAWorkerIsLost) {
  const auto workers_beside_a_hang = [&](const std::string& before) {
    return shell("rm -rf run pids; ocltst -m unruly -j 1 " + before +
                 " -t Orphan --out run >/dev/null & runner=$!\n"
                 "until [[ -s pids ]]; do sleep 0.02; done\n"
                 "pgrep -c -P $runner; kill $runner; wait")
        .out;
  };
  EXPECT_EQ(workers_beside_a_hang("-t 'Calm[0]'"), "1\n");
  EXPECT_EQ(workers_beside_a_hang("-t '*/crash-run'"), "2\n");
}

}  // namespace
}  // namespace ocltst::testing
