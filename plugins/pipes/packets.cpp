// What goes into a pipe comes out of it.
#include <algorithm>

#include <ocltst/clc/types.hpp>
#include <ocltst/hostapi/answers.hpp>

#include "pipe_test.hpp"

namespace ocltst::pipes {
namespace {

class PacketTest : public PipeTest {
 protected:
  // Every packet is read exactly once, in whatever order. Bytes past `used` are a vector's padding.
  void round_trip(const Way& writer, const Way& reader, const Bytes& sent, size_t used) {
    const cl::Pipe pipe = make_pipe(kWritten.packets(), packet_type.size);
    const auto received = poisoned_buffer(sent.size());
    move("write", writer, pipe, buffer_from(sent), kWritten);
    move("read", reader, pipe, received, kRead);
    expect_equal(sorted(read(received), used), sorted(sent, used),
                 fmt::format("the sorted {} packets", packet_type.name));
  }

  void round_trip(clc::Type type, const Way& way) {
    require_type(type);
    const size_t used = type.lanes * type.lane_size;
    packet_type = {type.name(), type.lanes == 3 ? used / 3 * 4 : used};
    Bytes sent = random_packets();
    if (type.is_float()) clc::make_normal(type, sent);
    round_trip(way, way, sent, used);
  }

  Bytes random_packets() { return random_bytes(kWritten.packets() * packet_type.size); }

 private:
  static constexpr Traffic kWritten{.groups = 7, .group_size = 20, .rounds = 2, .each = 3};
  static constexpr Traffic kRead{.groups = 5, .group_size = 28, .rounds = 2, .each = 3};

  Bytes sorted(const Bytes& packets, size_t used) const {
    std::vector<Bytes> each;
    for (auto at = packets.begin(); at != packets.end(); at += packet_type.size)
      each.emplace_back(at, at + used);
    std::ranges::sort(each);
    Bytes joined;
    for (const Bytes& packet : each) joined.insert(joined.end(), packet.begin(), packet.end());
    return joined;
  }
};

class Ways : public PacketTest {
  Axis<Way> writer{this, "write", kWays};
  Axis<Way> reader{this, "read", kWays};

  void run() override { round_trip(*writer, *reader, random_packets(), packet_type.size); }
};
OCLTST_TEST(Ways,
            .rule =
                "OpenCL C, section 6.15.18: every packet that is written to a pipe is read exactly once, "
                "with or without a work-item's, sub-group's or work-group's reservation at either end.");

constexpr const char* kTypesRule =
    "OpenCL C, section 6.15.18: a packet may be of any scalar or vector type, and comes out of the pipe as "
    "it went in.";

class Types : public PacketTest {
  TypeAxis<cl_uchar, cl_short, cl_long, cl_float4, cl_double16> type{this, "type"};
  Axis<Way> way{this, "way", kWays};

  void run() override { round_trip(*type, *way); }
};
OCLTST_TEST(Types, .rule = kTypesRule);

std::vector<clc::Type> every_type() {
  std::vector<clc::Type> scalars(clc::kCoreScalars.begin(), clc::kCoreScalars.end());
  scalars.push_back(clc::kHalf);
  std::vector<clc::Type> types;
  for (clc::Type type : scalars) {
    for (const size_t lanes : {1, 2, 3, 4, 8, 16}) {
      type.lanes = lanes;
      types.push_back(type);
    }
  }
  return types;
}

class AllTypes : public PacketTest {
  Axis<clc::Type> type{this, "type", every_type()};
  Axis<Way> way{this, "way", kWays};

  void run() override { round_trip(*type, *way); }
};
OCLTST_TEST(AllTypes, .tags = {"slow"}, .rule = kTypesRule);

class Structures : public PacketTest {
  Axis<PacketType> type{
      this,
      "type",
      {{"three_bytes", {"ThreeBytes", 3}}, {"mixed", {"Mixed", 12}}, {"largest", {"Largest", 0}}}};
  Axis<Way> way{this, "way", kWays};

  void run() override {
    constexpr cl_uint kMostTried = 16384;
    packet_type = *type;
    if (type->size == 0)
      packet_type.size =
          std::min(hostapi::device_answer<cl_uint>(*this, CL_DEVICE_PIPE_MAX_PACKET_SIZE), kMostTried);
    round_trip(*way, *way, random_packets(), packet_type.size);
  }
};
OCLTST_TEST(Structures, .rule =
                            "OpenCL C, section 6.15.18: a packet may be a structure of any size up to "
                            "CL_DEVICE_PIPE_MAX_PACKET_SIZE, and comes out of the pipe as it went in.");

class Relay : public PipeTest {
  Axis<std::string> manner{this, "through", {"private", "local", "global", "function", "indices_twice"}};

  void run() override {
    const auto words = random_values<cl_uint>(24);
    const cl::Pipe from = make_pipe(words.size());
    const cl::Pipe to = make_pipe(words.size());
    const auto failures = buffer_from(std::vector<cl_uint>{0});
    put(from, words);
    launch(pipe_kernel("uses.cl", fmt::format("relay_{}", *manner)), 1, from, to, cl_uint(words.size()),
           poisoned_buffer<cl_uint>(1), failures);
    expect_all(read(failures), 0, "calls that failed");
    expect_contents(to, words);
    expect_contents(from, {});
  }
};
OCLTST_TEST(
    Relay,
    .rule =
        "OpenCL C, section 6.15.18.2: read_pipe and write_pipe take a packet in private, local or global "
        "memory, work in a function that is given the pipe, and may use an index of a reservation again.");

class AcrossQueues : public PipeTest {
  void run() override {
    const auto words = random_values<cl_uint>(2000);
    const cl::Pipe pipes[] = {make_pipe(words.size()), make_pipe(words.size()), make_pipe(words.size())};
    const auto failures = buffer_from(std::vector<cl_uint>{0});
    const auto scratch = poisoned_buffer<cl_uint>(1);
    put(pipes[0], words);
    std::vector<cl::Event> before;
    for (size_t i = 0; i < 2; ++i) {
      const cl::CommandQueue on = make_queue();
      before = {launch(pipe_kernel("uses.cl", "relay_private"), {.global = 1, .queue = on, .after = before},
                       pipes[i], pipes[i + 1], cl_uint(words.size()), scratch, failures)};
      on.flush();
    }
    before[0].wait();
    expect_all(read(failures), 0, "calls that failed");
    expect_contents(pipes[2], words);
  }
};
OCLTST_TEST(AcrossQueues, .rule =
                              "OpenCL API, section 5.4: a pipe's contents pass from one kernel to the next "
                              "at a synchronisation point, also between queues.");

// The same kernel without the misuse does compile.
class Restrictions : public PipeTest {
  Axis<std::string> misuse{
      this,
      "misuse",
      {"read_write", "write_to_read_only", "write_to_unqualified", "read_from_write_only", "operator",
       "variable", "member", "pointer", "program_scope", "returned"}};

  void run() override {
    program("restrictions.cl", newest_c_option());
    const std::string options = fmt::format("{} -D WITH_{}", newest_c_option(), *misuse);
    expect_error(try_build(embedded_source("restrictions.cl"), options).error, CL_BUILD_PROGRAM_FAILURE,
                 "clBuildProgram");
  }
};
OCLTST_TEST(Restrictions, .rule =
                              "OpenCL C, section 6.15.18.1: a pipe can only be a function's parameter, is "
                              "either read_only or write_only, and is used only by the pipe functions that "
                              "fit its access. Any other use does not compile.");

}  // namespace
}  // namespace ocltst::pipes
