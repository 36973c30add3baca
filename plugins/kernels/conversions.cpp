#include <cmath>
#include <span>
#include <utility>

#include <ocltst/clc/conversions.hpp>
#include <ocltst/clc/device.hpp>
#include <ocltst/clc/mismatches.hpp>

#include "kernel_test.hpp"

namespace {

struct Target {
  std::string label;
  Type lane;
  bool saturates;
  cl_uint number;  // In conversions.cl.
};

std::vector<Target> conversion_targets(std::span<const Type> lanes) {
  std::vector<Target> targets;
  for (const Type& lane : lanes) {
    targets.push_back({"to_" + lane.name(), lane, false, cl_uint(targets.size())});
    if (!lane.is_float())
      targets.push_back({targets.back().label + "_sat", lane, true, cl_uint(targets.size())});
  }
  return targets;
}

// Each rounding mode, around every limit and tie. Results that are implementation-defined are not judged.
class ConversionTest : public KernelTest {
 protected:
  explicit ConversionTest(const std::vector<Type>& lanes = {kCoreScalars.begin(), kCoreScalars.end()})
      : from(this, "from", lanes), to(this, "to", conversion_targets(lanes)) {}

  Axis<Type> from;
  Axis<Target> to;

  void convert_at(size_t width, bool only_plain = false) {
    require_type(*from);
    require_type(to->lane);
    if (width == 3) require_c_version(110);
    Arithmetic arithmetic = arithmetic_of(*this);
    const bool must_saturate_nan = std::exchange(arithmetic.saturates_nan, true);
    const auto in = inputs();
    const auto out = poisoned_buffer(kRoundings.size() * kValueCount * to->lane.size());
    const auto options = fmt::format("{} -D FROM={} -D WIDTH={}", type_options(), from.label(), width);
    const auto fewer = options + (only_plain ? " -D PLAIN" : "");
    const auto own = fmt::format("{} -D TARGET={} -D ONLY={} -D SATURATES={:d}", fewer, to->number,
                                 to->lane.name(), to->saturates);
    const std::string source(ocltst::embedded_source("conversions.cl"));
    set_cause("conversions");

    launch(kernel_with_fallback("convert_all", {{source, options}, {source, fewer}, {source, own}}),
           kValueCount / width, out, buffer_from(pack(*from, in)), to->number);

    const ocltst::Bytes bytes = read(out);
    const auto results = unpack(to->lane, bytes);
    size_t judged = 0;
    std::string oddity;
    Mismatches mismatches(*this);
    set_cause(fmt::format("conversion of {} {}", from.label(), to->label));
    for (size_t i = 0; i < (only_plain ? kValueCount : results.size()); ++i) {
      // The kernel numbers the roundings in this order.
      const Conversion conversion{to->lane.vector(width), to->saturates, kRoundings[i / kValueCount]};
      const auto expected = conversion.lane(*from, in[i % kValueCount], arithmetic);
      if (!expected) continue;
      ++judged;
      if (is_nan(to->lane, *expected) ? is_nan(to->lane, results[i]) : results[i] == *expected) continue;
      const Exact value = value_of(*from, in[i % kValueCount]);
      const std::string why =
          fmt::format("{}(({}){:.21g}): expected {:.21g}, got {:.21g}", conversion.name(), from.label(),
                      value, value_of(to->lane, *expected), value_of(to->lane, results[i]));
      // Before OpenCL 3.1 a NaN only "should" saturate to 0, and the conformance tests take any result.
      if (std::isnan(value) && to->saturates && !must_saturate_nan) {
        oddity = why;
        continue;
      }
      mismatches.add(is_edge(*from, in[i % kValueCount]) || is_edge_result(to->lane, *expected, results[i]),
                     why, {to->lane, &bytes[i * to->lane.size()], bits_of(to->lane, *expected)});
    }
    mismatches.report();
    if (!oddity.empty()) warn(oddity);
    expect(judged > 0, "some results are defined");
  }

 private:
  std::vector<Wide> inputs() {
    std::vector<Wide> values;
    const auto add_with_neighbours = [&](Exact value) {
      for (const Exact sign : {1, -1}) {
        for (const int step : {-1, 0, 1}) values.push_back(wrap(*from, rounded(*from, sign * value) + step));
      }
    };
    for (const Exact small : {0.0, 0.5, 1.0, 1.5, 2.5}) add_with_neighbours(small);
    for (const int power : {7, 8, 15, 16, 23, 24, 25, 31, 32, 40, 52, 53, 54, 62, 63, 64}) {
      const Exact edge = std::ldexp(Exact{1}, power);
      for (const Exact near : {0.0, -0.5, -1.0, 0.5}) add_with_neighbours(edge + near);
      // Half-way between two floats, and between two doubles.
      for (const Exact part : {0x1p-24, 0x3p-24, 0x1p-53, 0x3p-53}) add_with_neighbours(edge + edge * part);
    }
    if (from->is_float()) {
      for (const Exact far : {0x1p-149, 0x1p-126, 0x1.fffffep127, 0x1.ffffffp127, 1e300, HUGE_VAL}) {
        add_with_neighbours(far);
      }
    }
    while (values.size() < kValueCount) {
      const int power = rng().between(-2, to->lane.bits());
      values.push_back(from->is_float() ? rounded(*from, std::ldexp(rng().between(-1.0, 1.0), power))
                                        : draw(*from, rng()));
    }
    return values;
  }
};

constexpr const char* kConvertRule =
    "OpenCL C, section 6.4.3: convert_type gives the value rounded by the mode that it names, by default "
    "toward zero for integers and to nearest for reals. With _sat it clamps, and from OpenCL 3.1 gives 0 for "
    "a NaN.";

class Convert : public ConversionTest {
  void run() override { convert_at(1); }
};
OCLTST_TEST(Convert, .rule = kConvertRule);

// Four lanes. ConvertEveryVector has the other widths.
class ConvertVector : public ConversionTest {
  void run() override { convert_at(4); }
};
OCLTST_TEST(ConvertVector, .rule = kConvertRule);

// Between integers, kernels hardly ever name a rounding mode. These judge the rest on a driver that lacks
// those.
class ConvertPlain : public ConversionTest {
 public:
  ConvertPlain() : ConversionTest({kIntegers.begin(), kIntegers.end()}) {}

 private:
  void run() override {
    convert_at(1, true);
    convert_at(4, true);
  }
};
OCLTST_TEST(ConvertPlain, .rule =
                              "OpenCL C, section 6.4.3: a conversion between integers keeps a value that "
                              "fits, and with _sat clamps one that does not.");

class ConvertEveryVector : public ConversionTest {
  Axis<size_t> width{this, "width", {2, 3, 8, 16}};

  void run() override { convert_at(*width); }
};
OCLTST_TEST(ConvertEveryVector, .tags = {"slow"}, .rule = kConvertRule);

}  // namespace
