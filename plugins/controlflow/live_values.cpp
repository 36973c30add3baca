#include <ocltst/clc/built_ins.hpp>
#include <ocltst/clc/conversions.hpp>
#include <ocltst/clc/device.hpp>
#include <ocltst/sdk/test.hpp>

namespace controlflow {
namespace {

using clc::Type;
using clc::Value;

// One value that a kernel holds.
struct Held {
  std::string spelled(const std::vector<std::string>& operands) const {
    const std::string name = built_in ? std::string(built_in->name) : conversion.name();
    if (!built_in || !built_in->is_operator())
      return fmt::format("{}({}{}{})", name, operands[0], arity() > 1 ? ", " : "",
                         arity() > 1 ? operands[1] : "");
    return arity() == 1 ? name + operands[0] : fmt::format("{} {} {}", operands[0], name, operands[1]);
  }
  size_t arity() const { return built_in ? built_in->arity : 1; }
  Type result(Type type) const { return built_in ? built_in->result(type) : conversion.to; }

  const clc::BuiltIn* built_in = nullptr;
  clc::Conversion conversion{};  // If there is no built-in.
};

// The operations that are cheap enough for a compiler to repeat after the barrier, rather than keep.
std::vector<Held> held_of(Type type) {
  std::vector<Held> all;
  for (const clc::BuiltIn& one : clc::built_ins()) {
    const bool is_cheap = one.is_operator() ? one.name != "/" && one.name != "%"
                                            : one.name == "abs" || one.name == "fabs" || one.name == "min";
    if (is_cheap && one.takes(type)) all.push_back({&one});
  }
  for (const Type to : {clc::kUchar, clc::kInt, clc::kFloat})
    all.push_back({.conversion = {{to.kind, to.lane_size, type.lanes}}});
  return all;
}

std::string live_kernel(Type type) {
  const auto held = held_of(type);
  std::string before, after;
  for (size_t row = 0; row < held.size(); ++row) {
    const std::string result = held[row].result(type).name();
    const auto operand = [&](size_t i) { return fmt::format("OPERAND({}, {})", type.name(), 2 * row + i); };
    before +=
        fmt::format("  COMPUTE({}, {}, {})\n", result, row, held[row].spelled({operand(0), operand(1)}));
    after += fmt::format("  STORE({}, {})\n", result, row);
  }
  return fmt::format("KERNEL(live_{}) {{\n{}  barrier(CLK_LOCAL_MEM_FENCE);\n{}}}\n", type.name(), before,
                     after);
}

constexpr const char* kLiveValueRule =
    "OpenCL C, section 6.15.8: a barrier changes no private value, so what a work-item computed before it is "
    "the same after it.";

class LiveValue : public ocltst::Test {
 public:
  explicit LiveValue(
      const std::vector<Type>& types = {clc::kInt, clc::kHalf, clc::kFloat, {Type::kSigned, 1, 3}})
      : type(this, "type", types) {}

 private:
  static constexpr size_t kCellBytes = 128;
  Axis<Type> type;

  void run() override {
    require_type(*type);
    const std::string macros = ocltst::embedded_source("live_value.cl");
    const cl::Kernel live = kernel(program_from_source(macros + live_kernel(*type)), "live_" + type.label());
    const size_t local = std::min<size_t>(35, largest_group(live)), items = 2 * local;
    const auto held = held_of(*type);
    ocltst::Bytes in(2 * held.size() * items * kCellBytes);
    for (size_t at = 0; at < in.size(); at += kCellBytes) operand().store(&in[at]);
    const auto out = poisoned_buffer(in.size() / 2);

    launch(live, {.global = items, .local = local}, out, buffer_from(in));

    const auto results = read(out);
    const clc::Arithmetic arithmetic = clc::arithmetic_of(*this);
    size_t compared = 0;
    for (size_t row = 0; row < held.size(); ++row) {
      const Held& one = held[row];
      for (size_t item = 0; item < items; ++item) {
        const auto cell = [&](size_t in_row) { return (in_row * items + item) * kCellBytes; };
        const Value x[] = {Value::load(*type, &in[cell(2 * row)]),
                           Value::load(*type, &in[cell(2 * row + 1)])};
        const auto expected =
            one.built_in ? (*one.built_in)({x, one.arity()}, arithmetic) : one.conversion(x[0], arithmetic);
        if (!expected) continue;
        const Value actual = Value::load(one.result(*type), &results[cell(row)]);
        if (!clc::matches(actual, *expected)) {
          fail(fmt::format("{} in item {}: expected {}, got {}", one.spelled({literal(x[0]), literal(x[1])}),
                           item, literal(*expected), literal(actual)));
        }
        ++compared;
      }
    }
    expect(compared > 0, "some result is defined");
  }

  // Small enough that few results overflow, in any lane.
  Value operand() {
    Value value{*type};
    for (size_t lane = 0; lane < type->lanes; ++lane) {
      value.set_lane(lane, type->is_float() ? clc::rounded(*type, rng().between(-100.0, 100.0))
                                            : clc::draw(*type, rng()) >> type->bits() / 2);
    }
    return value;
  }
};
OCLTST_TEST(LiveValue, .rule = kLiveValueRule);

std::vector<Type> types_in_three_widths() {
  std::vector<Type> types;
  for (const Type lane :
       {clc::kChar, clc::kUshort, clc::kUint, clc::kLong, clc::kHalf, clc::kFloat, clc::kDouble}) {
    for (const uint8_t lanes : {1, 4, 16}) types.push_back({lane.kind, lane.lane_size, lanes});
  }
  return types;
}

struct LiveValueVariants : LiveValue {
  LiveValueVariants() : LiveValue(types_in_three_widths()) {}
};
OCLTST_TEST(LiveValueVariants, .tags = {"slow"}, .rule = kLiveValueRule);

}  // namespace
}  // namespace controlflow
