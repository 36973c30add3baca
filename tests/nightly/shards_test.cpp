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

TEST_F(Merge, RefusesAShardThatRanOtherwise) {
  shell(R"(third() { ocltst -t Mood -t Wrapup --shard 3/3 "$@"; }
           third -m moody --seed 2 --out reseeded
           third -m moody --driver $TEST_LIB/libtoy.so --out toy
           POCL_DEVICES=basic third -m moody --out basic
           cp $TEST_LIB/libmoody.so .; echo >>libmoody.so; third -m ./libmoody.so --out rebuilt
           cp -r 3 patched; sed -i '1s/"driver_build_id":"/&0/' patched/results.jsonl)");
  expect_refusal("1 2 reseeded", "reseeded ran with another --seed than 1");
  expect_refusal("1 2 toy", "toy ran with another driver");
  expect_refusal("1 2 patched", "patched ran with another driver");
  expect_refusal("1 2 basic", "basic ran with another kind of device");
  expect_refusal("1 2 rebuilt", "rebuilt ran with another build of the module moody");
}

TEST_F(Merge, TakesATwinOnAnotherMachineForTheSameDevice) {
  shell(
      R"(POCL_DEVICES='pthread pthread' ocltst -m libmoody.so -t Mood -t Wrapup --shard 3/3 -g 1 -j 2 --out far
           sed -i '1s/"host":"/&far/' far/results.jsonl)");
  const auto merged = ocltst("merge 1 2 far");
  EXPECT_EQ(merged.exit_code, 1) << merged;
  EXPECT_THAT(merged.err, IsEmpty());
  EXPECT_EQ(merged.result("/c").at("device"), merged.result("/a").at("device"));
}

TEST_F(Shards, AMergeOrAComparisonLacksWhatTheRunCouldNotList) {
  const auto run = shell(R"(echo '__attribute__((constructor)) void f(void) { __builtin_trap(); }' |
                              cc -shared -x c - -o libbad.so
                            ocltst -m moody -m ./libbad.so -t Mood --out a >&2; echo $?
                            sed 's/,"unlisted":true//' -i a/results.jsonl
                            ocltst merge a --out b >&2; echo $?; ocltst compare a a >&2; echo $?)");
  EXPECT_EQ(run.out, "2\n2\n2\n") << run;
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
