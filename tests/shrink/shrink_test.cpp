// From a capture to one small launch. The wrapper `miscompiler` gives a driver its bug.
#include <csignal>

#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

// The simulator builds a kernel in a tenth of PoCL's time.
const std::string simulator = OCLTST_SIMULATOR;
const std::string quick_suspect = "--driver " + simulator + " ";
const std::string quick_sides = quick_suspect + "--reference " + simulator + " ";
const std::string wrong_rotate = "--wrap $TEST_LIB/libmiscompiler.so:wrong=rotate ";

const std::string mixer = R"(
#ifdef __OPENCL_VERSION__
#define TURN(x) rotate(x, (uint)STEP)
#endif
uint unused(uint x) { return x * 77; }
kernel void k(global uint* out, global const uint* in, uint n) {
  size_t me = get_global_id(0);
  uint sum = n;
  for (int i = 0; i < 3; ++i) sum += in[(me + i) % 64] * 33;
  out[me] = sum + TURN(in[me]);
})";

class Shrinking : public Sandbox {
 protected:
  // Whether the launch gives what the file expects is of no matter.
  void record(const std::string& source, const std::string& options = "--wrap capture") const {
    write("app.cl",
          "/*!\n[config]\nbuild_options: -DSTEP=3 -cl-mad-enable\nkernel_name: k\nglobal_size: "
          "64\nlocal_size: 8\n"
          "[test]\narg_out: 0 buffer uint[64] repeat 0\narg_in: 0 buffer uint[64] repeat 9\n"
          "arg_in: 1 buffer uint[64] repeat 3 1 4 1 5 9 2 6\narg_in: 2 uint 5\n!*/\n" +
              source);
    const Outcome outcome = ocltst("-m app.cl " + options);
    ASSERT_THAT(outcome.out, HasSubstr("differ")) << outcome;
    shell("rm -rf bug; mv run bug");
  }

  Outcome reduce(const std::string& options, const std::string& prefix = "") const {
    return shell(prefix + " ocltst reduce bug -j 2 " + options);
  }

  std::string kernel() const {
    const std::string file = read("out.cl");
    return file.substr(file.find("!*/"));
  }

  std::string status_of_file(const std::string& options = "") const {
    return ocltst("-m out.cl " + options).result().at("status");
  }
};

TEST_F(Shrinking, WrongDataBecomesOneItemOfOneStatement) {
  record(mixer);
  const Outcome outcome = reduce(wrong_rotate + "--reference 0 --emit out.cl");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, ContainsRegex("it shows with [0-9]+ lines, 1 item"));
  EXPECT_THAT(kernel(), ContainsRegex("kernel void k\\([^;]*rotate[^;]*;\n}\n$"));
  EXPECT_THAT(
      read("out.cl"),
      AllOf(HasSubstr("global_size: 1\n"), HasSubstr("uint[1] "), Not(HasSubstr("build_options")),
            HasSubstr("Checked by: clang's diagnostics, Oclgrind, the reference under other poison")));
  EXPECT_EQ(status_of_file(), "pass");
  EXPECT_EQ(status_of_file(wrong_rotate), "fail");
}

TEST_F(Shrinking, OclgrindChecksAKernelThatIsBuiltAsTheNewestLanguage) {
  write("app.cl",
        "/*!\n[config]\nbuild_options: -cl-std=CL3.0\nkernel_name: k\nglobal_size: 1\n[test]\n"
        "arg_out: 0 buffer int[1] 2\n!*/\nkernel void k(global int* out) { *out = rotate(1, 1); }");
  shell("ocltst -m app.cl --wrap capture --out bug");
  const Outcome outcome = reduce(wrong_rotate + "--reference 0 --emit out.cl");
  EXPECT_THAT(read("out.cl"),
              AllOf(HasSubstr("CL3.0"), HasSubstr("Checked by: clang's diagnostics, Oclgrind")))
      << outcome;
}

TEST_F(Shrinking, ACrashKeepsItsAssertionAndNeedsNoLaunch) {
  record(mixer);
  const std::string bug = "--wrap $TEST_LIB/libmiscompiler.so:asserts=rotate ";
  const Outcome outcome = reduce(bug + "--emit out.c");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(read("out.c"), AllOf(HasSubstr("SIGABRT in clBuildProgram: Assertion `size <"),
                                   Not(HasSubstr("clEnqueue")), Not(HasSubstr("unused"))));
  EXPECT_EQ(shell("cc out.c -lOpenCL && ./a.out").out, "passed\n");
}

TEST_F(Shrinking, AFailedBuildKeepsItsError) {
  record(mixer);
  const std::string bug = "--wrap $TEST_LIB/libmiscompiler.so:refuses=rotate ";
  const Outcome outcome = reduce(quick_sides + bug + "--emit out.cl");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(read("out.cl"), AllOf(HasSubstr("cannot select"), Not(HasSubstr("for ("))));
  EXPECT_EQ(status_of_file(quick_suspect + bug), "fail");
}

TEST_F(Shrinking, WithNoReferenceOclgrindSaysWhatIsRightIfItAgreesWithTheCapture) {
  record(mixer, "--wrap capture:outputs " + quick_suspect);
  const Outcome outcome = reduce(quick_suspect + wrong_rotate + "--emit out.cl");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(read("out.cl"), AllOf(HasSubstr("the expected data is Oclgrind's"), Not(HasSubstr("for ("))));
  EXPECT_EQ(status_of_file(quick_suspect), "pass");
}

TEST_F(Shrinking, AWrongCheckerIsNamed) {
  record(mixer, "--wrap capture:outputs");
  const Outcome outcome = reduce(wrong_rotate + "--emit out.cl", "OCLGRIND_BUILD_OPTIONS=-Drotate=min");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(read("out.cl"), AllOf(HasSubstr("Oclgrind gives a third result"),
                                    HasSubstr("Not shrunk: all that the kernel uses"),
                                    HasSubstr("global_size: 64"), Not(HasSubstr("unused"))));
  EXPECT_EQ(status_of_file(), "pass");
}

TEST_F(Shrinking, AFailureThatNeedsUndefinedBehaviourBlamesNoDriver) {
  record("kernel void k(global uint* out, global uint* in, uint n) { *out = rotate(n, 7 / (n - 5)); }",
         "--wrap capture:outputs " + quick_suspect);
  // Since Oclgrind gives other data, nothing can judge an edit, and the division stays.
  const Outcome outcome =
      reduce(quick_suspect + wrong_rotate + "--emit out.cl", "OCLGRIND_BUILD_OPTIONS=-Drotate=min");
  EXPECT_EQ(outcome.exit_code, 2) << outcome;
  EXPECT_THAT(read("out.cl"), ContainsRegex("Unreliable: Oclgrind finds [^.]*a division by zero"));
}

TEST_F(Shrinking, ASourceThatClangCannotParseIsStillOneSmallLaunch) {
  // With a name that only PoCL knows.
  record(
      "kernel void k(global uint* out, global uint* in, uint n) {\n"
      "  out[get_global_id(0)] = rotate(n, _cl_abs(n));\n}");
  const Outcome outcome = reduce(wrong_rotate + "--reference 0 --emit out.cl");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("Not shrunk: the source, since clang cannot parse it: "));
  EXPECT_THAT(read("out.cl"),
              AllOf(HasSubstr("global_size: 1\n"), HasSubstr("_cl_abs(n)"), HasSubstr("cannot run it")));
}

TEST_F(Shrinking, ABinaryIsStillOneSmallLaunchButInC) {
  write("k.cl", "kernel void k(global int* out) { out[get_global_id(0)] = 7; }");
  write("out.c", "the user's own");
  shell("ocltst exec --wrap capture --out bug " + quick_suspect +
        "-- kernel_program -w from_binary launch read");
  const Outcome outcome =
      reduce(quick_sides + "--wrap fault:call=clEnqueueNDRangeKernel,action=drop --emit out.cl");
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr("since the program has no source; so it is in out-2.c"));
  EXPECT_THAT(outcome.out, HasSubstr("one launch, with the program, 1 item"));
  EXPECT_THAT(read("out-2.c"), HasSubstr("Not shrunk: the source, since the program is from a binary"));
}

TEST_F(Shrinking, NeitherIdleBuildsNorASharedProcessGetInTheWay) {
  write("k.cl", "kernel void k(global int* out) { out[get_global_id(0)] = rotate(1, 1); }");
  shell("ocltst exec --wrap capture --out bug " + quick_suspect +
        "-- kernel_program -w launch read from_binary from_binary from_binary");
  const Outcome outcome = reduce(quick_sides + wrong_rotate +
                                 "--wrap fault:call=clBuildProgram,nth=2,action=crash --emit out.cl");
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(read("out.cl"), AllOf(HasSubstr("expected 2, got -3"), HasSubstr("global_size: 1\n")));
}

TEST_F(Shrinking, MissingToolsAreNamed) {
  record(mixer, "--wrap capture " + quick_suspect);
  const Outcome outcome = reduce(quick_sides + wrong_rotate + "--emit out.cl",
                                 "mkdir bin; cp $BUILD/bin/ocltst bin; cp -rs $BUILD/lib .;"
                                 "rm lib/ocltst/ocltst-editor; PATH=$PWD/bin");
  ASSERT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(read("out.cl"),
              AllOf(HasSubstr("built without libclang"), HasSubstr("Oclgrind is not installed"),
                    HasSubstr("Not shrunk: the sizes of its memories")));
}

TEST_F(Shrinking, TheSuspectsBuildOptionsReachTheFile) {
  record(
      "#ifndef BUG\n#define BUG 0\n#endif\n"
      "kernel void k(global uint* out, global uint* in, uint n) { out[get_global_id(0)] = rotate(BUG + 1, "
      "1); }",
      "--wrap capture " + quick_suspect);
  const Outcome outcome =
      reduce(quick_sides + wrong_rotate + "--build-options -cl-finite-math-only --emit out.cl");
  EXPECT_THAT(read("out.cl"), HasSubstr("build_options: -cl-finite-math-only\n")) << outcome;
  // With this one inside, no driver would pass.
  EXPECT_EQ(reduce(quick_sides + "--build-options -DBUG --emit out.cl").exit_code, 0);
  EXPECT_THAT(read("out.cl"), HasSubstr("Fails only with: --build-options -DBUG\n"));
}

TEST_F(Shrinking, AnInterruptionKeepsTheBestSoFar) {
  record(mixer, "--wrap capture " + quick_suspect);
  const Outcome outcome =
      shell("ocltst reduce bug -j 1 --emit out.cl " + quick_sides + wrong_rotate +
            "> log & until grep -q ', 1 item' log || ! kill -0 $!; do sleep 0.01; done; kill $!; wait $!");
  EXPECT_EQ(outcome.exit_code, 128 + SIGTERM) << outcome << read("log");
  EXPECT_THAT(read("out.cl"),
              AllOf(HasSubstr("global_size: 1\n"), HasSubstr("since reduce was interrupted")));
  EXPECT_EQ(status_of_file(quick_suspect), "pass");
  EXPECT_EQ(status_of_file(quick_suspect + wrong_rotate), "fail");
}

}  // namespace
}  // namespace ocltst::testing
