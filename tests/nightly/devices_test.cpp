#include <map>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Devices : public Sandbox {
 protected:
  static constexpr const char* own_vendors = "OCL_ICD_VENDORS=$PWD/vendors";

  Outcome unplug(const std::string& options) const {
    shell("mkdir vendors; cp /etc/OpenCL/vendors/pocl.icd vendors");
    return ocltst("-m moody -t Unplug -t Wrapup " + options, own_vendors);
  }
};

TEST_F(Devices, TwoIdenticalOnesRunSideBySideUnderTwoNames) {
  const auto run = ocltst("-m moody -t Mood --all-devices", "MOOD_a=fail POCL_DEVICES='pthread pthread'");
  std::map<std::string, std::vector<std::string>> statuses;
  for (const auto& result : run.results()) statuses[result.at("device")].push_back(result.at("status"));
  ASSERT_EQ(statuses.size(), 2U) << run;
  for (const auto& [device, own] : statuses) EXPECT_THAT(own, ElementsAre("fail", "pass", "pass"));
  EXPECT_THAT(run.out, AllOf(HasSubstr("-p 0 -g 0 --seed"), HasSubstr("-p 0 -g 1 --seed")));
}

TEST_F(Devices, EachKeepsItsOwnFiles) {
  const auto run =
      ocltst("-m moody -t 'Mood[0]' --all-devices", "MOOD_a=crash POCL_DEVICES='pthread pthread'");
  const auto results = run.results();
  ASSERT_EQ(results.size(), 2U) << run;
  EXPECT_NE(results[0].at("attachments"), results[1].at("attachments"));
}

TEST_F(Devices, OneThatStopsAnsweringIsStoppedReadyToResume) {
  const auto run = unplug("--recover false");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("crash"));
  EXPECT_THAT(run.err, AllOf(HasSubstr("stopped answering after moody/Unplug"),
                             HasSubstr("--recover exited with code 1"), HasSubstr("--resume")));
  const auto later = shell(std::string("mv pocl.icd vendors; ") + own_vendors + " ocltst --resume run");
  EXPECT_THAT(later.out, HasSubstr("1 passed, 1 failed")) << later;
}

TEST_F(Devices, TheRunGoesOnAfterARecovery) {
  const auto run = unplug("--recover 'mv pocl.icd vendors; echo reset $OCLTST_DEVICE_NUMBER'");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("crash", "pass"));
  EXPECT_THAT(run.out, HasSubstr("reset 0; it answers again"));
}

}  // namespace
}  // namespace ocltst::testing
