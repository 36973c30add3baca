#include <chrono>
#include <optional>
#include <thread>

#include "memory_test.hpp"

namespace ocltst::memory {
namespace {

// Every argument but the data behind `ptr` is overwritten before the command may run.
class WaitList : public MemoryTest {
  Axis<cl_command_type> command{this,
                                "command",
                                {{"read", CL_COMMAND_READ_BUFFER},
                                 {"write", CL_COMMAND_WRITE_BUFFER},
                                 {"copy", CL_COMMAND_COPY_BUFFER},
                                 {"fill", CL_COMMAND_FILL_BUFFER},
                                 {"read_rect", CL_COMMAND_READ_BUFFER_RECT},
                                 {"write_rect", CL_COMMAND_WRITE_BUFFER_RECT},
                                 {"copy_rect", CL_COMMAND_COPY_BUFFER_RECT},
                                 {"map", CL_COMMAND_MAP_BUFFER},
                                 {"unmap", CL_COMMAND_UNMAP_MEM_OBJECT},
                                 {"migrate", CL_COMMAND_MIGRATE_MEM_OBJECTS}}};

  static constexpr size_t kSize = 512;
  std::array<size_t, 3> origin{};
  std::array<size_t, 3> region{kSize / 8, 4, 2};
  Bytes pattern;
  std::optional<Mapping> mapped;

  void run() override {
    const bool newer = *command == CL_COMMAND_FILL_BUFFER || *command == CL_COMMAND_MIGRATE_MEM_OBJECTS;
    require_version(1, newer ? 2 : 1);
    const Tracked& target = tracked(kSize);
    const Tracked& other = tracked(kSize);
    Bytes& host = hold(random_bytes(kSize));
    const Bytes host_before = host;
    cl::UserEvent gate = user_event();

    const cl::Event done = enqueue_after({gate}, target, other, host);
    origin = region = {1, 1, 1};
    std::ranges::fill(pattern, kPoison);
    queue().flush();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    const cl_int early_status = done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    const Bytes early_host = host;
    gate.setStatus(CL_COMPLETE);
    done.wait();

    expect_between(early_status, CL_RUNNING, CL_QUEUED,
                   "CL_EVENT_COMMAND_EXECUTION_STATUS before the user event");
    expect_equal(early_host, host_before, "the host's memory before the user event");
    set_severity(Severity::kMinor);
    expect_constant("command_type", done.getInfo<CL_EVENT_COMMAND_TYPE>(), *command, "CL_EVENT_COMMAND_TYPE");
    set_severity(Severity::kDefault);
    if (*command == CL_COMMAND_READ_BUFFER || *command == CL_COMMAND_READ_BUFFER_RECT) {
      expect_equal(host, target.expected, "the host's memory");
    } else if (*command == CL_COMMAND_MAP_BUFFER) {
      expect_equal(std::span(mapped->data(), kSize), target.expected, "the map");
    }
    expect_contents(target);
  }

  void close() override { mapped.reset(); }

  cl::Event enqueue_after(const std::vector<cl::Event>& after, const Tracked& target, const Tracked& other,
                          Bytes& host) {
    const cl::Buffer& buffer = target.buffer;
    const auto becomes = [&](std::span<const uint8_t> bytes) {
      std::ranges::copy(bytes, target.expected.begin());
    };
    cl::Event done;
    switch (*command) {
      case CL_COMMAND_READ_BUFFER:
        queue().enqueueReadBuffer(buffer, CL_FALSE, 0, kSize, host.data(), &after, &done);
        break;
      case CL_COMMAND_WRITE_BUFFER:
        queue().enqueueWriteBuffer(buffer, CL_FALSE, 0, kSize, host.data(), &after, &done);
        becomes(host);
        break;
      case CL_COMMAND_COPY_BUFFER:
        queue().enqueueCopyBuffer(other.buffer, buffer, 0, 0, kSize, &after, &done);
        becomes(other.expected);
        break;
      case CL_COMMAND_FILL_BUFFER:
        pattern = random_bytes(16);
        OCLTST_CHECK(clEnqueueFillBuffer(queue()(), buffer(), pattern.data(), pattern.size(), 0, kSize, 1,
                                         &after[0](), &done()));
        repeat_into(target.expected, pattern);
        break;
      case CL_COMMAND_READ_BUFFER_RECT:
        queue().enqueueReadBufferRect(buffer, CL_FALSE, origin, origin, region, 0, 0, 0, 0, host.data(),
                                      &after, &done);
        break;
      case CL_COMMAND_WRITE_BUFFER_RECT:
        queue().enqueueWriteBufferRect(buffer, CL_FALSE, origin, origin, region, 0, 0, 0, 0, host.data(),
                                       &after, &done);
        becomes(host);
        break;
      case CL_COMMAND_COPY_BUFFER_RECT:
        queue().enqueueCopyBufferRect(other.buffer, buffer, origin, origin, region, 0, 0, 0, 0, &after,
                                      &done);
        becomes(other.expected);
        break;
      case CL_COMMAND_MAP_BUFFER:
        mapped.emplace(queue(), buffer,
                       queue().enqueueMapBuffer(buffer, CL_FALSE, CL_MAP_READ, 0, kSize, &after, &done));
        break;
      case CL_COMMAND_UNMAP_MEM_OBJECT:
        mapped.emplace(queue(), buffer, queue().enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_WRITE, 0, kSize));
        std::ranges::copy(host, mapped->data());
        queue().enqueueUnmapMemObject(buffer, mapped->release(), &after, &done);
        becomes(host);
        break;
      default:
        // A list of cl::Memory would release the buffer, which is undefined while the command waits.
        OCLTST_CHECK(clEnqueueMigrateMemObjects(queue()(), 1, &buffer(), 0, 1, &after[0](), &done()));
    }
    return done;
  }
};
OCLTST_TEST(WaitList, .timeout = 5,
            .rule =
                "OpenCL API, section 5.11: a buffer command does not run before the events of its wait list "
                "are complete, and its event has its type. It keeps the origins, region and pattern that it "
                "was enqueued with.");

}  // namespace
}  // namespace ocltst::memory
