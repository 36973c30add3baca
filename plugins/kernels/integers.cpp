#include <bit>

#include "kernel_test.hpp"

namespace {

struct Operands {
  Lane type;
  Wide x, y, z;
  Wide low, high;  // Scalars, whatever the width.
  bool is_vector;

  uint64_t bits_of(Wide value) const { return value & (type.most() - type.least()); }

  // Two ulongs multiply to more than a Wide holds.
  Wide product_high() const {
    __extension__ using Unsigned = unsigned __int128;
    return type.is_signed() ? x * y >> type.bits() : Wide(Unsigned(x) * Unsigned(y) >> type.bits());
  }
  Wide saturated_mad() const {
    return !type.is_signed() && product_high() != 0 ? type.most() : type.saturate(x * y + z);
  }
  Wide rotated() const {
    const int by = bits_of(y) % type.bits();
    return type.wrap(Wide{bits_of(x)} << by | Wide{bits_of(x)} >> (type.bits() - by));
  }
  bool selects_y() const { return is_vector ? bits_of(z) >> (type.bits() - 1) : z != 0; }
};

struct IntegerFunction {
  enum Domain { kAnyType, k24Bits, kHasWiderType };

  const char* label;
  const char* call;
  Wide (*reference)(const Operands&);
  int since = 100;
  Domain domain = kAnyType;
};

using In = const Operands&;

constexpr IntegerFunction kIntegerFunctions[] = {
    {"abs", "abs(x)", [](In a) { return std::max(a.x, -a.x); }},
    {"abs_diff", "abs_diff(x, y)", [](In a) { return std::max(a.x - a.y, a.y - a.x); }},
    {"add_sat", "add_sat(x, y)", [](In a) { return a.type.saturate(a.x + a.y); }},
    {"sub_sat", "sub_sat(x, y)", [](In a) { return a.type.saturate(a.x - a.y); }},
    {"hadd", "hadd(x, y)", [](In a) { return (a.x + a.y) >> 1; }},
    {"rhadd", "rhadd(x, y)", [](In a) { return (a.x + a.y + 1) >> 1; }},
    {"min", "min(x, y)", [](In a) { return std::min(a.x, a.y); }},
    {"max", "max(x, y)", [](In a) { return std::max(a.x, a.y); }},
    {"min_scalar", "min(x, high)", [](In a) { return std::min(a.x, a.high); }, 110},
    {"max_scalar", "max(x, low)", [](In a) { return std::max(a.x, a.low); }, 110},
    {"clamp", "clamp(x, min(y, z), max(y, z))",
     [](In a) { return Wide{std::clamp(a.x, std::min(a.y, a.z), std::max(a.y, a.z))}; }, 110},
    {"clamp_scalar", "clamp(x, low, high)", [](In a) { return std::clamp(a.x, a.low, a.high); }, 110},
    {"clz", "clz(x)", [](In a) -> Wide { return std::countl_zero(a.bits_of(a.x)) - 64 + a.type.bits(); }},
    {"ctz", "ctz(x)", [](In a) -> Wide { return std::min(std::countr_zero(a.bits_of(a.x)), a.type.bits()); },
     200},
    {"popcount", "popcount(x)", [](In a) -> Wide { return std::popcount(a.bits_of(a.x)); }, 120},
    {"mul_hi", "mul_hi(x, y)", [](In a) { return a.product_high(); }},
    {"mad_hi", "mad_hi(x, y, z)", [](In a) { return a.type.wrap(a.product_high() + a.z); }},
    {"mad_sat", "mad_sat(x, y, z)", [](In a) { return a.saturated_mad(); }},
    {"rotate", "rotate(x, y)", [](In a) { return a.rotated(); }},
    {"bitselect", "bitselect(x, y, z)", [](In a) { return (a.x & ~a.z) | (a.y & a.z); }},
    {"select", "select(x, y, z)", [](In a) { return a.selects_y() ? a.y : a.x; }},
    {"upsample", "upsample(x, UNSIGNED(N, y))", [](In a) { return a.x << a.type.bits() | a.bits_of(a.y); },
     100, IntegerFunction::kHasWiderType},
    {"mul24", "mul24(x, y)", [](In a) { return a.type.wrap(a.x * a.y); }, 100, IntegerFunction::k24Bits},
    {"mad24", "mad24(x, y, z)", [](In a) { return a.type.wrap(a.x * a.y + a.z); }, 100,
     IntegerFunction::k24Bits},
};

std::vector<IntegerFunction> functions_for(IntegerFunction::Domain domain) {
  std::vector<IntegerFunction> functions(std::begin(kIntegerFunctions), std::end(kIntegerFunctions));
  std::erase_if(functions, [&](const IntegerFunction& function) { return function.domain != domain; });
  return functions;
}

// OpenCL C, "Integer Functions" and "Relational Functions": at every width, over all triples of edge values
// and random ones. The result is widened, so its signedness counts too.
class Integer : public KernelTest {
  Axis<Lane> type{this, "type", kIntegerLanes};
  Axis<IntegerFunction> function{this, "function", functions_for(IntegerFunction::kAnyType)};
  Block widening{this, type.with({kChar, kUchar, kShort, kUshort, kInt, kUint}),
                 function.with(functions_for(IntegerFunction::kHasWiderType))};
  Block fast{this, type.with({kInt, kUint}), function.with(functions_for(IntegerFunction::k24Bits))};

  void run() override {
    require_type(type->type);
    require_c_version(std::max(function->since, 110));
    if (function->domain == IntegerFunction::kHasWiderType && type->size() == 4) require_int64();
    const Lane result = type->size() >= 4 && has_feature("__opencl_c_int64") ? kUlong : kUint;
    const int spare_bits = function->domain == IntegerFunction::k24Bits ? 8 : 0;
    const auto x = operand(1, spare_bits), y = operand(10, spare_bits), z = operand(100, 0);
    const std::vector<Wide> bounds{type->least() / 3 + 2, type->most() / 3 * 2};
    const std::array in{buffer_from(type->pack(x)), buffer_from(type->pack(y)), buffer_from(type->pack(z)),
                        buffer_from(type->pack(bounds))};
    const auto [apply, number] = build_functions(result);

    for (const size_t width : kWidths) {
      const auto out = poisoned_buffer(kValueCount * result.size());
      launch(apply, kValueCount, out, in[0], in[1], in[2], in[3], number, cl_uint(width));

      const auto actual = result.unpack(read(out));
      const auto expected = [&](size_t i) {
        return result.wrap(function->reference({*type, x[i], y[i], z[i], bounds[0], bounds[1], width > 1}));
      };
      size_t i = 0;  // The first wrong lane, or else the last.
      while (i + 1 < kValueCount && actual[i] == expected(i)) ++i;
      expect_equal(uint64_t(actual[i]), uint64_t(expected(i)),
                   fmt::format("{} of {} as {}, with x = {}, y = {}, z = {}", function->call,
                               type->vector_name(width), result.label, x[i], y[i], z[i]));
    }
  }

  // Steps through the edge values once every `period` lanes.
  std::vector<Wide> operand(size_t period, int spare_bits) {
    const Wide least = type->least(), most = type->most();
    const Wide edges[] = {0,    1,        2,        type->wrap(-1), least,
                          most, most - 1, most / 2, most / 2 + 1,   Wide{1} << type->bits() / 2};
    std::vector<Wide> values(kValueCount);
    for (size_t i = 0; i < kValueCount; ++i) {
      values[i] = (i < 1000 ? edges[i / period % 10] : type->draw(rng())) >> spare_bits;
    }
    return values;
  }

  // One kernel holds all that the device has for the type. Gives it, and this function's number in it.
  std::pair<cl::Kernel, cl_uint> build_functions(const Lane& result) {
    const int version = c_version();
    std::string cases;
    cl_uint number = 0, chosen = 0;
    for (const IntegerFunction& each : kIntegerFunctions) {
      if (each.since > version || (each.domain == IntegerFunction::k24Bits && type->size() != 4) ||
          (each.domain == IntegerFunction::kHasWiderType && type->size() == result.size())) {
        continue;
      }
      if (function.label() == each.label) chosen = number;
      cases += fmt::format(" CASE(N, {}, {})", number++, each.call);
    }
    const std::string source =
        fmt::format("#define FUNCTIONS(N){}\n{}", cases, ocltst::embedded_source("integers.cl"));
    const std::string options = fmt::format("{0} -D T={1} -D U={2}{1} -D R={3}", newest_c_option(),
                                            type->label, type->is_signed() ? "u" : "", result.label);
    return {kernel(program_from_source(source, options), "apply"), chosen};
  }
};
OCLTST_TEST(Integer);

}  // namespace
