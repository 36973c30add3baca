// What the tests of pipes share. Sections are those of "Pipe Functions" in the OpenCL C specification.
#pragma once

#include <ocltst/sdk/test.hpp>

namespace ocltst::pipes {

// Who reserves the packets. The label is also the end of two kernels' names in ways.cl.
struct Way {
  const char* label;
};
inline constexpr Way kPlain{"plain"};
inline constexpr Way kWorkItem{"work_item"};
inline constexpr Way kWorkGroup{"work_group"};
inline constexpr Way kSubGroup{"sub_group"};
inline constexpr Way kWays[] = {kPlain, kWorkItem, kWorkGroup, kSubGroup};
inline constexpr Way kReservingWays[] = {kWorkItem, kWorkGroup, kSubGroup};

struct PacketType {
  std::string name = "uint";
  size_t size = sizeof(cl_uint);
};

// In each round, each work-item moves `each` packets: with one reservation, or as its share of one.
struct Traffic {
  size_t packets() const { return groups * group_size * rounds * each; }

  size_t groups = 1;
  size_t group_size = 1;
  cl_uint rounds = 1;
  cl_uint each = 1;
};

// What became of a packet, as in ways.cl.
struct Note {
  static constexpr cl_int kNoReservation = 1;

  // As a call on a full or an empty pipe is.
  bool is_refused() const { return status < 0 && status != poisoned<cl_int>(1)[0]; }

  cl_int status;  // Else what read_pipe or write_pipe returned.
  cl_uint index;  // In its reservation.
  cl_uint first;  // The packet that has index 0.
};

class PipeTest : public Test {
 public:
  void open() override { require_feature("__opencl_c_pipes"); }

 protected:
  cl::Pipe make_pipe(size_t capacity, size_t packet_size = sizeof(cl_uint), cl_mem_flags flags = 0);
  // Of a file whose kernels are each under `#if ALL || WANT_name`.
  cl::Kernel pipe_kernel(std::string_view file, const std::string& name, const std::string& options = {});

  // Runs "write" or "read" of ways.cl. A group size that the kernel cannot have is a skip.
  std::vector<Note> try_to_move(std::string_view verb, const Way& way, const cl::Pipe& pipe,
                                const cl::Buffer& packets, const Traffic& traffic);
  // The same, where every packet must go through.
  std::vector<Note> move(std::string_view verb, const Way& way, const cl::Pipe& pipe,
                         const cl::Buffer& packets, const Traffic& traffic, Where where = Where::current());

  // These two move words one by one, from a single work-item.
  void put(const cl::Pipe& pipe, const std::vector<cl_uint>& words, Where where = Where::current());
  std::vector<cl_uint> take(const cl::Pipe& pipe, size_t count, Where where = Where::current());
  // Takes them, and finds the pipe empty then.
  void expect_contents(const cl::Pipe& pipe, const std::vector<cl_uint>& words,
                       Where where = Where::current());

  PacketType packet_type;
};

// first, first + 1, ...
std::vector<cl_uint> counting(size_t count, cl_uint first = 0);

}  // namespace ocltst::pipes
