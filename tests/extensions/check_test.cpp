#include <sstream>

#include "watched.hpp"

namespace ocltst::testing {

using CheckedExtension = EachExtension;

TEST_P(CheckedExtension, RaisesNoAlarm) {
  const auto run = with_layer("ocltst exec --wrap check:strict -- " + program());
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.err, Not(HasSubstr("check:")));
}
OCLTST_FOR_EACH_EXTENSION(CheckedExtension);

class CheckOfExtensions : public Watched {
 protected:
  std::vector<std::string> findings(const std::string& label) const {
    const auto run = cases("", "-t '*/Wrong/" + label + "' --wrap check:strict");
    std::vector<std::string> all;
    std::istringstream lines(run.result().value("message", ""));
    for (std::string line; std::getline(lines, line);) all.push_back(line);
    return all;
  }
};

TEST_F(CheckOfExtensions, AllowsWhatACommandBufferKeepsAliveOrHasReplaced) {
  const auto run = cases("", "-t Right --wrap check:strict");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.statuses(), ::testing::Each("pass"));
}

TEST_F(CheckOfExtensions, FindsLeaks) {
  EXPECT_THAT(findings("leaks"),
              ElementsAre(HasSubstr("leak: command_buffer#1"), HasSubstr("leak: semaphore#1"),
                          HasSubstr("leak: svm#1, made by call 1 of clDeviceMemAllocINTEL"),
                          HasSubstr("leak: svm#2, made by call 1 of clSVMAllocWithPropertiesKHR")));
}

TEST_F(CheckOfExtensions, StopsStaleHandles) {
  EXPECT_THAT(findings("stale_handles"), ElementsAre(ContainsRegex("use after release: .* command_buffer#1"),
                                                     ContainsRegex("double release: .* semaphore#1")));
}

TEST_F(CheckOfExtensions, ACommandBufferDoesNotKeepArgumentsAlive) {
  const auto finding = HasSubstr(
      "clEnqueueCommandBufferKHR was given buffer#1 as argument 0 of kernel#1 in the command recorded by "
      "call 1 of "
      "clCommandNDRangeKernelKHR");
  EXPECT_THAT(findings("recorded_argument"), ElementsAre(finding));
  EXPECT_THAT(findings("remapped"), ElementsAre(finding, ContainsRegex("double release: .* command_buffer#1"),
                                                HasSubstr("mutable_command#2 as command of configs")));
}

TEST_F(CheckOfExtensions, LooksInsideTheStructsOfAnUpdate) {
  EXPECT_THAT(findings("update"),
              ElementsAre(HasSubstr("was given buffer#2 as argument 0 of kernel#2"),
                          HasSubstr("was given mutable_command#1 as command of configs")));
}

TEST_F(CheckOfExtensions, StopsEachUseOfFreedUsm) {
  EXPECT_THAT(findings("stale_usm"),
              ElementsAre(HasSubstr("clEnqueueMemcpyINTEL was given svm#1 as src_ptr"),
                          HasSubstr("clEnqueueNDRangeKernel was given svm#1 as argument 0"),
                          HasSubstr("clSetKernelArgMemPointerINTEL was given svm#1"),
                          HasSubstr("clSetKernelExecInfo was given svm#1"), HasSubstr("double release")));
}

TEST_F(CheckOfExtensions, KnowsTheBufferOfADeviceAddress) {
  EXPECT_THAT(findings("device_address"),
              ElementsAre(HasSubstr("was given buffer#1 as argument 0 of kernel#1")));
}

TEST_F(CheckOfExtensions, FindsTheWrongContext) {
  EXPECT_THAT(findings("context"), ElementsAre(ContainsRegex("wrong context: .* semaphore#1"),
                                               ContainsRegex("wrong context: .* svm#1 as src_ptr")));
}

TEST_F(CheckOfExtensions, ExternalMemoryMustBeAcquiredWhenItsCommandRuns) {
  EXPECT_THAT(findings("external"),
              ElementsAre(HasSubstr("not acquired: call 2 of clEnqueueCommandBufferKHR")));
}

TEST_F(CheckOfExtensions, AVendorsCommandNeedsOnlyItsRow) {
  EXPECT_THAT(findings("vendor"),
              ElementsAre(HasSubstr("not acquired: call 1 of clMirrorACME"),
                          ContainsRegex("not acquired: .* recorded by call 1 of clJotACME"),
                          HasSubstr("use after release: call 2 of clMirrorACME")));
}

}  // namespace ocltst::testing
