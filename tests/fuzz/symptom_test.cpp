#include <gtest/gtest.h>

#include <ocltst/fuzz/symptom.hpp>

namespace ocltst::fuzz {
namespace {

using results::Status;

std::string of_death(Status status, const std::string& stacks, const std::string& output = "") {
  return symptom_of({.status = status,
                     .output = output,
                     .death = results::Death{.signal = "SIGSEGV", .stacks = stacks}})
      .text();
}

std::string of_failure(const std::string& text) {
  return symptom_of({.status = Status::fail, .statements = {{.is_failure = true, .text = text}}}).text();
}

constexpr const char* waiting = R"(Thread 1 (ocltst-worker)
  #0  __futex_abstimed_wait_common64 at ./nptl/futex-internal.c:57 (inlined)
  #0  __futex_abstimed_wait_common at ./nptl/futex-internal.c:87 (libc.so.6+0x85f16)
  #1  ?? (libpocl.so.2+0x397a)

)";

constexpr const char* compiling = R"(Thread 2 (ocltst-worker, crashed)
  #0  memcpy at ./string/memcpy.S:44 (libc.so.6+0x8aeec)
  #1  llvm::Value::replaceAllUsesWith(llvm::Value*) (libLLVM.so.15+0x54325)
  #2  (anonymous namespace)::Loops::run<int>(int) at loops.cc:7 (libpocl.so.2+0x62a66)
  #3  ?? (libpocl.so.2+0x484c0)
  #4  ?? (libpocl.so.2+0x1234)
)";

TEST(Symptom, ACrashIsItsTopFramesOutsideTheSystem) {
  EXPECT_EQ(of_death(Status::crash, compiling),
            "crash: SIGSEGV in llvm::Value::replaceAllUsesWith < Loops::run < libpocl.so.2+0x484c0");
}

TEST(Symptom, ADriversSignalHandlerIsNoPartOfACrash) {
  EXPECT_EQ(of_death(Status::crash, R"(Thread 2 (a, crashed)
  #0  SignalHandler(int) (libcompiler.so+0x10)
  #1  __restore_rt (libcompiler.so+0x20)
  #2  fold(int) (libcompiler.so+0x30)
)"),
            "crash: SIGSEGV in fold");
}

TEST(Symptom, AnAssertionCountsForMoreThanFrames) {
  EXPECT_EQ(of_death(Status::crash, compiling, "a.out: /x/y.cc:7: void f(): Assertion `n < 12' failed.\n"),
            "crash: Assertion `n < N' failed.");
  EXPECT_EQ(
      of_death(Status::crash, compiling, "thread 'queue' (77) panicked at ../src/core/kernel.rs:51:9:\n"),
      "crash: gave up at kernel.rs:51");
}

TEST(Symptom, AKernelsOwnFramesSayNothing) {
  for (const char* frame :
       {"0x7f0012345678", "_pocl_kernel_k_workgroup (k.so+0x1a2)",
        "?? (k.so+0x1069)\n  #1  work_group_scheduler (libpocl-devices-pthread.so+0x2c85)"}) {
    const std::string stack = std::string("Thread 2 (a, crashed)\n  #0  ") + frame + "\n";
    EXPECT_TRUE(Symptom::parse(of_death(Status::crash, stack)).is_vague()) << frame;
    EXPECT_EQ(of_death(Status::timeout, waiting + stack), "hang: in the kernel's code");
  }
}

TEST(Symptom, AWreckedStackOrHeapSaysNothing) {
  const auto stack = Symptom::parse(of_death(Status::crash, ""));
  const auto heap = Symptom::parse(of_death(Status::crash, compiling, "corrupted size vs. prev_size\n"));
  EXPECT_TRUE(stack.is_like(heap));
  EXPECT_FALSE(stack.is_like(Symptom::parse("wrong data")));
  EXPECT_FALSE(stack.is_like(Symptom::parse(of_death(Status::crash, compiling))));
}

TEST(Symptom, ACommandThatFailsIsLikeACrashOfItsKernel) {
  const auto failed = Symptom::parse(
      of_failure("a.cl:3: clWaitForEvents returned CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST"));
  EXPECT_TRUE(failed.is_like(Symptom::parse(of_death(Status::crash, ""))));
  EXPECT_FALSE(failed.is_like(Symptom::parse("wrong data")));
  EXPECT_TRUE(Symptom::parse(of_failure("a.cl:3: clWaitForEvents returned -9999")).is_vague());
}

TEST(Symptom, AHangIsWhatIsBusy) {
  EXPECT_EQ(of_death(Status::timeout, waiting), "hang: every thread waits");
  EXPECT_EQ(of_death(Status::timeout, std::string(waiting) + compiling), "hang: in the compiler");
}

TEST(Symptom, AFailedCheckIsABuildAnErrorOrData) {
  EXPECT_EQ(of_failure("a.cl:3: clBuildProgram with \"-w\" returned CL_BUILD_PROGRAM_FAILURE\n"
                       "warning: odd\n/tmp/t1.cl:4:9: error: no match for 'v12'\n"),
            "build: no match for '...'");
  EXPECT_EQ(of_failure(
                "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE\nerror: /tmp/tempfile_xY.cl:4:9: no way\n"),
            "build: no way");
  EXPECT_EQ(of_failure("a.cpp:3: clSetKernelArg for argument 2 returned CL_INVALID_VALUE"),
            "error: clSetKernelArg returned CL_INVALID_VALUE");
  EXPECT_EQ(of_failure("a.cpp:3: clEnqueueReadBuffer: 1 of 4 bytes differ"), "wrong data");
}

}  // namespace
}  // namespace ocltst::fuzz
