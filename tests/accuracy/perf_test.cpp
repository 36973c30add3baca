#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class PerfModule : public Sandbox {
 protected:
  Outcome quickly(const std::string& arguments) const {
    const std::string size = arguments.find("Bandwidth") == std::string::npos ? "" : "--param mebibytes=1 ";
    return ocltst("-m perf --param seconds=0 " + size + arguments);
  }

  const std::string kernel_tests =
      "-t perf/DeviceBandwidth/read-width4 -t perf/LaunchLatency/back_to_back -t "
      "perf/Throughput/uint-width16 ";
};

TEST_F(PerfModule, IsLeftOutOfTheDefaultRun) {
  EXPECT_THAT(shell("ocltst -l").out, AllOf(HasSubstr("\naccuracy/"), Not(HasSubstr("perf/"))));
}

TEST_F(PerfModule, GivesEachFigureWithItsUnitAndSpread) {
  const auto run = quickly(kernel_tests +
                           "-t perf/BuildTime/same_source -t perf/GlHandOver/release-64x64 "
                           "-t perf/TransferBandwidth/read-pinned");
  ASSERT_EQ(run.statuses(), std::vector<std::string>(6, "pass")) << run;
  std::vector<std::string> kinds;
  for (const auto& result : run.results()) {
    for (const auto& figure : result["measurements"]) {
      EXPECT_GT(figure.value("value", 0.0), 0) << result;
      EXPECT_GE(figure.value("spread", -1.0), 0) << result;
      kinds.push_back(figure.value("unit", "") + " " + figure.value("better", ""));
    }
  }
  EXPECT_THAT(kinds, ElementsAre("us lower", "us lower", "GB/s higher", "us lower", "us lower",
                                 "GIOPS higher", "GB/s higher"));
}

TEST_F(PerfModule, GivesNoFigureWhenOneLaunchOfManyIsLeftOut) {
  const auto run = quickly(kernel_tests + "--wrap fault:call=clEnqueueNDRangeKernel,nth=4,action=drop");
  ASSERT_EQ(run.results().size(), 3) << run;
  for (const auto& result : run.results()) {
    EXPECT_THAT(result.value("message", ""), HasSubstr("launches that ran"));
    EXPECT_FALSE(result.contains("measurements")) << result;
  }
}

TEST_F(PerfModule, FailsWhenTransfersAreLeftOut) {
  const auto run =
      quickly("-t perf/TransferBandwidth/write-pageable --wrap fault:call=clEnqueueWriteBuffer,action=drop");
  EXPECT_THAT(run.result().value("message", ""), HasSubstr("words that came back changed")) << run;
}

TEST_F(PerfModule, ShowsASlowerDriverToCompare) {
  const std::string round_trip = "-t perf/LaunchLatency/round_trip ";
  quickly(round_trip);
  shell("mv run before");
  const auto slow = quickly(round_trip + "--wrap fault:call=clEnqueueNDRangeKernel,action=delay,ms=200");
  EXPECT_GE(slow.result()["measurements"].at(0).value("value", 0.0), 200000) << slow;

  const auto compared = shell("ocltst compare before run");
  EXPECT_EQ(compared.exit_code, 1) << compared;
  EXPECT_THAT(compared.out, HasSubstr("latency"));
  EXPECT_EQ(shell("ocltst compare run before").exit_code, 0);
}

}  // namespace
}  // namespace ocltst::testing
