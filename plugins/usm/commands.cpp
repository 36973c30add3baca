// "Filling and Copying Unified Shared Memory", and "Unified Shared Memory Hints".
#include <algorithm>
#include <chrono>
#include <thread>

#include "usm_test.hpp"

namespace ocltst::usm {
namespace {

constexpr Kind kCopiedKinds[] = {kHost, kOnDevice, kShared, kCrossDevice, kPlain};

class Copy : public UsmTest {
  Axis<Kind> from_kind{this, "from", kCopiedKinds};
  Axis<Kind> to_kind{this, "to", kCopiedKinds};
  Axis<bool> blocking{this, "blocking", {true, false}};

  void run() override {
    constexpr size_t kLong = 300'007;
    const Memory& from = memory(*from_kind, kLong + 16);
    Memory& to = memory(*to_kind, kLong + 16);
    for (const auto& [source, target, size] :
         {std::array<size_t, 3>{5, 3, kLong}, {0, kLong + 15, 1}, {64, 128, 256}}) {
      api.copy.checked(queue()(), *blocking, to.data + target, from.data + source, size, 0, nullptr, nullptr);
      if (!*blocking) queue().finish();
      std::copy_n(&from.expected[source], size, &to.expected[target]);
      expect_memory(to,
                    fmt::format("the target after a copy of {} bytes from {} to {}", size, source, target));
    }
    expect_memory(from, "the source");
  }
};
OCLTST_TEST(
    Copy,
    .rule =
        "cl_intel_unified_shared_memory, section \"Filling and Copying Unified Shared Memory\": a copy moves "
        "exactly its bytes between any two kinds of memory. A blocking one has done so when it returns.");

class CopyWithin : public UsmTest {
  Axis<Kind> kind{this, "kind", kAllocatedKinds};
  Axis<bool> upwards{this, "way", {{"up", true}, {"down", false}}};

  void run() override {
    Memory& both = memory(*kind);
    const size_t size = 1001;
    const size_t source = 7 + (*upwards ? 0 : size);
    const size_t target = 7 + (*upwards ? size : 0);
    api.copy.checked(queue()(), CL_TRUE, both.data + target, both.data + source, size, 0, nullptr, nullptr);
    std::copy_n(&both.expected[source], size, &both.expected[target]);
    expect_memory(both, "the allocation");
  }
};
OCLTST_TEST(
    CopyWithin,
    .rule =
        "cl_intel_unified_shared_memory, section \"Filling and Copying Unified Shared Memory\": a copy may "
        "be within one allocation if the two ranges do not overlap, which ranges that only touch do not.");

class Fill : public UsmTest {
  Axis<Kind> kind{this, "kind", kAccessibleKinds};
  Axis<size_t> size{this, "pattern", {1, 2, 4, 8, 16, 32, 64, 128}};

  void run() override {
    require(*size <= api.largest_type(), "the device has no type of this size");
    Memory& to = memory(*kind);
    Bytes& pattern = hold(random_bytes(*size));
    const size_t first = 3 * *size;
    const size_t length = 27 * *size;
    for (size_t i = 0; i < length; ++i) to.expected[first + i] = pattern[i % *size];

    cl::UserEvent gate = user_event();
    api.fill.checked(queue()(), to.data + first, pattern.data(), *size, length, 1, &gate(), nullptr);
    for (uint8_t& byte : pattern) byte ^= 0xff;
    gate.setStatus(CL_COMPLETE);
    queue().finish();
    expect_memory(to, "the memory after the fill");
  }
};
OCLTST_TEST(Fill, .timeout = kMayHang,
            .rule =
                "cl_intel_unified_shared_memory, section \"Filling and Copying Unified Shared Memory\": a "
                "fill writes its pattern over exactly its range. The pattern's memory may be reused once the "
                "call returns.");

class Migrate : public UsmTest {
  Axis<Kind> kind{this, "kind", {kShared, kCrossDevice}};
  Axis<cl_mem_migration_flags> flags{this,
                                     "flags",
                                     {{"to_device", 0},
                                      {"to_host", CL_MIGRATE_MEM_OBJECT_HOST},
                                      {"undefined", CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED}}};
  Axis<bool> back{this, "then", {{"", false}, {"and_back", true}}};

  void run() override {
    require(*flags != 0 || api.has_version(2),
            "before version 1.2 of the extension, a migration needs a flag");
    const Memory& source = memory(kOnDevice);
    Memory& moved = memory(*kind);
    api.migrate.checked(queue()(), moved.data, kSize, *flags, 0, nullptr, nullptr);
    const Memory& from = *flags == CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED ? source : moved;
    start(kernel_on("stir", {from.data, moved.data}), kSize / kWord);
    stir_on_host(from.expected.data(), moved.expected.data(), kSize / kWord);
    if (*back)
      api.migrate.checked(queue()(), moved.data, kSize, CL_MIGRATE_MEM_OBJECT_HOST, 0, nullptr, nullptr);
    queue().finish();
    expect_memory(moved, "the memory after the migration and a kernel");
  }
};
OCLTST_TEST(
    Migrate,
    .rule =
        "cl_intel_unified_shared_memory, section \"Unified Shared Memory Hints\": a shared allocation may be "
        "migrated any number of times, and keeps its contents unless they are declared undefined.");

struct CommandType {
  const char* label;
  cl_command_type type;
};

class CommandTest : public UsmTest {
 protected:
  Axis<CommandType> command{
      this,
      "command",
      {CommandType{"fill", CL_COMMAND_MEMFILL_INTEL}, CommandType{"copy", CL_COMMAND_MEMCPY_INTEL},
       CommandType{"migrate", CL_COMMAND_MIGRATEMEM_INTEL},
       CommandType{"advise", CL_COMMAND_MEMADVISE_INTEL}}};

  void open() override {
    const bool is_hint =
        command->type == CL_COMMAND_MIGRATEMEM_INTEL || command->type == CL_COMMAND_MEMADVISE_INTEL;
    from = &memory(kOnDevice);
    to = &memory(is_hint ? kShared : kOnDevice);
  }

  // Skips if the device refuses an advice of 0, since the extension defines none.
  cl::Event enqueue_command(const cl::CommandQueue& on, const std::vector<cl_event>& after) {
    cl::Event event;
    const cl_uint count = after.size();
    const cl_event* const waits = after.empty() ? nullptr : after.data();
    if (command->type == CL_COMMAND_MEMFILL_INTEL) {
      const uint8_t byte = 0x3c;
      api.fill.checked(on(), to->data, &byte, 1, kSize, count, waits, &event());
      std::ranges::fill(to->expected, byte);
    } else if (command->type == CL_COMMAND_MEMCPY_INTEL) {
      api.copy.checked(on(), CL_FALSE, to->data, from->data, kSize, count, waits, &event());
      to->expected = from->expected;
    } else if (command->type == CL_COMMAND_MIGRATEMEM_INTEL) {
      api.migrate.checked(on(), to->data, kSize, CL_MIGRATE_MEM_OBJECT_HOST, count, waits, &event());
    } else {
      const cl_int code = api.advise(on(), to->data, kSize, 0, count, waits, &event());
      require(code != CL_INVALID_VALUE, "the device takes no advice of 0");
      check(code, api.advise.name());
    }
    return event;
  }

  Memory* from = nullptr;
  Memory* to = nullptr;
};

class CommandEvent : public CommandTest {
  void run() override {
    const cl::CommandQueue on = make_queue(CL_QUEUE_PROFILING_ENABLE);
    const cl::Event event = enqueue_command(on, {});
    event.wait();
    expect_memory(*to, "the memory after the command");
    set_severity(Severity::kMinor);
    expect_equal(event.getInfo<CL_EVENT_COMMAND_QUEUE>()(), on(), "CL_EVENT_COMMAND_QUEUE");
    const std::array times{event.getProfilingInfo<CL_PROFILING_COMMAND_QUEUED>(),
                           event.getProfilingInfo<CL_PROFILING_COMMAND_SUBMIT>(),
                           event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
                           event.getProfilingInfo<CL_PROFILING_COMMAND_END>()};
    expect(std::ranges::is_sorted(times), "QUEUED, SUBMIT, START and END are in order");
    expect_constant("command_type", event.getInfo<CL_EVENT_COMMAND_TYPE>(), command->type);
  }
};
OCLTST_TEST(CommandEvent,
            .rule =
                "cl_intel_unified_shared_memory, section \"New API Enums\": the event of a fill, copy, "
                "migration or advice has that command's own type, and a queue and times like any other.");

class CommandWaits : public CommandTest {
  Axis<bool> by_list{this, "for", {{"wait_list", true}, {"queue", false}}};

  void run() override {
    using namespace std::chrono_literals;
    cl::UserEvent gate = user_event();
    if (!*by_list) OCLTST_CHECK(clEnqueueMarkerWithWaitList(queue()(), 1, &gate(), nullptr));
    const cl::Event event = enqueue_command(queue(), std::vector<cl_event>(*by_list, gate()));
    queue().flush();
    std::this_thread::sleep_for(5ms);
    const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
    gate.setStatus(CL_COMPLETE);
    expect(status == CL_QUEUED || status == CL_SUBMITTED,
           fmt::format("the command should still be waiting, and has the status {}", status));
    event.wait();
    expect_memory(*to, "the memory after the command");
  }
};
OCLTST_TEST(CommandWaits, .timeout = kMayHang,
            .rule =
                "cl_intel_unified_shared_memory, section \"Unified Shared Memory\": a fill, copy, migration "
                "or advice waits for its wait list, and in an in-order queue for the command before it.");

}  // namespace
}  // namespace ocltst::usm
