#include "toy.hpp"

namespace ocltst::testing {
namespace {

class Stacks : public ToySandbox {
 protected:
  // Those of a sub-test whose message must hold `cause`.
  std::string stacks_after(const std::string& deed, const std::string& cause,
                           const std::string& options = "") const {
    const auto result = on_toy(deed, "-t 'Work[0]' " + options).result();
    EXPECT_THAT(result.value("message", ""), HasSubstr(cause + " in clUnloadPlatformCompiler"));
    const auto stacks = read("run/" + result.at("attachments").at(0).get<std::string>());
    EXPECT_EQ(result.at("death").at("stacks"), stacks);
    return stacks;
  }
};

TEST_F(Stacks, ACrashStartsAtTheFaultWithLinesAndInlinedFunctions) {
  EXPECT_THAT(on_toy("crash").out,
              ContainsRegex("crashed\\)\n +#0  ring_doorbell at [^ ]*toy.cpp:[0-9]+ \\(inlined\\)\n"
                            " +#0  toy::submit\\(\\) at [^\n]*libtoy.so\\+0x.*Work::run"));
}

TEST_F(Stacks, ACrashOnTheDriversThreadShowsThatFirstAndThenTheOthers) {
  EXPECT_THAT(stacks_after("thread-crash", "SIGSEGV"),
              ContainsRegex("crashed.*toy::submit.*\n\nThread .*toy::on_own_thread"));
}

TEST_F(Stacks, AHangShowsTheCallerFirstAndThenTheOthers) {
  EXPECT_THAT(stacks_after("hang", "after 1 s", "--timeout 1"),
              ContainsRegex("toy::on_own_thread.*\n\nThread .*toy::wait_for_fence"));
}

TEST_F(Stacks, SurviveAnAbortAFullStackAndACallOfNull) {
  EXPECT_THAT(stacks_after("abort", "SIGABRT"), HasSubstr("toy::work"));
  EXPECT_THAT(stacks_after("recursion", "SIGSEGV"), ContainsRegex("toy::recurse.*and deeper"));
#ifdef __x86_64__
  EXPECT_THAT(stacks_after("null-call", "SIGSEGV"), HasSubstr("#0  toy::work"));
#endif
}

TEST_F(Stacks, ADriversOwnHandlerWorksAsItWouldAlone) {
  EXPECT_THAT(on_toy("paging").statuses(), ElementsAre("pass"));
  EXPECT_THAT(stacks_after("foreign-fault", "SIGSEGV"), HasSubstr("#0  toy::submit"));
}

TEST_F(Stacks, ACrashAtStartUpHasThemToo) {
  EXPECT_THAT(on_toy("start-crash").err, HasSubstr("toy::list_platforms"));
}

TEST_F(Stacks, ReachThroughPoclsHandlers) {
  const auto result =
      ocltst("-m debuggee -t NeedsMacro --wrap fault:call=clGetProgramBuildInfo,action=crash").result();
  EXPECT_THAT(result.at("death").value("stacks", ""), ContainsRegex("crashed.*NeedsMacro::run.*libpocl"));
}

}  // namespace
}  // namespace ocltst::testing
