// "Migrating Memory Objects": a migration moves storage and keeps its contents, unless told to drop them.
#include <ocltst/clc/device_pairs.hpp>

#include "memory_test.hpp"

namespace ocltst::memory {
namespace {

class Migrate : public MemoryTest {
  Axis<cl_mem_migration_flags> flags{
      this,
      "flags",
      {{"to_device", 0},
       {"to_host", CL_MIGRATE_MEM_OBJECT_HOST},
       {"to_device_undefined", CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED},
       {"to_host_undefined", CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED}}};
  Axis<Backing> backing{this, "backing", all_backings()};

  void run() override {
    require_version(1, 2);
    const Tracked* targets[] = {&tracked(4099, *backing), &tracked(1, *backing), &tracked(333)};
    for (const Route last_writer : {Route::kKernel, Route::kMap}) {
      for (const Tracked* each : targets) store(*each, last_writer);

      queue().enqueueMigrateMemObjects({targets[0]->buffer, targets[1]->buffer, targets[2]->buffer}, *flags);

      for (const Tracked* each : targets) {
        if (*flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED) store(*each, Route::kTransfer);
        stir(*each);
        expect_contents(*each);
      }
    }
  }
};
OCLTST_TEST(Migrate, .rule =
                         "OpenCL API, section 5.5.5: a migration keeps a memory object's contents, unless it "
                         "has CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED, and the object stays usable.");

class MigrateBetweenDevices : public MemoryTest {
  Axis<bool> sub_devices{this, "devices", {{"root_devices", false}, {"sub_devices", true}}};
  Axis<bool> migration{this, "migration", {true, false}};

  void run() override {
    require_version(1, 2);
    require_compiler();
    const std::vector<cl::Device> devices =
        *sub_devices ? clc::two_sub_devices(*this) : clc::two_root_devices(*this);
    const cl::Context shared(devices);
    const cl::CommandQueue queues[] = {queue_on(shared, devices[0]), queue_on(shared, devices[1])};
    const cl::Program both(shared, embedded_source("bytes.cl"));
    both.build(devices);
    const cl::Kernel stirring(both, "stir");
    Bytes expected = random_bytes(4099);
    const cl::Buffer buffer(shared, CL_MEM_COPY_HOST_PTR, expected.size(), expected.data());

    for (size_t turn = 0; turn < 4; ++turn) {
      const cl::CommandQueue& own = queues[turn % 2];
      if (*migration) own.enqueueMigrateMemObjects({buffer}, 0);
      launch(stirring, {.global = kWorkItems, .queue = own}, buffer, 0U, 0U,
             static_cast<cl_uint>(expected.size()));
      own.finish();
      stir_on_host(expected);
    }

    Bytes actual = poisoned(expected.size());
    queues[0].enqueueReadBuffer(buffer, CL_TRUE, 0, actual.size(), actual.data());
    expect_equal(actual, expected);
  }

  cl::CommandQueue queue_on(const cl::Context& shared, const cl::Device& one) {
    return cl::CommandQueue(OCLTST_CREATE(clCreateCommandQueue, shared(), one(), 0));
  }
};
OCLTST_TEST(MigrateBetweenDevices,
            .rule =
                "OpenCL API, section 5.5.5: a buffer belongs to the context, so each device sees what the "
                "other wrote, with or without an explicit migration.");

}  // namespace
}  // namespace ocltst::memory
