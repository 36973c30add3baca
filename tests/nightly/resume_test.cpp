#include <set>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Resume : public Sandbox {
 protected:
  Outcome resume(const std::string& options = "") const {
    auto run = shell("ocltst --resume run " + options);
    run.journal = read_journal("run");
    return run;
  }

  // Runs `meanwhile` when the runner, $runner, has come to the gate, and prints its exit code.
  Outcome at_gate(const std::string& meanwhile, const std::string& options = "") const {
    return shell("set -m; trap '' XFSZ\nocltst -m moody -t Mood -t Tollgate -t Wrapup --out run " + options +
                 " >/dev/null & runner=$!\n"
                 "until [[ -e waiting && $(wc -l <run/results.jsonl) == 4 ]]; do sleep 0.02; done\n" +
                 meanwhile + "\nwait $runner; echo $?; touch go");
  }

  static void expect_one_result_each(const Outcome& run, size_t count) {
    std::set<std::string> ids;
    for (const auto& result : run.results()) ids.insert(result.at("id"));
    EXPECT_EQ(ids.size(), count) << run;
    EXPECT_EQ(run.results().size(), count);
  }
};

TEST_F(Resume, FinishesAnInterruptedRunWithItsOwnOptions) {
  write("baseline.txt", "moody/Wrapup/default,Fail\n");
  EXPECT_EQ(at_gate("kill -INT $runner", "--baseline baseline.txt").out, "130\n");
  const auto run = shell("rm baseline.txt; cd /; ocltst --resume \"$SANDBOX/run\"");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.out, AllOf(HasSubstr("3 done, 2 to go"), HasSubstr("the baseline says fail"),
                             HasSubstr("5 passed, 0 failed")));
  expect_one_result_each(resume(), 5);
}

TEST_F(Resume, SurvivesBeingKilledAtRandomMoments) {
  // Each runner dies once the journal has grown by a random number of lines, or else as it starts.
  const auto kills = shell(R"(RANDOM=1
    lines() { cat run/results.jsonl 2>/dev/null | wc -l; }
    command=(-m moody -t Many -j 2 --out run) goal=1
    for _ in {1..15}; do
      ocltst "${command[@]}" >/dev/null & runner=$!
      while (($(lines) < goal)) && kill -0 $runner; do :; done
      sleep 0.00$((RANDOM % 10))
      kill -9 $runner; wait $runner; echo $?
      command=(--resume run) goal=$(($(lines) + RANDOM % 4 * 8))
    done)");
  EXPECT_THAT(kills.out, AllOf(HasSubstr("137\n137\n137\n"), Not(HasSubstr("2\n")))) << kills;
  expect_one_result_each(resume(), 400);
}

TEST_F(Resume, DropsACutLastLine) {
  ocltst("-m moody -t Mood");
  shell("sed -i '$d' run/results.jsonl; truncate -s -9 run/results.jsonl");
  const auto run = resume();
  EXPECT_THAT(run.out, HasSubstr("2 done, 1 to go"));
  expect_one_result_each(run, 3);
}

TEST_F(Resume, WhatRanWhenTheRunnerWasKilledIsTriedAgain) {
  at_gate("kill -9 $runner");
  shell(R"(rm go; for _ in 1 2 3; do
             rm waiting; ocltst --resume run & runner=$!
             until [[ -e waiting ]] || ! kill -0 $runner; do sleep 0.02; done
             kill -9 $runner; wait
           done; touch go)");
  const auto run = resume();
  EXPECT_EQ(run.exit_code, 0) << run;
  expect_one_result_each(run, 5);
}

TEST_F(Resume, ASubtestThatRanAtTwoRebootsIsACrash) {
  shell(R"(ocltst -m moody -t Mood -t Takedown -t Wrapup --out run & echo $! >runner; wait; rm runner
           for boot in one two; do
             ocltst --resume run & echo $! >runner; wait; rm runner
             sed -i "s/$(</proc/sys/kernel/random/boot_id)/$boot/" run/results.jsonl
           done)");
  const auto run = resume();
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_EQ(read("deaths"), "xxx");
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass", "crash", "pass"));
}

TEST_F(Resume, RefusesARebuiltDriverOrModule) {
  // With no build id, only its bytes tell one build of the driver from the next.
  shell(R"(mkdir built; objcopy -R .note.gnu.build-id $TEST_LIB/libtoy.so built/libtoy.so
           cp $TEST_LIB/libmoody.so .
           ocltst -m ./libmoody.so -t Mood --driver built/libtoy.so --out run; sed -i '3,$d' run/results.jsonl)");
  for (const auto& [file, why] : {std::pair<std::string, const char*>{"built/libtoy.so", "another driver"},
                                  {"libmoody.so", "another build of the module moody"}}) {
    shell("echo >>" + file);
    const auto refused = resume();
    EXPECT_EQ(refused.exit_code, 2) << refused;
    EXPECT_THAT(refused.err, HasSubstr(why));
    EXPECT_EQ(refused.results().size(), 1U);
    shell("truncate -s -1 " + file);
  }
  EXPECT_THAT(resume().statuses(), ElementsAre("pass", "pass", "pass"));
}

TEST_F(Resume, RefusesAChangedFolderOfKernelTests) {
  shell("mkdir k; cp $SOURCE/tests/kerneltests/verdicts/pass-nan.cl k; ocltst -m ./k --out k/run");
  EXPECT_EQ(shell("ocltst --resume k/run").exit_code, 0);
  EXPECT_THAT(shell("echo >>k/pass-nan.cl; ocltst --resume k/run").err,
              HasSubstr("another build of the module k"));
}

TEST_F(Resume, AFullDiskLeavesAJournalThatResumes) {
  const auto full =
      at_gate("prlimit --pid $runner --fsize=$(($(stat -c %s run/results.jsonl) + 20)); touch go");
  EXPECT_EQ(full.out, "2\n") << full;
  EXPECT_THAT(full.err, ContainsRegex("cannot write .*results.jsonl"));
  expect_one_result_each(resume(), 5);
}

TEST_F(Resume, TwoRunnersCannotWriteToOneFolder) {
  const auto both = at_gate("ocltst --resume run; echo $?; ocltst -m moody --out run; echo $?; touch go");
  EXPECT_EQ(both.out, "2\n2\n0\n") << both;
  EXPECT_THAT(both.err, HasSubstr("another ocltst is writing to"));
}

TEST_F(Resume, RefusesWhatItCannotHonour) {
  ocltst("-m moody -t Mood");
  EXPECT_THAT(resume("--seed 2").err, HasSubstr("takes no --seed"));
  shell("sed -i '1s/\"Mood\"/\"Wrapup\"/g' run/results.jsonl");
  EXPECT_THAT(resume().err, HasSubstr("no longer select the same sub-tests"));
  shell("sed -i '1s/\"version\":1,/\"version\":2,/' run/results.jsonl");
  const auto newer = resume();
  EXPECT_EQ(newer.exit_code, 2);
  EXPECT_THAT(newer.err, HasSubstr("the journal is of version 2"));
}

}  // namespace
}  // namespace ocltst::testing
