// How long a program waits for a launch, and for a build.
#include <bit>
#include <random>

#include "launches.hpp"
#include "sampler.hpp"

namespace perf {
namespace {

class LaunchLatency : public ocltst::Test {
  enum class Span { kQueuedToStart, kRoundTrip, kBackToBack };

  Axis<Span> span{this,
                  "span",
                  {{"queued_to_start", Span::kQueuedToStart},
                   {"round_trip", Span::kRoundTrip},
                   {"back_to_back", Span::kBackToBack}}};
  Sampler sampler{this};

  void run() override {
    const cl::Kernel counter = kernel("latency.cl", "count");
    LaunchCount launches(*this);
    set_arguments(counter, launches.buffer());
    const auto round_trip = [&] {
      launches.enqueue(counter, 1, 1, queue());
      queue().finish();
    };

    Timing timing;
    if (*span == Span::kBackToBack) {
      timing = sampler.sample_queued([&] { launches.enqueue(counter, 1, 1, queue()); });
    } else if (*span == Span::kRoundTrip) {
      timing = sampler.sample([&] { return seconds_of(round_trip); });
    } else {
      const cl::CommandQueue profiled = make_queue(CL_QUEUE_PROFILING_ENABLE);
      timing = sampler.sample([&] {
        cl::Event event;
        launches.enqueue(counter, 1, 1, profiled, &event);
        profiled.finish();
        const auto nanoseconds = static_cast<cl_long>(event.getProfilingInfo<CL_PROFILING_COMMAND_START>() -
                                                      event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>());
        return nanoseconds / 1e9;
      });
    }

    launches.expect_all_ran();
    sampler.report_time("latency", timing);
  }
};
const ocltst::Register<LaunchLatency> launch_latency(
    "LaunchLatency",
    traits("OpenCL API, section 5.10: each launch runs its kernel once. No speed is required."));

// From source to a built program, and on to its first result: some drivers compile at the first launch.
class BuildTime : public ocltst::Test {
  static constexpr cl_uint kRounds = 100;

  Axis<bool> fresh{this, "source", {{"new_source", true}, {"same_source", false}}};
  Sampler sampler{this};

  void run() override {
    require_compiler();
    const auto out = poisoned_buffer<cl_uint>(1);
    std::random_device unseeded;  // A seeded source would be in the driver's cache from the last run.
    std::vector<double> builds;

    const Timing to_result = sampler.sample([&] {
      const cl_uint nonce = *fresh ? unseeded() : 1;
      const auto source = fmt::format("#define NONCE {}u\n{}", nonce, ocltst::embedded_source("build.cl"));
      write(out, ocltst::poisoned<cl_uint>(1));
      cl::Program made;
      builds.push_back(seconds_of([&] {
        made = cl::Program(context(), source);
        build(made);
      }));
      const double launching = seconds_of([&] { launch(kernel(made, "work"), 1, out, kRounds).wait(); });
      expect_equal(read(out)[0], result_for(nonce));
      return builds.back() + launching;
    });

    sampler.report_time("build", timing_of({builds.begin() + 1, builds.end()}));
    sampler.report_time("first result", to_result);
  }

  static cl_uint result_for(cl_uint state) {
    for (cl_uint round = 0; round < kRounds; ++round) {
      state = state & 1 ? std::rotl(state, 7) + round : (state * uint64_t{0x9e3779b9} >> 32) ^ state;
    }
    return state;
  }
};
const ocltst::Register<BuildTime> build_time("BuildTime",
                                             traits("OpenCL API, section 5.8.4: a valid program builds, and "
                                                    "its kernel then runs. No speed is required."));

}  // namespace
}  // namespace perf
