#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class Override : public Sandbox {
 protected:
  Outcome under(const std::string& settings, const std::string& arguments) const {
    return shell("timeout 120 ocltst exec --wrap 'override:" + settings + "' -- override_program " +
                 arguments);
  }

  std::string plainly(const std::string& arguments) const {
    return shell("override_program " + arguments).out;
  }

  void dump_and_edit() const {
    ASSERT_EQ(under("sources=dump", "source").out, "source 41\n");
    ASSERT_EQ(shell("sed -i 's/VALUE + 1/VALUE + 2/' dump/put-*.cl").exit_code, 0);
  }
};

TEST_F(Override, ACachedBinaryIsRefusedAndTheCacheStillWorks) {
  ASSERT_EQ(plainly("cache"), "source 41\n");
  const auto run = shell("ocltst exec --wrap override -- override_program cache");
  EXPECT_EQ(run.out, "source 41\n") << run;
  EXPECT_THAT(run.err, AllOf(HasSubstr("binaries are refused"), Not(HasSubstr("warning"))));
  EXPECT_EQ(plainly("cache"), "binary 41\n");
  EXPECT_EQ(under("binaries=keep", "cache").out, "binary 41\n");
  EXPECT_EQ(under("finish", "cache").out, "binary 41\n");
  EXPECT_EQ(under("finish,binaries=refuse", "cache").out, "source 41\n");
  EXPECT_THAT(under("", "cache_or_fail").err, HasSubstr("no source followed a binary"));
}

TEST_F(Override, CaptureWarnsOfABinaryAndItsRemedyWorks) {
  plainly("cache");
  const auto plain = shell("ocltst exec --wrap capture --out plain -- override_program cache");
  EXPECT_THAT(plain.err, HasSubstr("put --wrap override before --wrap capture"));
  for (const std::string name : {"cache", "own_binary"}) {
    const auto run = shell("n=" + name + R"(
      ocltst exec --wrap override --wrap capture --out $n.run -- override_program $n &&
      ocltst replay $n.run && ocltst trace $n.run)");
    EXPECT_EQ(run.exit_code, 0) << run;
    EXPECT_THAT(run.out, AllOf(HasSubstr("SAME"), Not(HasSubstr("WithBinary"))));
    EXPECT_THAT(run.err, Not(HasSubstr("warning")));
  }
}

TEST_F(Override, AnEditIsTakenAsSavedAndStays) {
  ASSERT_EQ(under("sources=dump", "source").exit_code, 0);
  EXPECT_EQ(shell("cat dump/*.options; ls -A dump | wc -l").out, "-DVALUE=40\n2\n");
  shell(R"(sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' dump/*)");
  EXPECT_THAT(under("sources=dump", "source").err, IsEmpty());

  const std::string saved = shell("sed -i 's/VALUE + 1/VALUE + 2/; s/=40/=50/' dump/*; cat dump/*").out;
  const auto run = under("sources=dump", "source");
  EXPECT_EQ(run.out, "source 52\n") << run;
  EXPECT_THAT(run.err, AllOf(ContainsRegex("took the edited .*/dump/put-[0-9a-f]+\\.cl"),
                             ContainsRegex("took the edited .*\\.options")));
  EXPECT_EQ(shell("cat dump/*").out, saved);
}

TEST_F(Override, AnEditReachesTheKernelButNoCache) {
  dump_and_edit();
  for (const std::string name : {"cache", "linked_cache"}) {
    EXPECT_EQ(under("sources=dump", name).out, "source 42\n");
    EXPECT_EQ(plainly(name + " && rm cache"), "binary 41\n");
  }
  EXPECT_EQ(under("sources=dump", "own_binary").out, "binary 42\n");
  EXPECT_EQ(under("sources=dump", R"(source $'\n\n__constant int pyopencl_defeat_cache_1 = 0;')").out,
            "source 42\n");
}

TEST_F(Override, AddedBuildOptionsReachNoCache) {
  EXPECT_EQ(shell("ocltst exec --wrap override --build-options -DVALUE=50 -- override_program cache").out,
            "source 51\n");
  EXPECT_EQ(plainly("cache"), "binary 41\n");
}

TEST_F(Override, AnEditInUtf16IsAFinding) {
  dump_and_edit();
  const auto run = shell(R"(f=$(echo dump/*.cl); iconv -t UTF-16 $f >saved; mv saved $f
    ocltst exec --wrap override:sources=dump -- override_program source)");
  EXPECT_EQ(run.exit_code, 1);
  EXPECT_THAT(run.err, HasSubstr("save it as UTF-8"));
}

TEST_F(Override, AnEditHoldsForAReplayAndALayer) {
  dump_and_edit();
  const auto replay = shell(R"(ocltst exec --wrap capture --out run -- override_program source
    ocltst replay run --wrap override:sources=dump)");
  EXPECT_THAT(replay.out, HasSubstr("DIFFERENT")) << replay;
  EXPECT_THAT(replay.out, HasSubstr("warning: override: took the edited"));
  EXPECT_EQ(
      shell(R"(OPENCL_LAYERS=$BUILD/lib/ocltst/wrappers/liboverride.so OCLTST_OVERRIDE=sources=dump,finish \
    override_program source)")
          .out,
      "source 42\n");
}

TEST_F(Override, CommandsAreFinishedUnlessThatWouldDeadlock) {
  const auto run = under("finish", "gates");
  EXPECT_EQ(run.exit_code, 0) << run;
  EXPECT_THAT(run.err, HasSubstr("only flushed"));
}

TEST_F(Override, FinishLetsSemaphoresAndCommandBuffersRun) {
  const auto run = shell(R"(export OPENCL_LAYERS=$TEST_LIB/libmodern.so
    for name in semaphore command_buffer; do
      timeout 120 ocltst exec --wrap override:finish -- modern_program $name || exit
    done)");
  EXPECT_EQ(run.exit_code, 0) << run;
}

TEST_F(Override, QueuesAreInOrderAndKeepTheirOtherFlags) {
  EXPECT_EQ(plainly("queues"), "3\n3\n");
  EXPECT_EQ(under("in_order", "queues").out, "2\n2\n");
}

TEST_F(Override, AHiddenExtensionLeavesNoTrace) {
  const auto shown = plainly("extensions");
  const std::string kin = is_pocl("3.1") ? ""
                                         : "+cl_khr_command_buffer_multi_device+cl_pocl_command_buffer_svm+"
                                           "cl_pocl_command_buffer_host_buffer";
  const auto hidden =
      under("hide=cl_khr_fp64+cl_khr_command_buffer+cl_pocl_content_size" + kin, "extensions");
  EXPECT_EQ(hidden.exit_code, 0) << hidden;
  for (const char* trace : {"cl_khr_fp64", "__opencl_c_fp64", "double", "command_buffer", "content_size",
                            "clCommandCopyBufferKHR", "clSetContentSizeBufferPoCL"}) {
    EXPECT_THAT(shown, HasSubstr(trace));
    EXPECT_THAT(hidden.out, Not(HasSubstr(trace)));
  }
  EXPECT_THAT(hidden.out, AllOf(HasSubstr("cl_khr_byte_addressable_store "), HasSubstr("\ncl_khr_icd\n")));
  EXPECT_EQ(under("hide=cl_khr_fp64", "cache").out, "source -4\n");
  EXPECT_EQ(plainly("cache"), "binary 41\n");
}

TEST_F(Override, LimitsAreLowered) {
  const auto run = under(
      "CL_DEVICE_MAX_WORK_GROUP_SIZE=64,max_work_item_sizes=32+2,local_mem_size=16K,image_support=0,"
      "svm_capabilities=DEVICE_SVM_COARSE_GRAIN_BUFFER",
      "limits");
  EXPECT_EQ(run.out, "64 64 32,2,2 16384 0 1\n") << run;
}

TEST_F(Override, AModuleSeesTheLesserDevice) {
  const auto run = ocltst("-m gltexture -t 0 --wrap override:image_support=0,finish");
  EXPECT_THAT(run.statuses(), ElementsAre("skip")) << run;
}

TEST_F(Override, BadSettingsAreRefusedBeforeAnythingRuns) {
  write("file", "");
  ASSERT_EQ(shell("ocltst exec --wrap capture --out run -- override_program source").exit_code, 0);
  const std::pair<const char*, const char*> refusals[] = {
      {"max_work_group_size=1G", "would raise it from"},
      {"hide=cl_khr_fp46", "no device has 'cl_khr_fp46' to hide; nearest: cl_khr_fp64"},
      {"max_work_grup_size=1", "nearest: max_work_group_size"},
      {"local_mem_size=-1", "must be a whole number, not '-1'"},
      {"name=1", "CL_DEVICE_NAME is no number"},
      {"hide", "must be extensions joined by +"},
      {"sources=file", "cannot keep sources in"},
      {"binaries=no", "cannot be 'no'"}};
  for (const auto& [settings, reason] : refusals) {
    const auto run = shell(std::string("w=override:") + settings + R"(
      ocltst exec --wrap $w -- override_program queues; echo $?
      OPENCL_LAYERS=$BUILD/lib/ocltst/wrappers/liboverride.so OCLTST_OVERRIDE=${w#*:} override_program queues; echo $?)");
    EXPECT_EQ(run.out, "2\n2\n") << run;
    EXPECT_THAT(run.err, HasSubstr(reason));
  }
  for (const std::string command : {"ocltst -m gltexture -t 0 --out refused", "ocltst replay run"}) {
    const auto run = shell(command + " --wrap override:max_work_group_size=1G");
    EXPECT_EQ(run.exit_code, 2) << run;
    EXPECT_THAT(run.err, HasSubstr("would raise it from"));
  }
}

}  // namespace
}  // namespace ocltst::testing
