// The program's threads in a replay, in `reduce` and in the C file.
#include <ocltst/replay/emit/c_source.hpp>
#include <ocltst/replay/script/arrangement.hpp>
#include <ocltst/replay/script/threads.hpp>

#include "capturing.hpp"

namespace ocltst::testing {
namespace {

using replay::Index;

class Threads : public Capturing {
 protected:
  void record(const std::string& scenario) const {
    ASSERT_EQ(shell("ocltst exec --wrap capture --out run -- threaded_program " + scenario).exit_code, 0);
  }

  static std::string bug(const std::string& name) {
    return " --wrap $TEST_LIB/libthread_bugs.so:bug=" + name;
  }

  Outcome replay(const std::string& options) const { return shell("ocltst replay run " + options); }
  Outcome reduce(const std::string& options) const {
    return shell("ocltst reduce run -j 4 --emit out.c " + options);
  }
};

TEST_F(Threads, EachMakesItsOwnCalls) {
  record("readers");
  EXPECT_THAT(replay(bug("affinity")).out,
              AllOf(StartsWith("DIFFERENT"), HasSubstr("clEnqueueReadBuffer: expected CL_SUCCESS")));
  EXPECT_THAT(replay("--threads one" + bug("affinity")).out, StartsWith("SAME"));
  EXPECT_THAT(replay("--threads many").err, HasSubstr("--threads takes one, ordered or free, not 'many'"));
}

TEST_F(Threads, ARaceShowsOnlyWhenTheyRunFree) {
  record("readers");
  EXPECT_THAT(replay(bug("fatal_race")).out, StartsWith("SAME"));
  EXPECT_THAT(replay("--threads free" + bug("fatal_race")).out, HasSubstr("SIGABRT in clEnqueueReadBuffer"));
}

TEST_F(Threads, ACorrectDriverPassesWhenTheyRunFree) {
  record("relay");
  const Outcome outcome = replay("--threads free --wrap check:leaks=off --emit out.c");
  EXPECT_EQ(outcome.exit_code, 0) << outcome;
  EXPECT_THAT(read("out.c"), HasSubstr("START(8);"));
  EXPECT_EQ(run_c("--wrap check:leaks=off").out, "passed\n");
}

TEST_F(Threads, ReduceKeepsThemForABugThatNeedsThem) {
  record("readers");
  const Outcome outcome = reduce(bug("affinity"));
  EXPECT_THAT(outcome.out, HasSubstr("wrote out.c: 4 calls on 2 threads in ")) << outcome;
  EXPECT_EQ(run_c().out, "passed\n");
  EXPECT_THAT(run_c(bug("affinity")).out, HasSubstr("expected CL_SUCCESS, got -5"));
}

TEST_F(Threads, ReduceDropsThemForABugThatDoesNot) {
  record("readers");
  const Outcome outcome = reduce("--threads free --wrap fault:call=clEnqueueReadBuffer,action=crash");
  EXPECT_THAT(outcome.out, HasSubstr("wrote out.c: 4 calls in ")) << outcome;
  EXPECT_THAT(read("out.c"), Not(HasSubstr("pthread_create")));
}

TEST_F(Threads, ReduceLetsThemRunFreeIfTheRecordedOrderPasses) {
  record("readers");
  EXPECT_THAT(reduce("--threads ordered" + bug("fatal_race")).err, HasSubstr("does not show on replay"));
  const Outcome outcome = reduce(bug("fatal_race"));
  EXPECT_THAT(outcome.out, HasSubstr("wrote out.c: 6 calls on 3 threads that run free")) << outcome;
  EXPECT_EQ(run_c().out, "passed\n");
  EXPECT_THAT(run_c(bug("fatal_race")).err, HasSubstr("SIGABRT in clEnqueueReadBuffer"));
}

TEST_F(Threads, ARaceThatSpoilsDataIsJudgedByTheReference) {
  record("readers");
  const Outcome outcome = reduce("--reference 0" + bug("spoiling_race"));
  EXPECT_THAT(outcome.out, HasSubstr("wrote out.c: 6 calls on 3 threads that run free")) << outcome;
  EXPECT_EQ(run_c().out, "passed\n");
  EXPECT_THAT(run_c(bug("spoiling_race")).out, HasSubstr("expected 0x01, got 0x02"));
}

// With a thread for each step, nothing but the order that was found holds them back. Each is late by chance.
TEST_F(Threads, AnyProgramPassesWithAThreadForEachStep) {
  capture("buffers maps images staging overwritten linking events gated chained svm threads short_run");
  replay::Script script = replay::load_capture(folder / "run/capture.trace");
  replay::arrange(script);
  for (Index thread = 0; replay::Step & step : script.steps) step.thread = ++thread;
  write("free.c",
        c_source(script, {.platform = "Portable Computing Language", .threading = replay::Threading::free}));
  const Outcome outcome =
      shell(R"(sed -E 's/^(#define AFTER_MARK.*)sched_yield\(\)/\1usleep(rand() % 20000)/' free.c >out.c)");
  ASSERT_THAT(read("out.c"), HasSubstr("usleep(rand()")) << outcome;
  const Outcome run = run_c("--wrap check:leaks=off");
  EXPECT_EQ(run.exit_code, 0) << run;
}

class FreeOrder : public Threads {
 protected:
  void plan(const std::string& scenario) {
    record(scenario);
    script_ = replay::load_capture(folder / "run/capture.trace");
    replay::arrange(script_);
    const replay::ThreadPlan plan = replay::plan_threads(script_, replay::Threading::free);
    before_ = plan.waits;
    for (const auto& steps : plan.threads) {
      for (size_t at = 1; at < steps.size(); ++at) before_[steps[at]].push_back(steps[at - 1]);
    }
  }

  Index call(std::string_view function, int skipped = 0) const {
    for (Index place = 0; place < script_.steps.size(); ++place) {
      const replay::Step& step = script_.steps[place];
      if (step.kind == replay::Step::Kind::call && step.function->name == function && skipped-- == 0)
        return place;
    }
    throw std::invalid_argument("no such call");
  }

  bool precedes(Index one, Index other) const {
    const auto before = before_.find(other);
    return before != before_.end() && std::ranges::any_of(before->second, [&](Index step) {
             return step == one || precedes(one, step);
           });
  }

 private:
  replay::Script script_;
  std::map<Index, std::vector<Index>> before_;
};

TEST_F(FreeOrder, KeepsWhatTheOutcomeDependsOn) {
  plan("relay");
  for (const auto& [one, other] : {std::pair{"clCreateBuffer", "clEnqueueFillBuffer"},
                                   {"clEnqueueFillBuffer", "clFinish"},
                                   {"clFinish", "clEnqueueNDRangeKernel"},
                                   {"clSetKernelArg", "clEnqueueNDRangeKernel"},
                                   {"clEnqueueNDRangeKernel", "clEnqueueMarkerWithWaitList"},
                                   {"clEnqueueMarkerWithWaitList", "clWaitForEvents"},
                                   {"clEnqueueNDRangeKernel", "clReleaseKernel"},
                                   {"clEnqueueReadBuffer", "clReleaseMemObject"}})
    EXPECT_TRUE(precedes(call(one), call(other))) << one << ", then " << other;
  EXPECT_FALSE(precedes(call("clFinish"), call("clSetKernelArg")));
  EXPECT_FALSE(precedes(call("clReleaseKernel"), call("clReleaseMemObject")));
}

TEST_F(FreeOrder, LetsThreadsShareAContextAndAQueue) {
  plan("readers");
  for (const char* function :
       {"clRetainContext", "clCreateBuffer", "clEnqueueReadBuffer", "clReleaseContext"}) {
    EXPECT_TRUE(precedes(call("clCreateContext"), call(function, 1))) << function;
    EXPECT_FALSE(precedes(call(function), call(function, 1))) << function;
  }
}

}  // namespace
}  // namespace ocltst::testing
