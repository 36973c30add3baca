// Tells the most bytes that buffers and images held at one time. It stands for the driver, so it also sees
// those that other wrappers make for themselves.
#include <mutex>
#include <string>

#include <ocltst/api/wrapper.hpp>

namespace {

using namespace ocltst::api;

std::mutex mutex;
size_t held = 0;
size_t most_held = 0;

class MemoryMeter : public Wrapper {
 public:
  explicit MemoryMeter(Settings& /*settings*/) : Wrapper(Role::part_of_driver) {
    hook_every_call();
    promise_no_findings();
  }

  void on_call(Call& call) override {
    call.proceed();
    if (call.function.result.type != Type::mem || call.result == 0) return;
    auto* const made = reinterpret_cast<cl_mem>(call.result);
    cl_mem parent = nullptr;
    size_t size = 0;
    next().clGetMemObjectInfo(made, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, nullptr);
    next().clGetMemObjectInfo(made, CL_MEM_SIZE, sizeof size, &size, nullptr);
    if (parent) return;
    const auto give_back = [](cl_mem, void* its_size) {
      const std::lock_guard lock(mutex);
      held -= reinterpret_cast<size_t>(its_size);
    };
    next().clSetMemObjectDestructorCallback(made, give_back, reinterpret_cast<void*>(size));
    const std::lock_guard lock(mutex);
    most_held = std::max(most_held, held += size);
  }

  void end_subtest() override { note(NoteKind::warning, std::to_string(most_held) + " bytes at most"); }
};

}  // namespace

OCLTST_WRAPPER("memory_meter", MemoryMeter);
