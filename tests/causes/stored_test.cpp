// Failures that come with nothing but their message: those of older journals, and of modules in C or for
// AMD's ocltst.
#include <ocltst/support/sandbox.hpp>

namespace ocltst::testing {
namespace {

class StoredFailure : public Sandbox {
 protected:
  void store(const std::vector<nlohmann::json>& failures) const {
    const nlohmann::json selection = {{"count", failures.size()}, {"hash", "0"}};
    std::string journal =
        nlohmann::json{{"type", "run"}, {"version", 1}, {"selection", selection}}.dump() + "\n";
    for (const auto& failure : failures) {
      nlohmann::json result = {{"type", "result"}, {"id", "m/T/label4"}, {"status", "fail"}};
      result.update(failure);
      journal += result.dump() + "\n";
    }
    create_directory(folder / "run");
    write("run/results.jsonl", journal);
  }

  // "severity,cause"
  std::string judged(const nlohmann::json& failure) const {
    store({failure});
    return shell("ocltst report run --format csv | grep -oE '(critical|major|minor),[^,]+' | tr -d '\\n'")
        .out;
  }

  std::string judged_death(const char* status, const char* call, const char* stacks) const {
    const nlohmann::json threads = {{{"thread", 1}, {"in_flight", {call}}}};
    return judged(
        {{"status", status}, {"death", {{"signal", "SIGSEGV"}, {"threads", threads}, {"stacks", stacks}}}});
  }
};

TEST_F(StoredFailure, IsJudgedByItsMessage) {
  for (const auto& [message, expected] :
       {std::pair{"a.cpp:9: the image: 4 of 8 bytes differ; first at 0: expected 0x0c, got 0x10",
                  "critical,m-T-image"},
        {"a.cpp:9: CL_MEM_USE_HOST_PTR: 1 of 8 bytes differ; first at 0: expected 0x0c, got 0x10",
         "critical,m-T-CL_MEM_USE_HOST_PTR"},
        {"a.cpp:9: clz(0) returned -1", "critical,m-T-clz-returned"},
        {"a.cpp:9: clSetKernelArg for argument 2 returned CL_INVALID_VALUE",
         "major,m-T-clSetKernelArg-CL_INVALID_VALUE"},
        {"OCLFoo.cpp:9: clCreateBuffer() failed", "major,m-T-clCreateBuffer-refused"},
        {"OCLFoo.cpp:9: no queue: CL_OUT_OF_HOST_MEMORY", "major,m-T-no-queue-CL_OUT_OF_HOST_MEMORY"},
        {"clFlush: expected CL_INVALID_VALUE or CL_INVALID_EVENT, got CL_SUCCESS",
         "major,m-T-label-clFlush-accepted"},
        {"expected CL_INVALID_VALUE, got CL_INVALID_EVENT", "minor,m-T-label-CL_INVALID_EVENT"},
        {"the type: expected CL_COMMAND_TASK, got CL_COMMAND_MARKER", "minor,m-T-type"},
        {"", "critical,m-T-wrong"}})
    EXPECT_EQ(judged({{"message", message}}), expected) << message;
}

TEST_F(StoredFailure, BuildsDifferByTheirComplaintAndNotByItsSymbol) {
  const auto build = [&](const std::string& log) {
    return judged({{"message", "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE\n" + log}});
  };
  const std::string unlinked = build("/tmp/a1.cl:3:1: error: cannot find symbol _Z3absi");
  EXPECT_THAT(unlinked, StartsWith("major,m-T-not-built-"));
  EXPECT_EQ(build("/tmp/b2.cl:9:5: error: cannot find symbol _Z3absDv4_c"), unlinked);
  EXPECT_NE(build("/tmp/a1.cl:3:1: error: ran out of registers"), unlinked);
}

TEST_F(StoredFailure, TheCallInFlightCountsOnlyOnTheThreadThatCrashed) {
  const char* const own_thread = "Thread 2 (a, crashed)\n  #0  acme::Queue::pop() (libacme.so.1+0x30)\n";
  EXPECT_THAT(judged_death("crash", "clFinish", own_thread), StartsWith("critical,SIGSEGV-pop-"));
  EXPECT_EQ(judged_death("crash", "clFinish", own_thread), judged_death("crash", "clFlush", own_thread));
  EXPECT_NE(judged_death("crash", "clFlush", "Thread 1 (a, crashed)\n  #0  ?? (libacme.so.1+0x30)\n"),
            judged_death("crash", "clFlush", "Thread 1 (a, crashed)\n  #0  ?? (libacme.so.1+0x90)\n"));
}

TEST_F(StoredFailure, ADeathThatAnyKernelMayCauseStaysWithItsTest) {
  EXPECT_EQ(judged_death("crash", "clFinish", "Thread 2 (a, crashed)\n  #0  0x7f0012345678\n"),
            "critical,m-T-crash");
  EXPECT_EQ(judged_death("timeout", "clFinish", ""), "critical,m-T-hang");
  EXPECT_EQ(judged_death("timeout", "clReleaseContext", ""), "critical,hang-clReleaseContext");
}

TEST_F(StoredFailure, ACauseThatWasEditedIsStillAFileName) {
  EXPECT_THAT(judged({{"severity", "minor"}, {"cause", "../../a/b"}}), StartsWith("minor,a-b-"));
}

TEST_F(StoredFailure, TheListOfCausesIsBounded) {
  std::vector<nlohmann::json> failures(500);
  for (int number = 0; nlohmann::json & failure : failures)
    failure["id"] = "m/T" + std::to_string(number++) + "/a";
  store(failures);
  const auto merged = shell("ocltst merge run --out all | sed -n '/^500 causes/,$p'");
  EXPECT_THAT(merged.out, HasSubstr("and the last 440 causes (440 critical)"));
  EXPECT_LT(std::ranges::count(merged.out, '\n'), 130);
}

}  // namespace
}  // namespace ocltst::testing
