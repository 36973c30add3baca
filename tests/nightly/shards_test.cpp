#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

using Shards = Sandbox;

TEST_F(Shards, ThePartsAreEvenAndMakeUpTheWhole) {
  const auto run =
      shell(R"(for k in 1 2 3; do ocltst -m moody -t Many -l --shard $k/3 | tee -a parts | wc -l; done
                            diff <(sort parts) <(ocltst -m moody -t Many -l | sort))");
  EXPECT_EQ(run.out, "134\n133\n133\n");
}

TEST_F(Shards, AnEarlierRunsTimesBalanceThem) {
  ocltst("-m moody -t Grudge");
  const auto run = shell(R"(sed -i -E '/n4/s/"seconds":[^,]*/"seconds":1000/' run/results.jsonl
                            ocltst -m moody -t Grudge -l --shard 1/2 --shard-times run)");
  EXPECT_EQ(run.out, "moody/Grudge/n4 Grudge[4]\n") << run;
}

TEST_F(Shards, AnEmptyPartIsNoError) {
  const auto run = ocltst("-m moody -t Mood --shard 4/4");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.out, HasSubstr("Shard 4/4: 0 of 3 sub-tests"));
}

TEST_F(Shards, ABadOneIsRefused) {
  for (const std::string shard : {"0/2", "3/2", "1", "1/2x"})
    EXPECT_THAT(ocltst("-m moody --shard " + shard).err, HasSubstr("--shard takes K/N")) << shard;
}

class Merge : public Sandbox {
 protected:
  Merge() {
    shell("for k in 1 2 3; do MOOD_b=crash ocltst -m moody -t Mood -t Wrapup --shard $k/3 --out $k; done");
  }

  void expect_refusal(const std::string& shards, const std::string& why) const {
    const auto merged = ocltst("merge " + shards);
    EXPECT_EQ(merged.exit_code, 2) << merged;
    EXPECT_THAT(merged.err, HasSubstr(why));
    EXPECT_THAT(merged.journal, IsEmpty());
  }
};

TEST_F(Merge, JoinsResultsAndFiles) {
  const auto merged = ocltst("merge 3 1 2");
  EXPECT_EQ(merged.exit_code, 1) << merged;
  EXPECT_THAT(merged.out, HasSubstr("3 passed, 1 failed, 0 skipped"));
  EXPECT_THAT(merged.err, IsEmpty());
  EXPECT_THAT(read("run/" + merged.result("/b").at("attachments").at(0).get<std::string>()),
              HasSubstr("abort"));
}

TEST_F(Merge, KeepsWhatThereIsWhenShardsAreMissingOrUnfinished) {
  shell("sed -i '3,$d' 1/results.jsonl");
  const auto merged = ocltst("merge 1 3");
  EXPECT_EQ(merged.exit_code, 2) << merged;
  EXPECT_THAT(merged.err, AllOf(HasSubstr("shard 2/3 is missing"), HasSubstr("1 lacks 1 results")));
  EXPECT_THAT(merged.out, HasSubstr("2 passed, 0 failed, 0 skipped, 2 not run"));
  EXPECT_THAT(shell("ocltst --resume run").out, HasSubstr("4 passed, 0 failed"));
}

TEST_F(Merge, WarnsOfAShardWithOtherOptions) {
  shell("ocltst -m moody -t Mood -t Wrapup --shard 3/3 --seed 2 --out reseeded");
  EXPECT_THAT(ocltst("merge 1 2 reseeded").err, HasSubstr("reseeded ran with other options than 1"));
}

TEST_F(Merge, RefusesShardsThatDoNotBelongTogether) {
  shell(
      "ocltst -m moody -t Mood --shard 3/3 --out other; ocltst -m moody -t Mood -t Wrapup --shard 2/2 --out "
      "half");
  expect_refusal("1 2 2 3", "shard 2/3 is doubled");
  expect_refusal("1 2 other", "other is from a different selection");
  expect_refusal("1 half", "half is split in a different way");
  shell("ocltst -m moody -t Mood --out first; cp -r first second");
  expect_refusal("first second", "first and second are whole runs, not shards; use compare");
  expect_refusal("1 2 nowhere", "nowhere holds no run");
}

}  // namespace
}  // namespace ocltst::testing
