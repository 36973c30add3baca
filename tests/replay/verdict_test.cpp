// A replay says SAME only of what it has compared, and DIFFERENT only of what a driver must repeat.
#include "capturing.hpp"

namespace ocltst::testing {
namespace {

class Verdict : public Capturing {
 protected:
  // The steps are those of kernel_program.c.
  void capture_kernel(const std::string& source, const std::string& steps = "-w launch read",
                      const std::string& wrappers = "") const {
    write("k.cl", source);
    const Outcome outcome =
        shell("rm -rf run; ocltst exec --wrap capture " + wrappers + " --out run -- kernel_program " + steps);
    EXPECT_EQ(outcome.exit_code, 0) << outcome;
  }

  // It stores `right`, or with -DBUG `wrong`.
  static std::string storing(const std::string& type, const std::string& right, const std::string& wrong) {
    return "#ifdef BUG\n#define VALUE " + wrong + "\n#else\n#define VALUE " + right +
           "\n#endif\nkernel void k(global " + type + "* out) { out[get_global_id(0) % 16] = VALUE; }\n";
  }

  void expect_verdict(const std::string& verdict, const std::string& options, const std::string& pattern = "",
                      const std::string& environment = "") const {
    const Outcome outcome = shell(environment + " ocltst replay run " + options);
    EXPECT_EQ(outcome.exit_code, verdict == "SAME" ? 0 : verdict == "DIFFERENT" ? 1 : 2) << outcome;
    EXPECT_THAT(outcome.out, ContainsRegex("^" + verdict + " .*" + pattern));
  }

  // The C file agrees with the replay.
  void expect_with_bug(const std::string& verdict, const std::string& options,
                       const std::string& pattern = "") const {
    expect_verdict(verdict, "--build-options=-DBUG --emit out.c " + options, pattern);
    const Outcome outcome = run_c("--build-options=-DBUG");
    EXPECT_EQ(outcome.exit_code, verdict == "SAME" ? 0 : 1) << outcome;
    EXPECT_THAT(outcome.err, Not(HasSubstr("out.c:")));
  }

  void expect_no_reproducer(const std::string& options, const std::string& reason,
                            const std::string& environment = "") const {
    for (const char* command : {" ocltst replay", " ocltst reduce"}) {
      const Outcome outcome =
          shell(std::string(environment).append(command).append(" run --emit out.c ").append(options));
      EXPECT_EQ(outcome.exit_code, 2) << outcome;
      EXPECT_THAT(outcome.out + outcome.err, HasSubstr(reason));
      EXPECT_FALSE(exists(folder / "out.c"));
    }
  }

  const std::string plain = storing("int", "1", "2");
};

TEST_F(Verdict, IntegersGetNoTolerance) {
  capture_kernel(storing("uint", "600000000", "0"));
  expect_with_bug("DIFFERENT", "--tolerance 1e-5", "not known to be floats");
  expect_verdict("DIFFERENT", "--build-options=-DBUG --tolerance 1e-5 --floats");
}

TEST_F(Verdict, FloatsAreKnownThroughTypedefsAndCopies) {
  capture_kernel("typedef REAL real;\n" + storing("real", "1.0", "1.000001"),
                 "-DREAL=double launch copy read");
  expect_with_bug("SAME", "--tolerance 1e-5", "16 numbers within the tolerance");
  expect_with_bug("DIFFERENT", "--tolerance 1e-7", "first at 128.*as doubles, 1 and 1.000001");
}

TEST_F(Verdict, OneNanIsAsGoodAsAnother) {
  capture_kernel(storing("float", "as_float(0x7fc00000)", "as_float(0xffc00001)"));
  expect_with_bug("SAME", "--tolerance 1e-5");
}

TEST_F(Verdict, DataOfNoKnownTypeNeedsTheUsersWord) {
  capture_kernel(
      "#ifndef BUG\n#define BUG 0\n#endif\n"
      "kernel void k(global void* out) { *(global float*)out = 1 + BUG * 1e-6f; }");
  expect_with_bug("DIFFERENT", "--tolerance 1e-5");
  expect_with_bug("SAME", "--tolerance 1e-5 --floats");
}

TEST_F(Verdict, AnImageHoldsWhatItsFormatSays) {
  const std::string source =
      "#ifndef BUG\n#define BUG 0\n#endif\nkernel void k(write_only image2d_t out) {\n"
      "  write_imagef(out, (int2)(get_global_id(0), 0), (float4)(0.5f + BUG * 0.01f, 0.5f, 0.5f, 0.25f)); }";
  capture_kernel(source, "-w float_image launch read_image");
  expect_with_bug("SAME", "--tolerance 0.1");
  capture_kernel(source, "-w byte_image launch read_image");
  expect_with_bug("DIFFERENT", "--tolerance 0.1");
}

TEST_F(Verdict, OutputThatWasNeverReadIsNotTheSame) {
  capture_kernel(plain, "-w launch other_buffer read");
  expect_verdict("INCOMPLETE", "", "not compared: anything that a kernel wrote");
  shell("rm -r run");
  capture("unwritten");
  expect_verdict("INCOMPLETE", "", "not compared: any memory");
}

TEST_F(Verdict, WhatAKernelPrintsIsNotTakenToBeTheSame) {
  const std::string source =
      "void say(int x) { printf(\"%d\\n\", x); }\n"
      "kernel void k(global int* out) {\n#ifdef LOUD\n  say(7);\n#endif\n  *out = 1; }";
  capture_kernel(source, "-DLOUD launch read");
  expect_verdict("INCOMPLETE", "", "what the kernel k may print");
  capture_kernel(source, "-DLOUD from_binary launch read");
  expect_verdict("INCOMPLETE", "", "what the kernel k may print");
  capture_kernel(source);
  expect_verdict("SAME", "");
}

TEST_F(Verdict, ACallWithNoRowMakesTheCapturePartial) {
  const std::string vendor = "--wrap $TEST_LIB/libstandin.so";
  capture_kernel(plain, "-w fetch launch read", vendor);
  expect_verdict("SAME", "");
  EXPECT_EQ(shell("rm -r run; ocltst exec --wrap capture " + vendor +
                  " --out run -- kernel_program -w fetch launch call read")
                .out,
            "sum 5\n");
  expect_verdict("INCOMPLETE", "", "clAddACME: it has no row");
  const std::string fault = "--wrap fault:call=clEnqueueReadBuffer";
  expect_verdict("INCOMPLETE", fault);
  expect_no_reproducer(fault, "the program called clAddACME");
}

TEST_F(Verdict, TheCaptureHoldsTheHeadersThatABuildUses) {
  shell(R"(mkdir -p h/deep
           echo '#include "deep/b.h"' >h/a.h
           printf '#pragma once\n#include "c.h"\nconstant int b = C;' >h/deep/b.h
           echo '#define C __LINE__' >h/deep/c.h
           echo '#define HERE 4' >here.h
           echo '#define FAR 5' >h/far.h
           echo 'int private_matter;' >h/unused.h)");
  capture_kernel(R"(#include <a.h>
                    #include "deep/b.h"
                    #include "here.h"
                    #define TEXT(x) #x
                    #define PATH(x) TEXT(x)
                    #include PATH(FOLDER/far.h)
                    #if HERE > 4
                    #include "unused.h"
                    #endif
                    kernel void k(global int4* out) { *out = (int4)(b, HERE, FAR, __LINE__); })",
                 "\"-I h -DFOLDER=$PWD/h\" launch read");
  shell("rm -r h; echo '#define HERE 0' >here.h");
  expect_verdict("SAME", "--emit out.c");
  EXPECT_EQ(run_c().out, "passed\n");
  EXPECT_THAT(read("out.c"), Not(HasSubstr("private_matter")));
}

TEST_F(Verdict, EachBuildOfAProgramKeepsItsOwnHeaders) {
  shell("mkdir a b; echo '#define N 1' >a/n.h; echo '#define N 2' >b/n.h");
  capture_kernel("#include \"n.h\"\n" + storing("int", "N", "0"),
                 "-Ia launch read -Ib launch read -Ia launch read");
  shell("rm -r a b");
  expect_verdict("SAME", "", "768 bytes");
}

TEST_F(Verdict, AGroupThatIsTooLargeDoesNotFit) {
  capture_kernel(plain, "-w widest_group read");
  const std::string smaller = "POCL_MAX_WORK_GROUP_SIZE=64";
  expect_verdict("INCOMPLETE", "", "CL_DEVICE_MAX_WORK_GROUP_SIZE is 64", smaller);
  expect_no_reproducer("", "does not fit", smaller);
  expect_verdict("DIFFERENT", "--wrap fault:call=clEnqueueNDRangeKernel,error=CL_INVALID_WORK_GROUP_SIZE");
}

TEST_F(Verdict, ABinaryThatIsRefusedDoesNotFit) {
  capture_kernel(plain, "-w from_binary launch read");
  expect_verdict("INCOMPLETE", "--wrap fault:call=clCreateProgramWithBinary,error=CL_INVALID_BINARY",
                 "a binary fits only its own driver");
}

TEST_F(Verdict, AFailedBuildShowsItsLogAndWhatTheDeviceLacks) {
  capture_kernel(
      "#ifdef PIPE\nkernel void p(read_only pipe int in) {}\n#endif\n"
      "#ifdef HEADER\n#include \"absent.h\"\n#endif\n" +
      storing("int", "1", "no_such_name"));
  expect_verdict("DIFFERENT", "--build-options=-DBUG", "undeclared identifier 'no_such_name'");
  expect_verdict("INCOMPLETE", "--build-options=-DPIPE", "the device lacks __opencl_c_pipes");
  expect_verdict("INCOMPLETE", "--build-options=-DHEADER", "lacks a header.*absent.h");
}

TEST_F(Verdict, ACallbackIsNotMissingWhileItsCommandRuns) {
  const std::string source =
      "kernel void k(global int* out) {\n#ifdef SLOW\n"
      "  for (volatile uint x = 1, i = 0; i < 1500000000; ++i) x = x * x + 1;\n#endif\n  *out = 1; }";
  // The second capture is from a warm cache, so that it shows a quick callback.
  for (int round = 0; round < 2; ++round) capture_kernel(source, "-w launch_with_callback read");
  expect_verdict("SAME", "--build-options=-DSLOW --timeout 250", "1 callback");
}

TEST_F(Verdict, ABlockingCallThatAFailedEventEndsReplays) {
  ocltst("-m events -t FailureEndsBlockingCall --wrap capture");
  expect_verdict("SAME", "--timeout 20 --emit out.c --wrap check:leaks=off");
  EXPECT_EQ(run_c().out, "passed\n");
}

}  // namespace
}  // namespace ocltst::testing
