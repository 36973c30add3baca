#include <span>

#include <ocltst/clc/history.hpp>

#include "kernel_test.hpp"

namespace {

struct Atomic {
  const char* label;
  cl_uint number;  // In atomics.cl.
  Wide (*result)(Wide old, Wide value, Wide compared);
};

constexpr Atomic kAtomics[] = {
    {"add", 0, [](Wide old, Wide value, Wide) { return old + value; }},
    {"sub", 1, [](Wide old, Wide value, Wide) { return old - value; }},
    {"min", 2, [](Wide old, Wide value, Wide) { return std::min(old, value); }},
    {"max", 3, [](Wide old, Wide value, Wide) { return std::max(old, value); }},
    {"and", 4, [](Wide old, Wide value, Wide) { return old & value; }},
    {"or", 5, [](Wide old, Wide value, Wide) { return old | value; }},
    {"xor", 6, [](Wide old, Wide value, Wide) { return old ^ value; }},
    {"xchg", 7, [](Wide, Wide value, Wide) { return value; }},
    {"cmpxchg", 8, [](Wide old, Wide value, Wide compared) { return old == compared ? value : old; }},
    {"inc", 9, [](Wide old, Wide, Wide) { return old + 1; }},
    {"dec", 10, [](Wide old, Wide, Wide) { return old - 1; }},
};

// Many work-items change a few neighbouring cells. The values that they get back, and the cells at the end,
// must fit some order of whole operations.
class Atomics : public KernelTest {
  // The functions atomic_add, atom_add and atomic_fetch_add_explicit, and their kin.
  Axis<std::string> family{this, "family", {"atomic"}};
  Axis<Type> type{this, "type", {kInt, kUint}};
  Axis<bool> is_local{this, "space", {{"global", false}, {"local", true}}};
  Axis<Atomic> operation{this, "operation", kAtomics};
  Block extensions{this, family.with({"atom"}), type.with({kInt, kUint, kLong, kUlong})};
  Block c20{this, family.with({"explicit"}), type.with({kInt, kUint, kLong, kUlong}),
            operation.with(std::span(kAtomics).first(9))};

  static constexpr size_t kCells = 3;
  size_t groups = 32;

  void run() override {
    const cl::Kernel operate = kernel("atomics.cl", "operate_" + type.label(), options());
    set_cause(fmt::format("{} {}", *family, operation->label));
    const size_t group = std::min<size_t>(64, largest_group(operate)), items = groups * group;
    const auto first = operands(*is_local ? groups * kCells : kCells, true);
    const auto values = operands(items, false), compared = operands(items, false);
    const auto cells = buffer_from(pack(*type, first)), returned = buffer_from(pack(*type, compared));

    launch(operate, {.global = items, .local = group}, cells, buffer_from(pack(*type, values)), returned,
           operation->number, cl_uint(*is_local));

    const auto last = unpack(*type, read(cells)), olds = unpack(*type, read(returned));
    std::vector<Changes> changes(first.size());
    for (size_t i = 0; i < items; ++i) {
      changes[(*is_local ? i / group * kCells : 0) + i % kCells].emplace(
          olds[i], wrap(*type, operation->result(olds[i], values[i], compared[i])));
    }
    for (size_t cell = 0; cell < first.size(); ++cell) {
      const std::string flaw = flaw_in_history(*type, first[cell], changes[cell], last[cell]);
      expect(flaw.empty(),
             fmt::format("cell {} went from {} to {}, and {}", cell, first[cell], last[cell], flaw));
    }
  }

  // Skips if the device lacks the functions.
  std::string options() {
    const bool wide = *family != "atomic" && has_feature("__opencl_c_int64") &&
                      has_extension("cl_khr_int64_base_atomics") &&
                      has_extension("cl_khr_int64_extended_atomics");
    require(wide || type->size() == 4, "the device lacks 64-bit atomics");
    require_c_version(*family == "explicit" ? 200 : 110);
    const std::string common = fmt::format("-D CELLS={} -D HAS_64_BIT_ATOMICS={:d} ", kCells, wide);
    if (*family == "atom") {
      for (const char* space : {"global", "local"}) {
        for (const char* set : {"base", "extended"})
          require_extension(fmt::format("cl_khr_{}_int32_{}_atomics", space, set));
      }
    }
    if (*family != "explicit") return common + "-D PREFIX=" + *family;
    const bool across_groups = has_feature("__opencl_c_atomic_scope_device");
    if (!across_groups && !*is_local) groups = 1;
    return common + newest_c_option() + " -D SCOPE=memory_scope_" + (across_groups ? "device" : "work_group");
  }

  // Values with which many of the operations change the cell.
  std::vector<Wide> operands(size_t count, bool for_cells) {
    const std::string name = operation.label();
    std::vector<Wide> values(count);
    for (Wide& value : values) {
      const Wide bit = for_cells ? 0 : Wide{1} << rng().next() % type->bits();
      value = rng().next();
      if (name == "and") value = ~bit;
      if (name == "or") value = bit;
      // Four values, which differ only in the top bit or the bottom one.
      if (name == "cmpxchg") value &= Wide{1} << (type->bits() - 1) | 1;
      if (name == "inc") value = most(*type) - value % 16;
      if (name == "dec") value = least(*type) + value % 16;
      value = wrap(*type, value);
    }
    return values;
  }
};
OCLTST_TEST(Atomics, .rule =
                         "OpenCL C, section 6.15.12: an atomic function reads, changes and stores its object "
                         "in one step, and returns the old value.");

}  // namespace
