#include "commands.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace events {
namespace {

constexpr size_t kSize = Command::kSize;
constexpr size_t kCorner[] = {0, 0, 0};
constexpr size_t kPixels[] = {8, 8, 1};
constexpr size_t kRows[] = {32, 8, 1};
constexpr cl_image_format kPixelFormat{CL_RGBA, CL_UNSIGNED_INT8};

// Calls a clEnqueue function with the queue before the given arguments, and the events after them.
template <class Function, class... Arguments>
cl_int call(Command& c, Function function, Arguments... arguments) {
  return function(c.queue(), arguments..., c.wait_list.size(),
                  c.wait_list.empty() ? nullptr : c.wait_list.data(), &c.event());
}

template <class Function, class... Arguments>
cl_int call_to_map(Command& c, Function function, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  const auto map = [&](auto... all) {
    c.mapped = function(all..., &code);
    return code;
  };
  return call(c, map, c.source(), CL_FALSE, CL_MAP_READ, arguments...);
}

void prepare_kernel(Command& c) {
  c.kernel = c.test.kernel("events.cl", "copy");
  c.test.set_arguments(c.kernel, c.source, c.target, cl_uint{kSize / sizeof(cl_uint)});
}

void prepare_native(Command& c) {
  c.test.require(c.test.device().getInfo<CL_DEVICE_EXECUTION_CAPABILITIES>() & CL_EXEC_NATIVE_KERNEL,
                 "the device has no native kernels");
}

cl_int enqueue_native(Command& c) {
  std::array<void*, 2> places{c.host.data(), c.data.data()};
  void (*const copy)(void*) = [](void* copied) {
    std::memcpy(static_cast<void**>(copied)[0], static_cast<void**>(copied)[1], kSize);
  };
  return call(c, clEnqueueNativeKernel, copy, places.data(), sizeof(places), 0, nullptr, nullptr);
}

void prepare_fill(Command& c) { c.data.assign(kSize, 0x3c); }

void prepare_unmap(Command& c) {
  c.mapped = c.test.OCLTST_CREATE(clEnqueueMapBuffer, c.queue(), c.target(), CL_TRUE, CL_MAP_WRITE, 0, kSize,
                                  0, nullptr, nullptr);
  std::memcpy(c.mapped, c.data.data(), kSize);
}

cl_int enqueue_unmap(Command& c) {
  const cl_int code = call(c, clEnqueueUnmapMemObject, c.target(), c.mapped);
  if (code == CL_SUCCESS) c.mapped = nullptr;
  return code;
}

void prepare_svm_unmap(Command& c) {
  c.test.OCLTST_CHECK(
      clEnqueueSVMMap(c.queue(), CL_TRUE, CL_MAP_WRITE, c.svm.get(), kSize, 0, nullptr, nullptr));
  std::memcpy(c.svm.get(), c.data.data(), kSize);
}

}  // namespace

const std::vector<CommandKind>& all_commands() {
  using enum CommandKind::Place;
  // clang-format off
  static const std::vector<CommandKind> kinds = {
    {"kernel", CL_COMMAND_NDRANGE_KERNEL, 10, kBuffer, kBuffer, [](Command& c) {
       return call(c, clEnqueueNDRangeKernel, c.kernel(), 1, nullptr, kPixels, nullptr); }, prepare_kernel},
    {"task", CL_COMMAND_TASK, 10, kBuffer, kBuffer, [](Command& c) {
       return call(c, clEnqueueTask, c.kernel()); }, prepare_kernel},
    {"native_kernel", CL_COMMAND_NATIVE_KERNEL, 10, kHost, kHost, enqueue_native, prepare_native},
    {"read", CL_COMMAND_READ_BUFFER, 10, kBuffer, kHost, [](Command& c) {
       return call(c, clEnqueueReadBuffer, c.source(), CL_FALSE, 0, kSize, c.host.data()); }},
    {"write", CL_COMMAND_WRITE_BUFFER, 10, kHost, kBuffer, [](Command& c) {
       return call(c, clEnqueueWriteBuffer, c.target(), CL_FALSE, 0, kSize, c.data.data()); }},
    {"copy", CL_COMMAND_COPY_BUFFER, 10, kBuffer, kBuffer, [](Command& c) {
       return call(c, clEnqueueCopyBuffer, c.source(), c.target(), 0, 0, kSize); }},
    {"fill", CL_COMMAND_FILL_BUFFER, 12, kHost, kBuffer, [](Command& c) {
       return call(c, clEnqueueFillBuffer, c.target(), c.data.data(), 4, 0, kSize); }, prepare_fill},
    {"read_rect", CL_COMMAND_READ_BUFFER_RECT, 11, kBuffer, kHost, [](Command& c) {
       return call(c, clEnqueueReadBufferRect, c.source(), CL_FALSE, kCorner, kCorner, kRows, 0, 0, 0, 0,
                   c.host.data()); }},
    {"write_rect", CL_COMMAND_WRITE_BUFFER_RECT, 11, kHost, kBuffer, [](Command& c) {
       return call(c, clEnqueueWriteBufferRect, c.target(), CL_FALSE, kCorner, kCorner, kRows, 0, 0, 0, 0,
                   c.data.data()); }},
    {"copy_rect", CL_COMMAND_COPY_BUFFER_RECT, 11, kBuffer, kBuffer, [](Command& c) {
       return call(c, clEnqueueCopyBufferRect, c.source(), c.target(), kCorner, kCorner, kRows, 0, 0, 0, 0); }},
    {"map", CL_COMMAND_MAP_BUFFER, 10, kBuffer, kNowhere, [](Command& c) {
       return call_to_map(c, clEnqueueMapBuffer, 0, kSize); }},
    {"unmap", CL_COMMAND_UNMAP_MEM_OBJECT, 10, kHost, kBuffer, enqueue_unmap, prepare_unmap},
    {"migrate", CL_COMMAND_MIGRATE_MEM_OBJECTS, 12, kBuffer, kNowhere, [](Command& c) {
       return call(c, clEnqueueMigrateMemObjects, 1, &c.source(), 0); }},
    {"marker", CL_COMMAND_MARKER, 12, kNowhere, kNowhere, [](Command& c) {
       return call(c, clEnqueueMarkerWithWaitList); }},
    {"barrier", CL_COMMAND_BARRIER, 12, kNowhere, kNowhere, [](Command& c) {
       return call(c, clEnqueueBarrierWithWaitList); }},
    {"read_image", CL_COMMAND_READ_IMAGE, 10, kImage, kHost, [](Command& c) {
       return call(c, clEnqueueReadImage, c.source(), CL_FALSE, kCorner, kPixels, 0, 0, c.host.data()); }},
    {"write_image", CL_COMMAND_WRITE_IMAGE, 10, kHost, kImage, [](Command& c) {
       return call(c, clEnqueueWriteImage, c.target(), CL_FALSE, kCorner, kPixels, 0, 0, c.data.data()); }},
    {"copy_image", CL_COMMAND_COPY_IMAGE, 10, kImage, kImage, [](Command& c) {
       return call(c, clEnqueueCopyImage, c.source(), c.target(), kCorner, kCorner, kPixels); }},
    {"fill_image", CL_COMMAND_FILL_IMAGE, 12, kHost, kImage, [](Command& c) {
       const cl_uint4 colour{{c.data[0], c.data[1], c.data[2], c.data[3]}};
       return call(c, clEnqueueFillImage, c.target(), &colour, kCorner, kPixels); }, prepare_fill},
    {"image_to_buffer", CL_COMMAND_COPY_IMAGE_TO_BUFFER, 10, kImage, kBuffer, [](Command& c) {
       return call(c, clEnqueueCopyImageToBuffer, c.source(), c.target(), kCorner, kPixels, 0); }},
    {"buffer_to_image", CL_COMMAND_COPY_BUFFER_TO_IMAGE, 10, kBuffer, kImage, [](Command& c) {
       return call(c, clEnqueueCopyBufferToImage, c.source(), c.target(), 0, kCorner, kPixels); }},
    {"map_image", CL_COMMAND_MAP_IMAGE, 10, kImage, kNowhere, [](Command& c) {
       size_t pitch = 0;
       return call_to_map(c, clEnqueueMapImage, kCorner, kPixels, &pitch, nullptr); }},
    {"svm_copy", CL_COMMAND_SVM_MEMCPY, 20, kHost, kSvm, [](Command& c) {
       return call(c, clEnqueueSVMMemcpy, CL_FALSE, c.svm.get(), c.data.data(), kSize); }},
    {"svm_fill", CL_COMMAND_SVM_MEMFILL, 20, kHost, kSvm, [](Command& c) {
       return call(c, clEnqueueSVMMemFill, c.svm.get(), c.data.data(), 4, kSize); }, prepare_fill},
    {"svm_map", CL_COMMAND_SVM_MAP, 20, kSvm, kNowhere, [](Command& c) {
       return call(c, clEnqueueSVMMap, CL_FALSE, CL_MAP_READ, c.svm.get(), kSize); }},
    {"svm_unmap", CL_COMMAND_SVM_UNMAP, 20, kHost, kSvm, [](Command& c) {
       return call(c, clEnqueueSVMUnmap, c.svm.get()); }, prepare_svm_unmap},
    // Before 3.0, the type of the first and the profiling of the second are the driver's choice.
    {"svm_migrate", CL_COMMAND_SVM_MIGRATE_MEM, 30, kSvm, kNowhere, [](Command& c) {
       const void* moved = c.svm.get();
       return call(c, clEnqueueSVMMigrateMem, 1, &moved, nullptr, 0); }},
    {"svm_free", CL_COMMAND_SVM_FREE, 30, kSvm, kNowhere, [](Command& c) {
       void*& freed = c.test.hold<void*>(c.svm.get());
       const cl_int code = call(c, clEnqueueSVMFree, 1, &freed, nullptr, nullptr);
       if (code == CL_SUCCESS) std::ignore = c.svm.release();
       return code; }},
  };
  // clang-format on
  return kinds;
}

const CommandKind& command_named(std::string_view label) {
  return *std::ranges::find(all_commands(), label, &CommandKind::label);
}

std::vector<CommandKind> commands_named(std::initializer_list<std::string_view> labels) {
  std::vector<CommandKind> kinds;
  for (const std::string_view label : labels) kinds.push_back(command_named(label));
  return kinds;
}

Command& Command::prepare(ocltst::Test& test, const CommandKind& kind, const cl::CommandQueue& queue) {
  test.require_version(kind.since / 10, kind.since % 10);
  Command& c = *test.hold(std::make_unique<Command>(test, kind, queue));
  c.source = c.make(kind.from, c.data);
  c.target = c.make(kind.to, c.host);
  if (kind.prepare) kind.prepare(c);
  return c;
}

Command::Command(ocltst::Test& owner, const CommandKind& its_kind, const cl::CommandQueue& its_queue)
    : test(owner),
      kind(its_kind),
      queue(its_queue),
      data(owner.random_bytes(kSize)),
      reader_(owner.make_queue()) {}

// The test is gone by now, and its queues are idle.
Command::~Command() {
  if (!mapped) return;
  clEnqueueUnmapMemObject(reader_(), source() ? source() : target(), mapped, 0, nullptr, nullptr);
  clFinish(reader_());
}

cl::Memory Command::make(CommandKind::Place place, const ocltst::Bytes& contents) {
  if (place == CommandKind::kBuffer) return test.buffer_from(contents);
  if (place == CommandKind::kImage) {
    test.require_image_format(kPixelFormat);
    return cl::Memory(
        test.OCLTST_CREATE(clCreateImage2D, test.context()(), CL_MEM_COPY_HOST_PTR, &kPixelFormat, kPixels[0],
                           kPixels[1], 0, const_cast<uint8_t*>(contents.data())),
        false);
  }
  if (place == CommandKind::kSvm) {
    svm = std::move(test.allocate_svm(kSize));
    test.OCLTST_CHECK(
        clEnqueueSVMMemcpy(reader_(), CL_TRUE, svm.get(), contents.data(), kSize, 0, nullptr, nullptr));
  }
  return {};
}

cl_int Command::try_to_enqueue(const Events& after) {
  for (const cl::Event& earlier : after) wait_list.push_back(earlier());
  return kind.enqueue(*this);
}

const cl::Event& Command::enqueue(const Events& after) {
  test.check(try_to_enqueue(after), fmt::format("the call that enqueues the {}", kind.label));
  return event;
}

cl_int Command::read_target() {
  switch (kind.to) {
    case CommandKind::kBuffer:
      return clEnqueueReadBuffer(reader_(), target(), CL_TRUE, 0, kSize, host.data(), 0, nullptr, nullptr);
    case CommandKind::kImage:
      return clEnqueueReadImage(reader_(), target(), CL_TRUE, kCorner, kPixels, 0, 0, host.data(), 0, nullptr,
                                nullptr);
    case CommandKind::kSvm:
      return clEnqueueSVMMemcpy(reader_(), CL_TRUE, host.data(), svm.get(), kSize, 0, nullptr, nullptr);
    default:
      return CL_SUCCESS;
  }
}

void Command::expect_done() {
  test.set_severity(ocltst::Severity::kCritical);  // Also in a test of queries.
  test.expect_equal(status_of(event), CL_COMPLETE, "the command's status");
  if (kind.to != CommandKind::kNowhere) {
    test.check(read_target(), "the call that reads the result");
    test.expect_equal(host, data, "the command's result");
  }
  test.set_severity(ocltst::Severity::kDefault);
}

void Command::expect_not_done() {
  // After a failed event a driver may refuse any call.
  if (const cl_int code = read_target(); code != CL_SUCCESS) {
    return test.warn("cannot see whether the command ran: a read returned " + ocltst::error_name(code));
  }
  test.expect_all(host, ocltst::kPoison, "the target of a command that must not run");
}

}  // namespace events
