#include "pipe_test.hpp"

#include <numeric>

namespace ocltst::pipes {

std::vector<cl_uint> counting(size_t count, cl_uint first) {
  std::vector<cl_uint> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

cl::Pipe PipeTest::make_pipe(size_t capacity, size_t packet_size, cl_mem_flags flags) {
  return cl::Pipe(OCLTST_CREATE(clCreatePipe, context()(), flags, packet_size, capacity, nullptr));
}

cl::Kernel PipeTest::pipe_kernel(std::string_view file, const std::string& name, const std::string& options) {
  const std::string text = embedded_source(file);
  return kernel_with_fallback(name,
                              {{text, fmt::format("{} {} -D ALL", newest_c_option(), options)},
                               {text, fmt::format("{} {} -D WANT_{}", newest_c_option(), options, name)}});
}

std::vector<Note> PipeTest::try_to_move(std::string_view verb, const Way& way, const cl::Pipe& pipe,
                                        const cl::Buffer& packets, const Traffic& traffic) {
  if (std::string_view(way.label) == kSubGroup.label && !has_extension("cl_khr_subgroups"))
    require_feature("__opencl_c_subgroups");
  if (std::string_view(way.label) == kSubGroup.label) set_cause("sub-group reservations");
  const cl::Kernel mover = pipe_kernel("ways.cl", fmt::format("{}_{}", verb, way.label),
                                       fmt::format("-D PACKET={} -D LARGEST={}", packet_type.name,
                                                   packet_type.name == "Largest" ? packet_type.size : 1));
  require(traffic.group_size <= largest_group(mover), "the work-groups are too small");
  const auto notes = poisoned_buffer<Note>(traffic.packets());
  launch(mover, {.global = traffic.groups * traffic.group_size, .local = traffic.group_size}, pipe, packets,
         notes, traffic.rounds, traffic.each);
  return read(notes);
}

std::vector<Note> PipeTest::move(std::string_view verb, const Way& way, const cl::Pipe& pipe,
                                 const cl::Buffer& packets, const Traffic& traffic, Where where) {
  auto notes = try_to_move(verb, way, pipe, packets, traffic);
  std::vector<cl_int> statuses(notes.size());
  for (size_t i = 0; i < notes.size(); ++i) statuses[i] = notes[i].status;
  expect_all(statuses, 0,
             fmt::format("{}_pipe of {}, {}: each packet's status ({} for a failed reservation)", verb,
                         packet_type.name, way.label, Note::kNoReservation),
             where);
  return notes;
}

void PipeTest::put(const cl::Pipe& pipe, const std::vector<cl_uint>& words, Where where) {
  if (!words.empty())
    move("write", kPlain, pipe, buffer_from(words), {.rounds = cl_uint(words.size())}, where);
}

std::vector<cl_uint> PipeTest::take(const cl::Pipe& pipe, size_t count, Where where) {
  if (count == 0) return {};
  const auto words = poisoned_buffer<cl_uint>(count);
  move("read", kPlain, pipe, words, {.rounds = cl_uint(count)}, where);
  return read(words);
}

void PipeTest::expect_contents(const cl::Pipe& pipe, const std::vector<cl_uint>& words, Where where) {
  expect_equal(take(pipe, words.size(), where), words, "the packets in the pipe", where);
  const Note next = try_to_move("read", kPlain, pipe, poisoned_buffer<cl_uint>(1), {})[0];
  expect(next.is_refused(),
         fmt::format("read_pipe should then find the pipe empty, and gave {}", next.status), where);
}

}  // namespace ocltst::pipes
