#include <CL/cl_half.h>

#include <cmath>

#include <ocltst/clc/conversions.hpp>

#include "kernel_test.hpp"

namespace {

struct HalfForm {
  const char* label;
  cl_uint width;
  bool aligned = false;

  cl_int number() const { return aligned ? -cl_int(width) : cl_int(width); }
  // The other functions get a pointer that is aligned only for one half.
  cl_uint shift() const { return aligned ? 0 : 1; }
  size_t stride() const { return aligned && width == 3 ? 4 : width; }
  // Where the i-th float belongs among the halves.
  size_t place(size_t i) const { return shift() + i / width * stride() + i % width; }
};

constexpr HalfForm kHalfForms[] = {{"half", 1},           {"half2", 2},           {"half3", 3},
                                   {"half4", 4},          {"half8", 8},           {"half16", 16},
                                   {"aligned2", 2, true}, {"aligned3", 3, true},  {"aligned4", 4, true},
                                   {"aligned8", 8, true}, {"aligned16", 16, true}};

// OpenCL C, "Vector Data Load and Store Functions" and "The half Data Type". These need no cl_khr_fp16.
class HalfTest : public KernelTest {
 protected:
  static constexpr size_t kItems = 64;

  void open() override {
    require_c_version(110);
    embedded = is_embedded_profile();
  }

  // The embedded profile may flush denormals, and may lack infinities and NaNs.
  bool is_required(double value) const {
    return !embedded || value == 0 || (std::abs(value) >= 0x1p-14 && std::abs(value) <= 65504);
  }

 private:
  bool embedded = false;
};

// Every half becomes the float of the same value.
class LoadHalf : public HalfTest {
  Axis<HalfForm> form{this, "form", kHalfForms};

  void run() override {
    const cl_uint vectors = 65536 / form->width + 1;
    auto halves = ocltst::poisoned<cl_half>(form->place(vectors * form->width));
    const auto out = poisoned_buffer<cl_float>(vectors * form->width);
    for (size_t i = 0; i < out.count(); ++i) halves[form->place(i)] = cl_half(i);

    launch(kernel("halves.cl", "load_halves", type_options()), kItems, out, buffer_from(halves),
           form->shift(), vectors, form->number());

    const auto actual = read(out);
    std::vector<cl_float> expected(actual.size());
    for (size_t i = 0; i < expected.size(); ++i) {
      const float value = cl_half_to_float(cl_half(i));
      const bool any_will_do = !is_required(value) || (std::isnan(value) && std::isnan(actual[i]));
      expected[i] = any_will_do ? actual[i] : value;
    }
    expect_equal(actual, expected, "the floats, indexed by the half's bits");
  }
};
OCLTST_TEST(LoadHalf);

// Each rounding mode, at and beside the ties. A double must not be rounded to a float first.
class StoreHalf : public HalfTest {
  Axis<Type> type{this, "type", {kFloat, kDouble}};
  Axis<HalfForm> form{this, "form", kHalfForms};

  void run() override {
    require_type(*type);
    const bool doubles = type->size() == 8;
    const auto values = doubles ? inputs<double>() : inputs<float>();
    const cl::Buffer in = doubles ? cl::Buffer(buffer_from(values))
                                  : buffer_from(std::vector<float>(values.begin(), values.end()));
    const cl::Kernel store = kernel("halves.cl", "store_" + type.label(), type_options());
    const bool nearest = device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_ROUND_TO_NEAREST;

    // The kernel numbers them in this order.
    for (cl_uint rounding = 0; rounding < kRoundings.size(); ++rounding) {
      const Rounding mode = rounding == 0 && !nearest ? Rounding::kToZero : kRoundings[rounding];
      const auto out = poisoned_buffer<cl_half>(form->place(kValueCount) + 1);
      launch(store, kItems, out, in, form->shift(), cl_uint(kValueCount / form->width), form->number(),
             rounding);

      const auto actual = read(out);
      const auto name =
          fmt::format("vstore{}_half{}{}", form->aligned ? "a" : "",
                      form->width > 1 ? std::to_string(form->width) : "", suffix_of(kRoundings[rounding]));
      for (size_t i = 0; i < kValueCount; ++i) {
        const cl_half got = actual[form->place(i)], expected = rounded(kHalf, values[i], mode);
        if (got == expected || !is_required(values[i])) continue;
        if (std::isnan(values[i]) && std::isnan(cl_half_to_float(got))) continue;
        fail(fmt::format("{}({:a}): expected {:#06x}, got {:#06x}", name, values[i], expected, got));
      }
      expect_equal(actual.back(), 0xa5a5, "the half after the last of " + name);
      if (form->shift() > 0) expect_equal(actual.front(), 0xa5a5, "the half before the first of " + name);
    }
  }

  template <class Real>
  std::vector<double> inputs() {
    std::vector<double> values{0.0, -0.0, HUGE_VAL, -HUGE_VAL, NAN, 0x1p20, -0x1p20, 0x1p-40, -0x1p-40};
    const std::array edges{0x0000, 0x0001, 0x03ff, 0x0400, 0x3bff, 0x3c00, 0x7bfe, 0x7bff};
    for (size_t i = 0; values.size() < kValueCount; ++i) {
      const cl_half below = i < edges.size() ? edges[i] : rng().between(0, 0x7bff);
      const Real low = cl_half_to_float(below), high = below == 0x7bff ? 65536 : cl_half_to_float(below + 1);
      const Real tie = (low + high) / 2;
      for (const Real value : {std::nextafter(tie, low), tie, std::nextafter(tie, high),
                               std::nextafter(high, low), high, std::nextafter(high, 2 * high)}) {
        values.insert(values.end(), {value, -value});
      }
    }
    values.resize(kValueCount);
    return values;
  }
};
OCLTST_TEST(StoreHalf);

}  // namespace
