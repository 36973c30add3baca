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

}  // namespace
}  // namespace ocltst::testing
