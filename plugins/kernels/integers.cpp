#include <ocltst/clc/built_ins.hpp>
#include <ocltst/sdk/wanted.hpp>

#include "kernel_test.hpp"

namespace {

// One lane of each variable of integers.cl.
struct Variables {
  Wide x, y, z;
  Wide low, high;  // Scalars, whatever the width.
};

using Passed = std::array<Wide, 3>;

struct IntegerFunction {
  const BuiltIn& built_in() const {
    const std::string_view text = call, name = text.substr(0, text.find('('));
    return *std::ranges::find_if(built_ins(),
                                 [&](const BuiltIn& row) { return row.name == name && row.takes(kInt); });
  }

  const char* label;
  const char* call;
  Passed (*arguments)(const Variables&) = [](const Variables& v) { return Passed{v.x, v.y, v.z}; };
};

constexpr IntegerFunction kIntegerFunctions[] = {
    {"abs", "abs(x)"},
    {"abs_diff", "abs_diff(x, y)"},
    {"add_sat", "add_sat(x, y)"},
    {"sub_sat", "sub_sat(x, y)"},
    {"hadd", "hadd(x, y)"},
    {"rhadd", "rhadd(x, y)"},
    {"min", "min(x, y)"},
    {"max", "max(x, y)"},
    {"min_scalar", "min(x, high)", [](const Variables& v) { return Passed{v.x, v.high}; }},
    {"max_scalar", "max(x, low)", [](const Variables& v) { return Passed{v.x, v.low}; }},
    {"clamp", "clamp(x, min(y, z), max(y, z))",
     [](const Variables& v) { return Passed{v.x, std::min(v.y, v.z), std::max(v.y, v.z)}; }},
    {"clamp_scalar", "clamp(x, low, high)", [](const Variables& v) { return Passed{v.x, v.low, v.high}; }},
    {"clz", "clz(x)"},
    {"ctz", "ctz(x)"},
    {"popcount", "popcount(x)"},
    {"mul_hi", "mul_hi(x, y)"},
    {"mad_hi", "mad_hi(x, y, z)"},
    {"mad_sat", "mad_sat(x, y, z)"},
    {"rotate", "rotate(x, y)"},
    {"bitselect", "bitselect(x, y, z)"},
    {"select", "select(x, y, z)"},
    {"upsample", "upsample(x, UNSIGNED(N, y))"},
    {"mul24", "mul24(x, y)"},
    {"mad24", "mad24(x, y, z)"},
};

std::vector<IntegerFunction> functions_for(std::initializer_list<BuiltIn::Domain> domains) {
  std::vector<IntegerFunction> functions(std::begin(kIntegerFunctions), std::end(kIntegerFunctions));
  std::erase_if(functions, [&](const IntegerFunction& function) {
    return std::ranges::count(domains, function.built_in().domain) == 0;
  });
  return functions;
}

// Over all triples of edge values and random ones. The result is widened, so its signedness counts too.
class Integer : public KernelTest {
  Axis<Type> type{this, "type", kIntegers};
  Axis<IntegerFunction> function{this, "function", functions_for({BuiltIn::kAnyInteger, BuiltIn::kAnyType})};
  Block widening{this, type.with({kChar, kUchar, kShort, kUshort, kInt, kUint}),
                 function.with(functions_for({BuiltIn::kHasWiderType}))};
  Block fast{this, type.with({kInt, kUint}), function.with(functions_for({BuiltIn::k24Bits}))};

  void run() override {
    const BuiltIn& reference = function->built_in();
    require_type(*type);
    require_c_version(std::max(reference.since, 110));
    if (reference.domain == BuiltIn::kHasWiderType && type->size() == 4) require_int64();
    const Type result = type->size() >= 4 && has_feature("__opencl_c_int64") ? kUlong : kUint;
    const int spare_bits = reference.domain == BuiltIn::k24Bits ? 8 : 0;
    const auto x = operand(1, spare_bits), y = operand(10, spare_bits), z = operand(100, 0);
    const std::vector<Wide> bounds{least(*type) / 3 + 2, most(*type) / 3 * 2};
    const std::array in{buffer_from(pack(*type, x)), buffer_from(pack(*type, y)), buffer_from(pack(*type, z)),
                        buffer_from(pack(*type, bounds))};
    set_rule(fmt::format(
        "OpenCL C, section {}: {} gives exactly its defined result, in every lane of every width.",
        reference.domain == BuiltIn::kAnyType ? "6.15.6" : "6.15.3", reference.name));
    const auto [apply, number] = build_functions(result);
    set_cause(reference.name);

    for (const size_t width : Type::kWidths) {
      const auto out = poisoned_buffer(kValueCount * result.size());
      launch(apply, kValueCount, out, in[0], in[1], in[2], in[3], number, cl_uint(width));

      const ocltst::Bytes bytes = read(out);
      const auto actual = unpack(result, bytes);
      const auto expected = [&](size_t i) {
        const auto [first, second, third] = function->arguments({x[i], y[i], z[i], bounds[0], bounds[1]});
        return wrap(result, reference.lane({type->vector(width), first, second, third}).value());
      };
      size_t i = 0;  // The first wrong lane, or else the last.
      while (i + 1 < kValueCount && actual[i] == expected(i)) ++i;
      if (actual[i] != expected(i))
        ocltst::tell_wanted(*this, result, &bytes[i * result.size()], expected(i));
      expect_equal(uint64_t(actual[i]), uint64_t(expected(i)),
                   fmt::format("{} of {} as {}, with x = {}, y = {}, z = {}", function->call,
                               type->vector(width).name(), result.name(), x[i], y[i], z[i]));
    }
  }

  // Steps through the edge values once every `period` lanes.
  std::vector<Wide> operand(size_t period, int spare_bits) {
    const Wide top = most(*type);
    const Wide edges[] = {0,   1,       2,       wrap(*type, -1), least(*type),
                          top, top - 1, top / 2, top / 2 + 1,     Wide{1} << type->bits() / 2};
    std::vector<Wide> values(kValueCount);
    for (size_t i = 0; i < kValueCount; ++i) {
      values[i] = (i < 1000 ? edges[i / period % 10] : draw(*type, rng())) >> spare_bits;
    }
    return values;
  }

  // One kernel holds all that the device has for the type. Gives it, and this function's number in it.
  std::pair<cl::Kernel, cl_uint> build_functions(const Type& result) {
    const int version = newest_c_version();
    std::string cases, own_case;
    cl_uint number = 0, chosen = 0;
    for (const IntegerFunction& each : kIntegerFunctions) {
      const BuiltIn& row = each.built_in();
      if (row.since > version || !row.takes(*type) || row.result(*type).size() > result.size()) continue;
      const std::string one = fmt::format(" CASE(N, {}, {})", number, each.call);
      if (function.label() == each.label) {
        chosen = number;
        own_case = one;
      }
      cases += one;
      ++number;
    }
    const auto source_of = [](const std::string& some) {
      return fmt::format("#define FUNCTIONS(N){}\n{}", some, ocltst::embedded_source("integers.cl"));
    };
    const std::string options = fmt::format("{0} -D T={1} -D U={2} -D R={3}", newest_c_option(), type.label(),
                                            unsigned_of(*type).name(), result.name());
    return {kernel_with_fallback("apply", {{source_of(cases), options}, {source_of(own_case), options}}),
            chosen};
  }
};
OCLTST_TEST(Integer, .rule =
                         "OpenCL C, sections 6.15.3 and 6.15.6: each integer function gives exactly its "
                         "defined result, in every lane of every width.");

}  // namespace
