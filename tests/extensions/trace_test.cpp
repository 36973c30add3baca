#include "extensions.hpp"

namespace ocltst::testing {

using TracedExtension = EachExtension;
using TraceOfExtensions = Modern;

TEST_P(TracedExtension, IsSeenWholeAndEveryCommandIsTimed) {
  const auto run = with_layer("ocltst exec --wrap trace --out run -- " + program() + " && ocltst trace run");
  ASSERT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.err, Not(HasSubstr("unseen")));
  const auto counts = shell(
      "ocltst trace run | grep -c ' clEnqueue[A-Za-z]*('; ocltst trace run | grep -c 'on queue#.* and ran '");
  EXPECT_EQ(counts.out.substr(0, counts.out.size() / 2), counts.out.substr(counts.out.size() / 2)) << run;
  EXPECT_THAT(counts.out, Not(StartsWith("0")));
}
OCLTST_FOR_EACH_EXTENSION(TracedExtension);

TEST_F(TraceOfExtensions, ShowsWhatStructsPointTo) {
  const auto run =
      with_layer("ocltst exec --wrap trace --out run -- modern_program mutable_dispatch && ocltst trace run");
  EXPECT_THAT(run.out, AllOf(HasSubstr("command=mutable_command#1, num_args=2"),
                             HasSubstr("arg_index=0, arg_size=8, arg_value=buffer#2"),
                             HasSubstr("global_work_size=[32]")));
}

TEST_F(TraceOfExtensions, TakesTheRowOfTheDriversVersion) {
  const std::string command =
      "ocltst exec --wrap trace --out $OUT -- modern_program command_buffer && ocltst trace $OUT";
  EXPECT_THAT(shell("OUT=earlier; " + command).out,
              HasSubstr("command_queue=NULL, buffer=buffer#2, pattern="));
  EXPECT_THAT(with_layer("OUT=today; " + command).out,
              HasSubstr("command_queue=NULL, properties=NULL, buffer=buffer#2"));
}

TEST_F(TraceOfExtensions, TimesKernelsWhateverTheOrderOfWrappers) {
  for (const std::string wrappers : {"--wrap trace --wrap check", "--wrap check --wrap trace"}) {
    const auto run = with_layer("rm -rf run; ocltst exec " + wrappers +
                                " --out run -- modern_program device_usm && ocltst trace run");
    EXPECT_EQ(run.exit_code, 0) << run;
    EXPECT_THAT(run.out, ContainsRegex("on queue#1: scale waited .* and ran")) << wrappers;
  }
}

TEST_F(TraceOfExtensions, AWrapperBeneathSeesNoAddedEvent) {
  const auto run = with_layer(
      "ocltst exec --wrap trace --wrap capture --out run -- modern_program device_usm && ocltst trace "
      "run/capture.trace");
  EXPECT_THAT(run.out, AllOf(HasSubstr("clEnqueueMemcpyINTEL"), Not(HasSubstr("event#")))) << run;
}

}  // namespace ocltst::testing
