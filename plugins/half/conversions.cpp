#include <utility>

#include <ocltst/clc/device.hpp>
#include <ocltst/clc/mismatches.hpp>
#include <ocltst/clc/value.hpp>

#include "narrowing.hpp"

namespace {

struct Pairing {
  std::string label;
  Type from;
  Type to;
  bool saturates = false;
};

std::vector<Pairing> pairings_from_half() {
  std::vector<Pairing> all;
  for (const Type to : kCoreScalars) {
    all.push_back({"to_" + to.name(), kHalf, to});
    if (!to.is_float()) all.push_back({all.back().label + "_sat", kHalf, to, true});
  }
  all.push_back({"to_half", kHalf, kHalf});
  return all;
}

std::vector<Pairing> pairings_to_half() {
  std::vector<Pairing> all(kCoreScalars.size());
  std::ranges::transform(kCoreScalars, all.begin(),
                         [](Type from) { return Pairing{from.name(), from, kHalf}; });
  return all;
}

// Each rounding mode, and for a scalar the cast.
class ConversionTest : public HalfTest {
 protected:
  struct Spelling {
    std::string function;
    Rounding rounding;
  };

  ConversionTest(std::vector<Pairing> all, const std::vector<size_t>& widths)
      : pairings(std::move(all)), width{this, "width", widths}, pairing{this, "types", pairings} {}

  void open() override {
    require_type(pairing->from);
    require_type(pairing->to);
    if (*width == 3) require_c_version(110);
  }

  // Calls `judge(spelling, results)` for each way to write the conversion.
  template <class Judge>
  void convert(const cl::Buffer& in, size_t count, Judge judge) {
    Statements statements;
    for (const Pairing& each : pairings) {
      if (!has_type(each.from) || !has_type(each.to)) continue;
      for (const Spelling& spelling : spellings(each)) {
        const auto call =
            fmt::format("{}({})", spelling.function, load_text(each.from.vector(*width), "i", "xs"));
        statements.add(store_text(each.to.vector(*width), call, "i", "out"), each.label == pairing->label);
      }
    }
    const cl::Kernel each_lane = kernel_for("each_lane.cl", statements);
    set_cause(fmt::format("conversion of {} to {}", pairing->from.name(), pairing->to.name()));
    auto statement = statements.own.begin();
    for (const Spelling& spelling : spellings(*pairing))
      judge(spelling, apply(each_lane, *statement++, pairing->to.vector(*width), count, {in}));
  }

  std::vector<Pairing> pairings;
  Axis<size_t> width;
  Axis<Pairing> pairing;

 private:
  std::vector<Spelling> spellings(const Pairing& types) const {
    std::vector<Spelling> all(kRoundings.size());
    std::ranges::transform(kRoundings, all.begin(), [&](Rounding rounding) {
      return Spelling{Conversion{types.to.vector(*width), types.saturates, rounding}.name(), rounding};
    });
    if (*width == 1 && !types.saturates)
      all.push_back({fmt::format("({})", types.to.name()), Rounding::kDefault});
    return all;
  }
};

// Every half. One that is out of an integer's range is judged only if it saturates.
class FromHalfTest : public ConversionTest {
 protected:
  explicit FromHalfTest(const std::vector<size_t>& widths) : ConversionTest(pairings_from_half(), widths) {}

 private:
  static bool is_excused(cl_half half, Exact result, bool flushes) {
    // A device need not support signalling NaNs.
    const bool signals = is_nan(kHalf, half) && (half & 0x200) == 0;
    return signals || (flushes && is_denormal_half(half) && result == 0);
  }

  void run() override {
    Arithmetic arithmetic = arithmetic_of(*this);
    const bool flushes = !arithmetic.has(kHalf, CL_FP_DENORM);
    const bool must_saturate_nan = std::exchange(arithmetic.saturates_nan, true);
    arithmetic.halves |= CL_FP_DENORM;
    const auto& halves = every_half();
    const Type to = pairing->to;
    size_t judged = 0;
    std::string oddity;
    Mismatches mismatches(*this);

    convert(buffer_from(halves), halves.size(), [&](const Spelling& spelling, const ocltst::Bytes& bytes) {
      const Conversion conversion{to, pairing->saturates, spelling.rounding};
      const auto results = unpack(to, bytes);
      for (size_t i = 0; i < halves.size(); ++i) {
        const auto expected = conversion.lane(kHalf, halves[i], arithmetic);
        judged += expected.has_value();
        if (!expected || results[i] == *expected || (is_nan(to, *expected) && is_nan(to, results[i])))
          continue;
        if (is_excused(halves[i], value_of(to, results[i]), flushes)) continue;
        // Before OpenCL 3.1 a NaN only "should" saturate to 0.
        const bool advised = !must_saturate_nan && !to.is_float() && is_nan(kHalf, halves[i]);
        if (advised && !oddity.empty()) continue;
        const std::string why =
            fmt::format("{} of the half {}: expected {}, got {}", spelling.function, spell(kHalf, halves[i]),
                        spell(to, *expected), spell(to, results[i]));
        if (advised) oddity = why;
        if (!advised) mismatches.add(is_edge(kHalf, halves[i]), why);
      }
    });
    mismatches.report();
    if (!oddity.empty()) warn(oddity);
    expect(judged > 0, "some results are defined");
  }
};

// Every tie between two halves with its neighbours, or every integer in their range and a few beyond.
class ToHalfTest : public ConversionTest {
 protected:
  explicit ToHalfTest(const std::vector<size_t>& widths) : ConversionTest(pairings_to_half(), widths) {}

 private:
  void run() override {
    const Arithmetic arithmetic = arithmetic_of(*this);
    const Type from = pairing->from;
    const double flushed_source = arithmetic.has(from, CL_FP_DENORM) ? 0 : FLT_MIN;
    const Narrowing narrowing{
        .defaults_to_nearest = arithmetic.has(kHalf, CL_FP_ROUND_TO_NEAREST),
        .has_inf_nan = arithmetic.has(kHalf, CL_FP_INF_NAN),
        .flushes_below = arithmetic.has(kHalf, CL_FP_DENORM) ? flushed_source : 0x1p-14};
    Mismatches mismatches(*this);
    const auto values = from.is_float() ? reals_to_narrow(from, 0, rng()) : integers(from);

    convert(buffer_from(bytes_of(from, values)), values.size(),
            [&](const Spelling& spelling, const ocltst::Bytes& bytes) {
              narrowing.judge(spelling.function, spelling.rounding, values, halves_of(bytes), mismatches);
            });
    mismatches.report();
    expect(!values.empty());
  }

  static std::vector<double> integers(Type type) {
    std::vector<double> values;
    const auto add = [&](Wide value) {
      if (fits(type, value)) values.push_back(static_cast<double>(value));
    };
    for (int value = -65600; value <= 65600; ++value) add(value);
    for (int power = 17; power < 64; ++power) {
      // The low bits alone would be a small number.
      for (const int low : {0, 2048}) {
        add((Wide{1} << power) + low);
        add(-(Wide{1} << power) - low);
      }
    }
    while (values.size() % (64 * kEveryWidth) != 0) values.push_back(values[values.size() / 3]);
    return values;
  }
};

constexpr const char* kConvertFromHalfRule =
    "OpenCL C, section 6.4.3: a conversion of a half gives its value rounded by the mode that it names. With "
    "_sat it clamps, and from OpenCL 3.1 gives 0 for a NaN.";

struct ConvertFromHalf : FromHalfTest {
  ConvertFromHalf() : FromHalfTest({1, 4}) {}
};
OCLTST_TEST(ConvertFromHalf, .rule = kConvertFromHalfRule);

struct ConvertFromOtherVectors : FromHalfTest {
  ConvertFromOtherVectors() : FromHalfTest({2, 3, 8, 16}) {}
};
OCLTST_TEST(ConvertFromOtherVectors, .tags = {"slow"}, .timeout = kLongBuild, .rule = kConvertFromHalfRule);

constexpr const char* kConvertToHalfRule =
    "OpenCL C, section 6.4.3: a conversion to a half rounds once, by the mode that it names. A value too "
    "large becomes an infinity or the largest half, as that mode says.";

struct ConvertToHalf : ToHalfTest {
  ConvertToHalf() : ToHalfTest({1, 4}) {}
};
OCLTST_TEST(ConvertToHalf, .rule = kConvertToHalfRule);

struct ConvertToOtherVectors : ToHalfTest {
  ConvertToOtherVectors() : ToHalfTest({2, 3, 8, 16}) {}
};
OCLTST_TEST(ConvertToOtherVectors, .tags = {"slow"}, .timeout = kLongBuild, .rule = kConvertToHalfRule);

}  // namespace
