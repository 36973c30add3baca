#include <CL/cl_half.h>

#include <cmath>

#include <ocltst/clc/half_forms.hpp>
#include <ocltst/clc/mismatches.hpp>

#include "kernel_test.hpp"

namespace {

// As halves.cl numbers them.
cl_int number_of(const HalfForm& form) { return form.aligned ? -cl_int(form.width) : cl_int(form.width); }

// These need no cl_khr_fp16.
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

class LoadHalf : public HalfTest {
  Axis<HalfForm> form{this, "form", kHalfForms};

  void run() override {
    const cl_uint vectors = 65536 / form->width + 1;
    auto halves = ocltst::poisoned<cl_half>(form->place(vectors * form->width));
    const auto out = poisoned_buffer<cl_float>(vectors * form->width);
    for (size_t i = 0; i < out.count(); ++i) halves[form->place(i)] = cl_half(i);

    launch(kernel("halves.cl", "load_halves", type_options()), kItems, out, buffer_from(halves),
           form->shift(), vectors, number_of(*form));

    const auto actual = read(out);
    std::vector<cl_float> expected(actual.size());
    bool are_ordinary_right = true;
    for (size_t i = 0; i < expected.size(); ++i) {
      const float value = cl_half_to_float(cl_half(i));
      const bool any_will_do = !is_required(value) || (std::isnan(value) && std::isnan(actual[i]));
      expected[i] = any_will_do ? actual[i] : value;
      are_ordinary_right &= actual[i] == value || is_edge(kHalf, cl_half(i));
    }
    if (are_ordinary_right) set_severity(ocltst::Severity::kMinor);
    expect_equal(actual, expected, "the floats, indexed by the half's bits");
  }
};
OCLTST_TEST(LoadHalf, .rule =
                          "OpenCL C, section 6.15.7: vload_half and vloada_half give the float of the same "
                          "value as the half, with or without cl_khr_fp16.");

// Each rounding mode, at and beside the ties.
class StoreHalf : public HalfTest {
  Axis<Type> type{this, "type", {kFloat, kDouble}};
  Axis<HalfForm> form{this, "form", kHalfForms};

  void run() override {
    require_type(*type);
    const bool doubles = type->size() == 8;
    const auto values = (doubles ? hard_to_round<double> : hard_to_round<float>)(kValueCount, rng());
    const cl::Buffer in = doubles ? cl::Buffer(buffer_from(values))
                                  : buffer_from(std::vector<float>(values.begin(), values.end()));
    const cl::Kernel store = kernel("halves.cl", "store_" + type.label(), type_options());
    const bool nearest = device().getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_ROUND_TO_NEAREST;

    Mismatches mismatches(*this);
    // The kernel numbers them in this order.
    for (cl_uint rounding = 0; rounding < kRoundings.size(); ++rounding) {
      const Rounding mode = rounding == 0 && !nearest ? Rounding::kToZero : kRoundings[rounding];
      const auto out = poisoned_buffer<cl_half>(form->place(kValueCount) + 1);
      launch(store, kItems, out, in, form->shift(), cl_uint(kValueCount / form->width), number_of(*form),
             rounding);

      const auto actual = read(out);
      const auto name = form->function("vstore", kRoundings[rounding]);
      for (size_t i = 0; i < kValueCount; ++i) {
        const cl_half got = actual[form->place(i)], expected = rounded(kHalf, values[i], mode);
        if (got == expected || !is_required(values[i])) continue;
        if (std::isnan(values[i]) && std::isnan(cl_half_to_float(got))) continue;
        mismatches.add(is_edge(kHalf, expected), fmt::format("{}({:a}): expected {:#06x}, got {:#06x}", name,
                                                             values[i], expected, got));
      }
      expect_equal(actual.back(), 0xa5a5, "the half after the last of " + name);
      if (form->shift() > 0) expect_equal(actual.front(), 0xa5a5, "the half before the first of " + name);
    }
    mismatches.report();
  }
};
OCLTST_TEST(StoreHalf, .rule =
                           "OpenCL C, section 6.15.7: vstore_half and vstorea_half round a float or a double "
                           "to a half once, by the mode that they name, and store nothing else.");

}  // namespace
