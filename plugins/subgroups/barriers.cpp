#include <algorithm>
#include <numeric>

#include "group_test.hpp"

namespace {

struct Memory {
  const char* label;  // In barriers.cl.
  const char* flags;
};

constexpr Memory kLocalMemory{"local", "CLK_LOCAL_MEM_FENCE"},
    kGlobalMemory{"global", "CLK_GLOBAL_MEM_FENCE"};

class Barrier : public GroupTest {
  Axis<Memory> memory{
      this,
      "memory",
      {kLocalMemory, kGlobalMemory, Memory{"both", "CLK_LOCAL_MEM_FENCE|CLK_GLOBAL_MEM_FENCE"},
       Memory{"image", "CLK_IMAGE_MEM_FENCE"}}};
  Axis<std::string> scope{this, "scope", {""}};
  Axis<std::string> flow{this, "flow", {"straight", "in_branch", "in_loop"}};
  Axis<Shape> shape{this, "shape", {kWhole, kPartial}};
  Block scopes{this, memory.with({kGlobalMemory}), scope.with({"sub_group", "work_group", "device"}),
               flow.with({"straight"}), shape.with({kWhole})};

  void run() override {
    const cl::Kernel exchange = kernel("barriers.cl", *flow, options());
    require_shape(exchange, *shape);
    const size_t items = volume(shape->global);
    const cl::Memory cells = make_cells(items);
    const auto places = poisoned_buffer<cl_uint4>(items);
    auto expected = random_values<cl_uint>(items);
    std::vector<cl_uint> sources(items), rounds(items);
    const auto run_exchange = [&] {
      const auto values = buffer_from(expected);
      launch(exchange, {.global = shape->global, .local = shape->local}, places, buffer_from(sources),
             buffer_from(rounds), values, cl::Local(volume(shape->local) * sizeof(cl_uint)), cells);
      return read(values);
    };

    // A first launch, in which each is its own source, shows the sub-groups.
    std::iota(sources.begin(), sources.end(), 0);
    run_exchange();
    for (const Team& team : teams_at(read(places))) {
      const cl_uint count = *flow == "straight" ? 1 : rng().next() % (*flow == "in_loop" ? 5 : 2);
      for (const size_t item : team.items) {
        sources[item] = team.items[rng().next() % team.items.size()];
        rounds[item] = count;
      }
    }

    const auto actual = run_exchange();

    for (cl_uint round = 0; round < std::ranges::max(rounds); ++round) {
      const auto before = expected;
      for (size_t i = 0; i < items; ++i)
        expected[i] = round < rounds[i] ? 3 * before[sources[i]] + 1 : before[i];
    }
    expect_equal(actual, expected, "the values that went around each sub-group");
  }

  bool is_image() const { return memory.label() == "image"; }

  std::string options() {
    const std::string common = sub_group_options();
    if (is_image()) require_feature("__opencl_c_read_write_images");
    if (*scope == "device") require_feature("__opencl_c_atomic_scope_device");
    return fmt::format("{0} -D PUT=PUT_{1} -D TAKE=TAKE_{1} -D IMAGE={2:d} -D BARRIER_ARGUMENTS={3}{4}{5}",
                       common, memory->label, is_image(), memory->flags,
                       scope->empty() ? "" : ",memory_scope_", *scope);
  }

  cl::Memory make_cells(size_t count) {
    if (!is_image()) return poisoned_buffer<cl_uint>(count);
    cl_image_desc description{};
    description.image_type = CL_MEM_OBJECT_IMAGE2D;
    description.image_width = count;
    description.image_height = 1;
    return poisoned_image({CL_RGBA, CL_UNSIGNED_INT32}, description);
  }
};
OCLTST_TEST(Barrier,
            .rule =
                "OpenCL C, section 6.15.8: after sub_group_barrier, a work-item sees what the others of its "
                "sub-group wrote before it. Other sub-groups need not come to it, or as often.");

class ForwardProgress : public GroupTest {
  Axis<cl_uint> backwards{this, "order", {{"forwards", 0}, {"backwards", 1}}};

  void run() override {
    const std::string options = sub_group_options();
    require(!has_version(2, 1) || device().getInfo<CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS>(),
            "the device's sub-groups make no independent progress");
    const cl::Kernel take_turns = kernel("progress.cl", "take_turns", options);
    const Shape shape{"", {32, 8}, {32, 8}};
    require_shape(take_turns, shape);
    const auto places = poisoned_buffer<cl_uint4>(volume(shape.global));
    const auto turns = poisoned_buffer<cl_uint>(places.count());

    launch(take_turns, {.global = shape.global, .local = shape.local}, places, turns, *backwards);

    const auto teams = teams_at(read(places));
    require(teams.size() > 1, "the work-group is one sub-group");
    const auto seen = read(turns);
    for (const Team& team : teams) {
      expect_equal(seen[team.items.front()], *backwards ? teams.size() - 1 - team.id : team.id,
                   fmt::format("the turn that sub-group {} of {} last saw", team.id, teams.size()));
    }
  }
};
OCLTST_TEST(ForwardProgress,
            .rule =
                "OpenCL API, section 3.2.2: if CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS is true, a "
                "sub-group can wait for another of its work-group with no barrier.");

}  // namespace
