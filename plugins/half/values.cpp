#include <numbers>

#include <ocltst/sdk/lane_bits.hpp>

#include "half_test.hpp"

namespace {

struct Constant {
  const char* label;
  Type type;
  double value;
  const char* text = label;
};

namespace numbers = std::numbers;

constexpr Constant kConstants[] = {{"HALF_DIG", kInt, 3},
                                   {"HALF_MANT_DIG", kInt, 11},
                                   {"HALF_MAX_10_EXP", kInt, 4},
                                   {"HALF_MAX_EXP", kInt, 16},
                                   {"HALF_MIN_10_EXP", kInt, -4},
                                   {"HALF_MIN_EXP", kInt, -13},
                                   {"HALF_RADIX", kInt, 2},
                                   {"HALF_MAX", kHalf, 0x1.ffcp15},
                                   {"HALF_MIN", kHalf, 0x1p-14},
                                   {"HALF_EPSILON", kHalf, 0x1p-10},
                                   {"M_E_H", kHalf, numbers::e},
                                   {"M_LOG2E_H", kHalf, numbers::log2e},
                                   {"M_LOG10E_H", kHalf, numbers::log10e},
                                   {"M_LN2_H", kHalf, numbers::ln2},
                                   {"M_LN10_H", kHalf, numbers::ln10},
                                   {"M_PI_H", kHalf, numbers::pi},
                                   {"M_PI_2_H", kHalf, numbers::pi / 2},
                                   {"M_PI_4_H", kHalf, numbers::pi / 4},
                                   {"M_1_PI_H", kHalf, numbers::inv_pi},
                                   {"M_2_PI_H", kHalf, 2 * numbers::inv_pi},
                                   {"M_2_SQRTPI_H", kHalf, 2 * numbers::inv_sqrtpi},
                                   {"M_SQRT2_H", kHalf, numbers::sqrt2},
                                   {"M_SQRT1_2_H", kHalf, numbers::sqrt2 / 2},
                                   {"decimal_literal", kHalf, 1.5, "1.5h"},
                                   {"hexadecimal_literal", kHalf, 0x1.a54p-3, "0x1.a54p-3H"}};

class Constants : public HalfTest {
  Axis<Constant> constant{this, "name", kConstants};

  void run() override {
    require_type(kHalf);
    Statements statements;
    for (const Constant& each : kConstants) {
      // as_type() builds only for a value of that size.
      const auto bits = fmt::format("as_{}({})", signed_of(each.type).name(), each.text);
      statements.add(store_text(signed_of(each.type), bits, "i", "out"), each.label == constant.label());
    }
    const Type type = constant->type;

    const auto bytes =
        apply(kernel_for("each_lane.cl", statements), statements.own[0], type, 1, {poisoned_buffer(1)});

    set_cause(constant.label());
    const Wide expected =
        type.is_float() ? ocltst::nearest_bits(type, constant->value) : Wide(constant->value);
    expect_equal(spell(type, unpack(type, bytes)[0]), spell(type, expected), constant->text);
  }
};
OCLTST_TEST(Constants, .rule =
                           "OpenCL C, section 6.15.2.1: each HALF_ macro, M_ constant of halves and half "
                           "literal has its specified value and type.");

class Arguments : public HalfTest {
  void run() override {
    require_type(kHalf);
    require_c_version(110);
    cl::Kernel gather = kernel("arguments.cl", "gather");
    std::vector<cl_half> expected;
    cl_uint index = 1;
    for (const size_t width : Type::kWidths) {
      auto bytes = random_bytes(kHalf.vector(width).size());
      make_normal(kHalf, bytes);
      gather.setArg(index++, bytes.size(), bytes.data());
      std::copy_n(halves_of(bytes).begin(), width, std::back_inserter(expected));
    }
    const auto out = poisoned_buffer<cl_half>(expected.size());

    launch(gather, 1, out);

    expect_equal(read(out), expected, "the lanes of the arguments");
  }
};
OCLTST_TEST(
    Arguments,
    .rule = "OpenCL C, section 6.11: with cl_khr_fp16, a kernel takes halves and their vectors by value.");

}  // namespace
