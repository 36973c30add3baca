// Full and empty pipes, the queries of a kernel, and the device's limits.
#include <algorithm>

#include <ocltst/hostapi/answers.hpp>

#include "pipe_test.hpp"

namespace ocltst::pipes {
namespace {

class Contention : public PipeTest {
  Axis<bool> writes{this, "pipe", {{"full", true}, {"empty", false}}};
  Axis<size_t> capacity{this, "capacity", {1, 100, 1024}};

  void run() override {
    const Traffic traffic{.groups = 64, .group_size = 24};
    const cl::Pipe pipe = make_pipe(*capacity);
    const auto packets =
        *writes ? buffer_from(counting(traffic.packets())) : poisoned_buffer<cl_uint>(traffic.packets());
    if (!*writes) put(pipe, counting(*capacity));

    const auto notes = try_to_move(*writes ? "write" : "read", kPlain, pipe, packets, traffic);
    const auto words = read(packets);
    std::vector<cl_uint> moved;
    for (size_t i = 0; i < notes.size(); ++i) {
      if (notes[i].status == 0) moved.push_back(words[i]);
    }
    expect_equal(moved.size(), *capacity, "calls that gave 0");
    expect_equal(std::ranges::count_if(notes, &Note::is_refused), notes.size() - *capacity,
                 "calls that gave a negative value");
    auto in_pipe = *writes ? take(pipe, *capacity) : counting(*capacity);
    std::ranges::sort(in_pipe);
    std::ranges::sort(moved);
    expect_equal(moved, in_pipe, "the sorted packets of the calls that gave 0");
    expect_contents(pipe, {});
  }
};
OCLTST_TEST(Contention,
            .rule =
                "OpenCL C, section 6.15.18.2: write_pipe and read_pipe return 0 for as many work-items as "
                "there is room or packets for. The others get a negative value and leave the pipe as it is.");

class ReserveTooMany : public PipeTest {
  Axis<bool> writes{this, "verb", {{"write", true}, {"read", false}}};
  Axis<Way> way{this, "way", kReservingWays};
  Axis<cl_uint> asked{this, "asked", {{"one_more", 6}, {"above_capacity", 11}}};

  void run() override {
    const char* const verb = *writes ? "write" : "read";
    const cl::Pipe pipe = make_pipe(10);
    put(pipe, counting(5));
    const auto packets = *writes ? buffer_from(counting(*asked, 5)) : poisoned_buffer<cl_uint>(*asked);
    expect_equal(
        try_to_move(verb, *way, pipe, packets, {.each = *asked})[0].status, Note::kNoReservation,
        fmt::format("the status of {} packets with 5 to be had, 1 for a reservation that is not valid",
                    *asked));

    move(verb, *way, pipe, packets, {.each = 5});
    if (!*writes) expect_equal(read(packets, 0, 5), counting(5), "the packets that were read then");
    expect_contents(pipe, counting(*writes ? 10 : 0));
  }
};
OCLTST_TEST(ReserveTooMany, .rule =
                                "OpenCL C, section 6.15.18.2: a reservation of more than there is room or "
                                "packets for is not valid, and takes nothing from the pipe.");

class KernelQueries : public PipeTest {
  Axis<bool> writes{this, "end", {{"read_only", false}, {"write_only", true}}};
  Axis<size_t> capacity{this, "capacity", {1, 13, 64}};

  void run() override {
    const cl::Pipe pipe = make_pipe(*capacity);
    size_t held = 0;
    for (const size_t next : {size_t{0}, *capacity, *capacity / 3, *capacity - 1, size_t{0}}) {
      if (next > held) put(pipe, counting(next - held));
      if (next < held) take(pipe, held - next);
      held = next;
      const auto answers = poisoned_buffer<cl_uint>(2);
      launch(pipe_kernel("uses.cl", *writes ? "ask_writer" : "ask_reader"), 1, pipe, answers);
      const auto got = read(answers);
      expect_equal(got[0], *capacity, "get_pipe_max_packets");
      if (*writes && got[1] != held && got[1] == *capacity - held) {
        warn("get_pipe_num_packets takes a writer's \"available entries\" to be the free ones");
      } else {
        expect_equal(got[1], held, "get_pipe_num_packets");
      }
    }
  }
};
OCLTST_TEST(KernelQueries, .rule =
                               "OpenCL C, section 6.15.18.4: at either end of a pipe, get_pipe_max_packets "
                               "gives its capacity and get_pipe_num_packets the packets in it.");

class NullReserveId : public PipeTest {
  void run() override {
    const auto is_valid = poisoned_buffer<cl_uint>(1);
    launch(pipe_kernel("uses.cl", "null_id"), 1, is_valid);
    expect_all(read(is_valid), 0, "is_valid_reserve_id(CLK_NULL_RESERVE_ID)");
  }
};
OCLTST_TEST(NullReserveId,
            .rule = "OpenCL C, section 6.15.18: CLK_NULL_RESERVE_ID is a reservation that is not valid.");

class ActiveReservations : public PipeTest {
  void run() override {
    constexpr cl_uint kMostTried = 32;
    const cl_uint count =
        std::min(hostapi::device_answer<cl_uint>(*this, CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS), kMostTried);
    const auto words = random_values<cl_uint>(count);
    const cl::Pipe from = make_pipe(count);
    const cl::Pipe to = make_pipe(count);
    const auto failures = buffer_from(std::vector<cl_uint>{0});
    put(from, words);
    launch(pipe_kernel("uses.cl", "relay_all_reserved"), 1, from, to, count, poisoned_buffer<cl_uint>(1),
           failures);
    expect_all(read(failures), 0, "calls that failed");
    expect_contents(to, words);
  }
};
OCLTST_TEST(ActiveReservations,
            .rule =
                "OpenCL C, section 6.15.18.3: a work-item may have CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS "
                "reservations on a pipe at once, and they keep their order.");

class MostArguments : public PipeTest {
  void run() override {
    constexpr cl_uint kMostTried = 64;
    const cl_uint count =
        std::min(hostapi::device_answer<cl_uint>(*this, CL_DEVICE_MAX_PIPE_ARGS), kMostTried);
    std::string list;
    for (cl_uint i = 0; i < count; ++i) list += fmt::format("EACH({})", i);
    const std::string source = fmt::format("#define PIPES {}\n{}", list, embedded_source("many.cl"));
    cl::Kernel many = kernel(program_from_source(source, newest_c_option()), "many");
    std::vector<cl::Pipe> pipes;
    for (cl_uint i = 0; i < count; ++i) many.setArg(i, pipes.emplace_back(make_pipe(2)));
    many.setArg(count, cl_uint{1000});
    queue().enqueueNDRangeKernel(many, cl::NullRange, 1);
    for (cl_uint i = 0; i < count; ++i) expect_contents(pipes[i], {1000 + i});
  }
};
OCLTST_TEST(
    MostArguments,
    .rule = "OpenCL API, section 4.2: a kernel may have as many pipes as CL_DEVICE_MAX_PIPE_ARGS says.");

}  // namespace
}  // namespace ocltst::pipes
