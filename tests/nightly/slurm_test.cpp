#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Submit : public Sandbox {
 protected:
  Outcome on_slurm(const std::string& commands, const std::string& run_folder = "run") const {
    auto outcome = shell("source \"$SOURCE/tests/nightly/one_node_slurm.sh\"\n" + commands);
    outcome.journal = read_journal(run_folder);
    return outcome;
  }

  // Leaves submit, as $submit, with the second of its two tasks at the gate.
  static std::string start_and_wait() {
    return "command=(ocltst submit --shards 2 -m moody -t Mood -t Tollgate -t Wrapup --out run)\n"
           "set -m; \"${command[@]}\" & submit=$!; set +m\n"
           "await test -e waiting; await test -s run/job-id; rm waiting\n";
  }
};

TEST_F(Submit, RunsTheShardsWithSlurmsOptionsAndMergesThem) {
  const std::string out = "a %j $(touch owned) 'run'";
  const auto run = on_slurm(R"sh(
      MOOD_b=fail ocltst submit --shards 3 --partition night --time 7 --sbatch=--comment=hi -m moody -t Mood \
        --param $'k=`touch owned`\n#SBATCH --hold' --out "a %j \$(touch owned) 'run'"
      echo "exit $?"; squeue -h -t all -o '%P %l %k')sh",
                            out);
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "fail", "pass")) << run;
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("3 of 3 shards have ended; 3 results"), HasSubstr("exit 1\nnight 7:00 hi")));
  EXPECT_EQ(run.journal.at(0).at("options").at("params").at("k"), "`touch owned`\n#SBATCH --hold");
  EXPECT_THAT(read(out + "/shard-2.log"), HasSubstr("FAIL  moody/Mood/b"));
  EXPECT_FALSE(exists(folder / "owned"));
}

TEST_F(Submit, ARequeuedOrCancelledTaskResumes) {
  const auto run = on_slurm(start_and_wait() + R"sh(
      task=$(<run/job-id)_2
      scontrol requeue "$task"
      has_resumed() { (($(grep -c '^{"type":"resume"' run/shard-2/results.jsonl) == $1)); }
      await has_resumed 1; await test -e waiting; scancel "$task"
      await has_resumed 2
      touch go; wait $submit)sh");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass", "pass", "pass"));
  EXPECT_EQ(run.lines_of_type("resume").size(), 2U);
}

TEST_F(Submit, CtrlCCancelsTheJobAndTheSameCommandFinishesIt) {
  const auto run = on_slurm(start_and_wait() + R"sh(
      kill -INT $submit; wait $submit; echo "exit $?"
      await bash -c '! squeue -h | grep .'
      "${command[@]}" --seed 2; touch go; "${command[@]}")sh");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.out, AllOf(HasSubstr("exit 130"), HasSubstr("5 passed, 0 failed")));
  EXPECT_THAT(run.err, AllOf(HasSubstr("to finish the run: ocltst submit"), HasSubstr("with other options")));
}

TEST_F(Submit, FollowsItsJobWhateverTheUsersFiltersAndAfterAForgottenOne) {
  const auto run = on_slurm(R"sh(
      command=(ocltst submit --shards 1 -m moody -t Mood --out run --resubmit 0)
      "${command[@]}" --partition noon; printf 4242 >run/job-id
      SQUEUE_PARTITION=night SQUEUE_NAMES=other "${command[@]}")sh");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass"));
  EXPECT_THAT(run.err, Not(HasSubstr("asking again")));
}

// Several clusters need an accounting database, so scripts stand in for Slurm.
TEST_F(Submit, AsksTheClusterThatTookTheJob) {
  write("sbatch", "#!/bin/sh\necho '7;far'\n");
  write("squeue", "#!/bin/sh\necho \"$@\" >asked\n");
  shell("chmod +x sbatch squeue; PATH=$PWD:$PATH ocltst submit --shards 1 -m moody --resubmit 0 --out run");
  EXPECT_THAT(read("asked"), AllOf(HasSubstr("--clusters=far "), HasSubstr("--jobs=7\n")));
}

TEST_F(Submit, DoesNotPrintTheRecoveryCommand) {
  write("sbatch", "#!/bin/sh\necho 7\n");
  write("squeue", "#!/bin/sh\n");
  const auto run = shell(R"(chmod +x sbatch squeue
      PATH=$PWD:$PATH ocltst submit --shards 1 -m moody --resubmit 0 --recover 'reset hunter2' --out run)");
  EXPECT_THAT(run.out + run.err, AllOf(HasSubstr("to finish the run"), Not(HasSubstr("hunter2"))));
}

TEST_F(Submit, AMistakeIsFoundBeforeOrBySlurm) {
  const auto run = on_slurm(R"(ocltst submit --shards 2 -m moody -t Moot; echo $?
                               ocltst submit --shards 2 -m moody --partition noon; echo $?
                               ocltst submit --shards 2 -m moody --gres fpga; echo $?)");
  EXPECT_EQ(run.out, "2\n2\n2\n") << run;
  EXPECT_THAT(run.err,
              AllOf(HasSubstr("Moot"), HasSubstr("invalid partition"), HasSubstr("generic resource")));
}

}  // namespace
}  // namespace ocltst::testing
