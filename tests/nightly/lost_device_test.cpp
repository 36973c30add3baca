// The toy driver's GPU is platform 0, and PoCL takes that number when it goes.
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class LostDevice : public Sandbox {
 protected:
  LostDevice() { plug_in(); }

  void plug_in() const {
    shell(
        "mkdir -p vendors; cp /etc/OpenCL/vendors/pocl.icd vendors; echo $TEST_LIB/libtoy.so "
        ">vendors/lost.icd");
  }

  Outcome with_both(const std::string& arguments, const std::string& variables = "") const {
    return ocltst(arguments, "OCL_ICD_VENDORS=$PWD/vendors " + variables);
  }
};

TEST_F(LostDevice, NoWorkerTakesAnotherInItsPlace) {
  for (const auto& [options, mood, results] : {std::tuple{"", "crash", 1U},
                                               {"", "fail", 1U},
                                               {"--isolate", "pass", 1U},
                                               {"--under env", "pass", 1U},
                                               {"-a 1-2 --retries 1", "fail", 0U}}) {
    plug_in();
    const auto run =
        with_both(std::string("-m moody -t Mood ") + options, std::string("MOOD_a=unplug-") + mood);
    EXPECT_EQ(run.exit_code, 2) << options << run;
    EXPECT_EQ(run.results().size(), results) << options;
    EXPECT_THAT(run.err, AllOf(HasSubstr("device is no longer there"), HasSubstr("--resume")));
  }
}

TEST_F(LostDevice, NorDoesACampaignsWorker) {
  const auto run = with_both("sweep -m moody -t Mood --isolate -j 1", "MOOD_a=unplug-pass");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.err, HasSubstr("device is no longer there"));
}

TEST_F(LostDevice, NorDoesAPlayer) {
  // The driver goes as the player starts, after ocltst has chosen its device.
  write("unplug.c", R"(#include <stdio.h>
    #include <string.h>
    extern char* program_invocation_short_name;
    __attribute__((constructor)) static void unplug(void) {
      if (strcmp(program_invocation_short_name, "ocltst-player") == 0) remove("vendors/lost.icd");
    })");
  const auto run = shell(R"(cc -shared -fPIC unplug.c -o unplug.so
      ocltst exec --wrap capture --out bug -- linking_program 'kernel void k() {}'
      for command in replay 'reduce --emit bug.c'; do
        echo $TEST_LIB/libtoy.so >vendors/lost.icd
        ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 OCL_ICD_VENDORS=$PWD/vendors LD_PRELOAD=$PWD/unplug.so \
          ocltst $command bug 2>&1; echo "exit $?"
      done)");
  EXPECT_THAT(run.out, ContainsRegex("no longer there.*exit 2.*no longer there.*exit 2")) << run;
}

TEST_F(LostDevice, WhatFailsWhileItIsBeingCheckedIsNotJudged) {
  write("slow.c", R"(#include <fcntl.h>
    #include <unistd.h>
    __attribute__((constructor)) static void start_slowly(void) {
      if (access("lost.icd", F_OK) == 0 && close(creat("checking", 0600)) == 0) usleep(200000);
    })");
  shell("cc -shared -fPIC slow.c -o slow.so");
  const auto run = with_both("-m moody -t Outage -j 2",
                             "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 LD_PRELOAD=$PWD/slow.so");
  EXPECT_EQ(run.exit_code, 2) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("crash")) << run;
}

TEST_F(LostDevice, TheOthersFinishUnderTheirNewNumbers) {
  const auto run = with_both("-m moody -t Mood --all-devices --isolate", "MOOD_a=unplug-pass");
  EXPECT_EQ(run.exit_code, 2) << run;
  const auto is_pocls = [&](const auto& result) {
    return result.at("device") == run.journal.at(0).at("devices").at(1).at("name");
  };
  EXPECT_EQ(std::ranges::count_if(run.results(), is_pocls), 3);
  EXPECT_LE(run.results().size(), 4U);
}

TEST_F(LostDevice, IsRecoveredWithNoCrashToBlame) {
  shell("mv vendors/pocl.icd vendors/lost.icd");
  const std::string options = "-m moody -t Mood --isolate --recover ";
  const auto run = with_both(options + "'mv lost.icd vendors'", "MOOD_a=unplug-pass");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.statuses(), ElementsAre("pass", "pass", "pass"));
  EXPECT_THAT(run.out, HasSubstr("it answers again"));

  EXPECT_EQ(with_both(options + "true", "MOOD_a=unplug-pass").exit_code, 2);
  const auto resumed =
      shell("OCL_ICD_VENDORS=$PWD/vendors ocltst --resume run --recover 'mv lost.icd vendors'");
  EXPECT_THAT(resumed.out, HasSubstr("3 passed")) << resumed;
}

TEST_F(LostDevice, ACpuStandsInForABrokenDriverOnlyWhenNamed) {
  for (const std::string options : {"", "-g 0", "--all-devices"}) {
    const auto run = with_both("-m moody -t Wrapup " + options, "TOY=no-platform");
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, AllOf(HasSubstr("offers no platform"), HasSubstr("add -p 0")));
  }
  write("vendors/absent.icd", "libabsent.so\n");
  EXPECT_EQ(with_both("-m moody -t Wrapup").exit_code, 0);
  shell("rm vendors/lost.icd");
  EXPECT_THAT(with_both("-m moody -t Wrapup").err, HasSubstr("absent.icd: libabsent.so"));
  for (const std::string named : {"-p 0", "-c"})
    EXPECT_EQ(with_both("-m moody -t Wrapup " + named).exit_code, 0);
}

}  // namespace
}  // namespace ocltst::testing
