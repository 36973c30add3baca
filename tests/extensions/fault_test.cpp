#include <map>

#include "watched.hpp"

namespace ocltst::testing {

class FaultInExtensions : public Watched {
 protected:
  // By the label of the sub-test and the fault.
  std::map<std::string, std::string> verdicts(const Outcome& run) const {
    std::map<std::string, std::string> all;
    for (const auto& trial : run.lines_of_type("trial")) {
      const std::string id = trial["id"];
      all[id.substr(id.rfind('/') + 1) + " " + trial.value("fault", "")] = trial["verdict"];
    }
    return all;
  }
};

TEST_F(FaultInExtensions, ADroppedRecordedCommandKeepsItsSyncPointInEitherVersion) {
  const std::string command =
      "ocltst exec --wrap 'fault:call=clCommand[CF]*,nth=2,action=drop' --wrap check -- modern_program "
      "command_buffer";
  for (const Outcome& run : {shell(command), with_layer(command)}) {
    EXPECT_EQ(run.out, "wrong: the data\n") << run;
    EXPECT_THAT(run.err, HasSubstr("clCommandCopyBufferKHR (nth=2): dropped"));
  }
}

TEST_F(FaultInExtensions, ADroppedLaunchCanBeUpdatedBesideOthers) {
  const auto run = cases("", "-t '*/updated' --wrap fault:call=clCommandND*,nth=1,action=drop --wrap check");
  EXPECT_EQ(run.exit_code, 0) << run;
}

TEST_F(FaultInExtensions, MutateLosesAndDamagesTheWorkOfAnyCommand) {
  const auto run = cases("mutate",
                         "-t '*/kept_alive' -t '*/updated' -t '*/usm' -t '*/shared_target' -t "
                         "'*/recorded_read' -t '*/Right/vendor*' "
                         "--matrix --fault kernel-not-run,write-dropped,bit-flipped,pointer-misaligned");
  auto all = verdicts(run);
  for (const char* fault :
       {"kept_alive write-dropped clCommandCopyBufferKHR", "updated kernel-not-run clCommandNDRangeKernelKHR",
        "usm write-dropped clEnqueueMemcpyINTEL", "usm bit-flipped clEnqueueMemcpyINTEL",
        "shared_target bit-flipped clEnqueueMemcpyINTEL",
        "shared_target pointer-misaligned clSharedMemAllocINTEL",
        "recorded_read bit-flipped clCommandSVMMemcpyKHR", "vendor write-dropped clMirrorACME",
        "vendor bit-flipped clMirrorACME", "vendor_recorded write-dropped clJotACME"}) {
    EXPECT_EQ(all[fault], "noticed") << fault << run;
  }
  EXPECT_FALSE(all.contains("kept_alive bit-flipped clCommandCopyBufferKHR"));
}

TEST_F(FaultInExtensions, ACommandBufferIsDroppedOnItsOwnQueue) {
  EXPECT_EQ(verdicts(cases("mutate", "-t '*/kept_alive' --matrix --fault call-dropped"))
                ["kept_alive call-dropped clEnqueueCommandBufferKHR"],
            "noticed");
}

TEST_F(FaultInExtensions, CheckSeesALostAcquire) {
  const auto run = with_layer(
      "ocltst exec --wrap 'fault:call=clEnqueueAcquireExt*,action=drop' --wrap check -- modern_program "
      "external_memory");
  EXPECT_EQ(run.exit_code, 1) << run;
  EXPECT_THAT(run.err, HasSubstr("not acquired: call 1 of clEnqueueNDRangeKernel"));
}

TEST_F(FaultInExtensions, FailsAWaitAndHidesTheFailure) {
  const std::string failing =
      "--wrap fault:call=clEnqueueWaitSem*,error=INVALID_SEMAPHORE_KHR -- modern_program semaphore";
  EXPECT_THAT(with_layer("ocltst exec " + failing).out,
              HasSubstr("wrong: call(\"clEnqueueWaitSemaphoresKHR"));
  const auto hidden = with_layer("ocltst exec --wrap fault:call=*Semaphores*,action=succeed " + failing);
  EXPECT_THAT(hidden.err, HasSubstr("hid CL_INVALID_SEMAPHORE_KHR"));
  EXPECT_THAT(hidden.out, Not(HasSubstr("Semaphores")));
}

TEST_F(FaultInExtensions, SweepFailsAVendorsCommands) {
  std::vector<std::string> found;
  const auto run = cases("sweep", "-t '*/Right/vendor*' --call '*ACME'");
  for (const auto& trial : run.lines_of_type("trial")) found.push_back(trial["verdict"]);
  EXPECT_THAT(found, ElementsAre("handled", "leaked")) << run;
}

TEST_F(FaultInExtensions, TheRowsOfOneNameAreOneFunction) {
  const auto misspelt = shell("ocltst exec --wrap fault:call=clCommandFillBuferKHR -- true");
  EXPECT_THAT(misspelt.err, AllOf(HasSubstr("nearest: clCommandFillBufferKHR"),
                                  Not(ContainsRegex("FillBufferKHR.*FillBufferKHR"))));
  write("rows", "clFinish(queue queue, int level) -> status\n");
  EXPECT_THAT(shell("OCLTST_FUNCTIONS=rows ocltst exec --wrap fault:call=clFinish,arg=level:1 -- true").err,
              HasSubstr("has no parameter 'level'"));
  EXPECT_THAT(shell("ocltst sweep --out run --call clCommandFill* -- modern_program command_buffer").out,
              HasSubstr("clCommandFillBufferKHR (nth=1): returned CL_OUT_OF_RESOURCES"));
}

}  // namespace ocltst::testing
