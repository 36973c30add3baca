#include <span>

#include "kernel_test.hpp"

namespace {

constexpr cl_uint kRounds = 4;
constexpr size_t kBarrierGroups = 5;

struct ControlFlow {
  const char* label;  // The kernel's name.
  size_t (*exchanges)(size_t group);
};

constexpr ControlFlow kControlFlows[] = {
    {"straight", [](size_t) -> size_t { return 2; }},
    {"global_fence", [](size_t) -> size_t { return 2; }},
    {"branch", [](size_t group) -> size_t { return group == 0 ? 0 : 2 - group % 2; }},
    {"nested_loops", [](size_t group) -> size_t { return (kRounds - 1) * group; }},
    {"function", [](size_t) -> size_t { return kRounds + 1; }},
    {"divergent", [](size_t) -> size_t { return kRounds; }},
};

class Barrier : public KernelTest {
  Axis<ControlFlow> flow{this, "flow", kControlFlows};
  Axis<cl::NDRange> group{this, "group", {{"2", {2, 1, 1}}, {"5x3x7", {5, 3, 7}}, {"largest", {}}}};

  void run() override {
    const cl::Kernel exchanger = kernel("barriers.cl", flow->label);
    const cl::NDRange local =
        group->dimensions() ? *group : cl::NDRange(largest_with_scratch(exchanger), 1, 1);
    const size_t items = volume(local);
    auto values = random_values<cl_uint>(kBarrierGroups * items);
    const auto data = buffer_from(values);
    set_arguments(exchanger, data, cl::Local(items * sizeof(cl_uint)), kRounds);
    require_group(*this, exchanger, local);

    launch(exchanger, {.global = {kBarrierGroups * local[0], local[1], local[2]}, .local = local});

    for (size_t id = 0; id < kBarrierGroups; ++id) {
      for (size_t i = 0; i < flow->exchanges(id); ++i) exchange(std::span(values).subspan(id * items, items));
    }
    expect_equal(read(data), values);
  }

  size_t largest_with_scratch(const cl::Kernel& exchanger) {
    // Half is left to the implementation.
    const size_t room = device().getInfo<CL_DEVICE_LOCAL_MEM_SIZE>() / 2 / sizeof(cl_uint);
    return std::min(largest_group(exchanger), room);
  }

  static void exchange(std::span<cl_uint> values) {
    const std::vector before(values.begin(), values.end());
    for (size_t i = 0; i < values.size(); ++i) values[i] = 3 * before[i] + before[values.size() - 1 - i] + i;
  }
};
OCLTST_TEST(Barrier, .rule =
                         "OpenCL C, section 6.15.8: no work-item passes a barrier before its whole "
                         "work-group has reached it, and then each sees what the others stored before it.");

// With fewer and more elements than work-items.
class AsyncCopy : public KernelTest {
  TypeAxis<cl_uchar, cl_uint4> type{this, "type"};
  Axis<cl_uint> count{this, "count", {1U, 29U}};
  Axis<cl_uint> stride{this, "stride", {1U, 3U}};

  void run() override {
    require_c_version(110);
    const cl::Kernel copy = kernel("barriers.cl", "async_" + type.label());
    const size_t items = std::min<size_t>(12, largest_group(copy)), size = type->size();
    const auto in = random_bytes(kBarrierGroups * *count * *stride * size);
    const auto out = poisoned_buffer(in.size());

    launch(copy, {.global = kBarrierGroups * items, .local = items}, out, buffer_from(in),
           cl::Local(*count * size), cl::Local(*count * size), *count, *stride);

    auto expected = ocltst::poisoned(in.size());
    for (size_t i = 0; i < kBarrierGroups * *count; ++i) {
      const size_t mirrored = i - i % *count + (*count - 1 - i % *count);
      std::copy_n(&in[mirrored * *stride * size], size, &expected[i * *stride * size]);
    }
    expect_equal(read(out), expected);
  }
};
OCLTST_TEST(AsyncCopy, .rule =
                           "OpenCL C, section 6.15.11: an asynchronous copy has moved exactly its elements "
                           "once wait_group_events returns. A strided one leaves the gaps alone.");

}  // namespace
