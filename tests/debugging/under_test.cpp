#include "toy.hpp"

namespace ocltst::testing {
namespace {

class Under : public ToySandbox {
 protected:
  Outcome under(const std::string& tool, const std::string& deed, const std::string& options = "") const {
    return on_toy(deed, "-t 'Work[0]' --under \"" + tool + "\" " + options);
  }

  const std::string gdb = "gdb -nx -batch -iex 'set debuginfod enabled off' -ex 'set breakpoint pending on' ";
};

TEST_F(Under, GdbHitsABreakpointInTheDriverAndCanRunAgain) {
  const auto run = under(gdb + "-ex 'break toy::work' -ex run -ex run -ex continue -ex run -ex continue", "");
  EXPECT_THAT(run.out, ContainsRegex("(Breakpoint 1, toy::work.*){3}"));
  EXPECT_THAT(run.statuses(), ElementsAre("pass")) << run;
}

TEST_F(Under, ACrashIsNoPassThoughGdbExitsWithZero) {
  const auto run = under(gdb + "-ex run --args", "crash");
  EXPECT_THAT(run.out, HasSubstr("received signal SIGSEGV"));
  EXPECT_EQ(run.result()["status"], "crash");
  EXPECT_THAT(run.result().value("message", ""), HasSubstr("in clUnloadPlatformCompiler"));
}

TEST_F(Under, ADriverThatCannotStartIsTriedAgainUnderTheTool) {
  const auto run = under(gdb + "-ex run", "start-crash");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.out, HasSubstr("received signal SIGSEGV"));
}

TEST_F(Under, ValgrindsExitFailsTheSubTestThatCausedIt) {
  const auto run = under("valgrind -q --error-exitcode=9", "overflow", "-t Unsupported");
  EXPECT_THAT(run.err, HasSubstr("Invalid write of size 1"));
  EXPECT_THAT(run.statuses(), ElementsAre("skip", "fail")) << run;
  EXPECT_EQ(run.result("n0")["message"], "'valgrind -q --error-exitcode=9' exited with code 9");
}

TEST_F(Under, AToolThatNeverStartsTheWorkerIsRefused) {
  for (const char* tool : {"absent-tool", "true", "gdb 'unclosed"}) {
    const auto run = under(tool, "");
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr("never started the worker"));
  }
}

TEST_F(Under, OnlyAGivenTimeoutApplies) {
  EXPECT_THAT(under("env", "hang", "--timeout 0.3").statuses(), ElementsAre("timeout"));
  EXPECT_THAT(on_toy("", "-t Sleepy --under env").statuses(), ElementsAre("pass"));
}

TEST_F(Under, TheToolReadsTheRunnersInput) {
  write("tool", "read -r line; echo \"got $line\"; exec \"$1\"");
  EXPECT_THAT(on_toy("", "-t 'Work[0]' --under 'sh tool' <<<typed").out, ContainsRegex("got typed\nPASS"));
}

}  // namespace
}  // namespace ocltst::testing
