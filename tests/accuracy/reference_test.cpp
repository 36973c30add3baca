#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>

#include <ocltst/accuracy/reference/tally.hpp>
#include <ocltst/accuracy/reference/vectorised.hpp>

namespace accuracy {
namespace {

constexpr double kInfinity = INFINITY;
constexpr Arithmetic kDoubles{.precision = Precision::kDouble};

const Function& named(std::string_view name) {
  return functions().at(std::ranges::find(functions(), name, &Function::name) - functions().begin());
}

bool allowed(std::string_view name, Arguments at, double actual, Arithmetic arithmetic = {}) {
  return Judge(named(name), arithmetic)(at, actual).allowed;
}

// Away from zero.
float stepped(float value, int steps) { return std::bit_cast<float>(std::bit_cast<int32_t>(value) + steps); }

bool same(double a, double b) {
  return std::isnan(a) ? std::isnan(b) : a == b && std::signbit(a) == std::signbit(b);
}

std::string call_text(const Function& function, const Arguments& at) {
  return fmt::format("{}({:a}, {:a}, {:a})", function.name, at[0], at[1], at[2]);
}

// Whole blocks of them: the edge values, a sample, and for one argument some floats of each exponent.
std::vector<Arguments> float_inputs(const Function& function) {
  auto listed = edge_inputs(function, Precision::kFloat).listed;
  for (uint32_t first = 0; function.arity == 1 && first < 2048; first += kBlock) {
    Block block{};
    Spread{first, 21, 7}.fill(block, 0);
    for (const double x : block.x) listed.push_back({x, 0, 0});
  }
  const auto sample = random_inputs(function, Precision::kFloat, 2048 - listed.size() % kBlock, 7).listed;
  listed.insert(listed.end(), sample.begin(), sample.end());
  return listed;
}

// What the screen relies on.
bool close_enough(const Function& function, double fast, long double exact) {
  const auto rounded = static_cast<float>(exact);
  if (function.has(kAnyZero)) return same(fast, rounded) || fast == rounded;
  if (function.limits.full == kRounded || exact == 0 || !std::isfinite(rounded))
    return same(static_cast<float>(fast), rounded);
  const double ulp = std::ldexp(FLT_EPSILON, std::max(std::ilogb(rounded), FLT_MIN_EXP - 1));
  return std::abs(fast - exact) < 1e-4 * ulp;
}

TEST(FastReference, AgreesWithMpfrInEveryInstructionSet) {
  for (const Function& function : functions()) {
    if (function.fast == nullptr) continue;
    const auto inputs = float_inputs(function);
    size_t wrong = 0;
    for (size_t start = 0; start < inputs.size() && wrong < 3; start += kBlock) {
      Block block{};
      std::array<long double, kBlock> exact{};
      for (size_t i = 0; i < kBlock; ++i) {
        const Arguments& at = inputs[start + i];
        block.x[i] = at[0];
        block.y[i] = at[1];
        block.z[i] = at[2];
        exact[i] = function.exact(at, Precision::kFloat);
      }
      for (block.lanes = 2; block.lanes <= sleef::widest_lanes(); block.lanes *= 2) {
        function.fast(block);
        for (size_t i = 0; i < kBlock && wrong < 3; ++i) {
          if (close_enough(function, block.reference[i], exact[i])) continue;
          ++wrong;
          ADD_FAILURE() << fmt::format("{} in {} lanes is {:a}, not {:a}",
                                       call_text(function, inputs[start + i]), block.lanes,
                                       block.reference[i], exact[i]);
        }
      }
    }
  }
}

// A block of like values may take a short cut.
TEST(FastReference, AgreesWithMpfrAtBothEndsOfEveryExponent) {
  for (const Function& function : functions()) {
    for (uint32_t end = 0; function.arity == 1 && end < 1024; ++end) {
      const Arguments at = {std::bit_cast<float>(end / 2 << 23 | end % 2 * 0x7fffff)};
      Block block{.lanes = sleef::widest_lanes()};
      block.x.fill(at[0]);
      function.fast(block);
      ASSERT_TRUE(close_enough(function, block.reference.back(), function.exact(at, Precision::kFloat)))
          << call_text(function, at) << " is not " << block.reference.back();
    }
  }
}

TEST(FastReference, LeavesTheVerdictsThoseOfMpfr) {
  for (const Function& function : functions()) {
    for (const Arithmetic arithmetic : {Arithmetic{}, Arithmetic{.embedded = true, .flushes = true}}) {
      const Judge judge(function, arithmetic);
      if (judge.limit() == kUntested || judge.limit() == kUnlimited) continue;
      // Prescribed results are left to the edge values, which are never screened.
      Inputs inputs = random_inputs(function, Precision::kFloat, 2 * kBlock, 3);
      for (Arguments& at : inputs.listed) {
        if (function.has(kIntegerY) && at[1] == 0) at[1] = 1;
      }
      std::vector<float> results;
      size_t wrong = 0;
      for (const Arguments& at : inputs.listed) {
        const auto rounded = static_cast<float>(function.exact(at, Precision::kFloat));
        const int limit = static_cast<int>(judge.limit());
        const std::array choices = {rounded,
                                    -rounded,
                                    0.0F,
                                    stepped(rounded, limit),
                                    stepped(rounded, -limit),
                                    stepped(rounded, limit + 1),
                                    stepped(rounded, -limit - 1)};
        results.push_back(choices[results.size() % choices.size()]);
        wrong += !judge(at, results.back()).allowed;
      }
      Tally tally(judge);
      tally.add(inputs, results.data());
      EXPECT_EQ(tally.wrong(), wrong) << function.name << (arithmetic.embedded ? ", embedded" : "");
      EXPECT_GT(wrong, 0) << function.name;
    }
  }
}

TEST(Judging, TakesOnlyThePrescribedValue) {
  const struct {
    const char* name;
    Arguments at;
    double value;
  } prescribed[] = {
      {"acospi", {1}, 0},
      {"atan2pi", {-kInfinity, -kInfinity}, -0.75},
      {"atan2pi", {-0.0, -0.0}, -1},
      {"atanpi", {-kInfinity}, -0.5},
      {"ceil", {-0.5}, -0.0},
      {"cos", {-0.0}, 1},
      {"cospi", {-2.5}, 0},
      {"exp10", {-kInfinity}, 0},
      {"fract", {-kInfinity}, -0.0},
      {"frexp_exponent", {NAN}, 0},
      {"hypot", {NAN, -kInfinity}, kInfinity},
      {"lgamma", {2}, 0},
      {"lgamma_r_sign", {-3}, 0},
      {"modf", {-kInfinity}, -0.0},
      {"pow", {1, NAN}, 1},
      {"pow", {-0.0, -kInfinity}, kInfinity},
      {"pown", {NAN, 0}, 1},
      {"pown", {-0.0, -3}, -kInfinity},
      {"powr", {1, 7}, 1},
      {"powr", {1, kInfinity}, NAN},
      {"powr", {1, NAN}, NAN},
      {"powr", {-0.0, 3}, 0},
      {"remquo_quotient", {kInfinity, 1}, 0},
      {"rootn", {-0.0, -2}, kInfinity},
      {"rootn", {8, 0}, NAN},
      {"sin", {-0.0}, -0.0},
      {"sinpi", {-3}, -0.0},
      {"tanh", {kInfinity}, 1},
      {"tanpi", {3}, -0.0},
      {"tanpi", {1.5}, -kInfinity},
  };
  for (const Arithmetic arithmetic : {Arithmetic{}, kDoubles}) {
    for (const auto& [name, at, value] : prescribed) {
      SCOPED_TRACE(call_text(named(name), at));
      const double beside = arithmetic.precision == Precision::kFloat ? std::nextafterf(value, 0.1F)
                                                                      : std::nextafter(value, 0.1);
      EXPECT_TRUE(allowed(name, at, value, arithmetic));
      EXPECT_FALSE(allowed(name, at, std::isnan(value) ? 1 : beside, arithmetic));
      EXPECT_EQ(allowed(name, at, -value, arithmetic), std::isnan(value));
    }
  }
}

TEST(Judging, HoldsEachProfileToItsOwnLimit) {
  EXPECT_TRUE(allowed("sqrt", {9}, stepped(3, 3)));
  EXPECT_FALSE(allowed("sqrt", {9}, stepped(3, 4)));
  EXPECT_TRUE(allowed("sqrt", {9}, stepped(3, 4), {.embedded = true}));
  EXPECT_FALSE(allowed("sqrt", {9}, stepped(3, 5), {.embedded = true}));
  EXPECT_FALSE(allowed("sqrt", {9}, std::nextafter(3, 4), kDoubles));
}

TEST(Judging, TakesTheSmallerUlpAtAPowerOfTwo) {
  EXPECT_TRUE(allowed("sqrt", {4}, stepped(2, -3)));
  EXPECT_TRUE(allowed("sqrt", {4}, stepped(2, 1)));
  EXPECT_FALSE(allowed("sqrt", {4}, stepped(2, 2)));
}

TEST(Judging, AllowsAnOverflowOnlyWithinTheLimit) {
  EXPECT_TRUE(allowed("hypot", {stepped(FLT_MAX, -3), 1}, kInfinity));
  EXPECT_FALSE(allowed("hypot", {stepped(FLT_MAX, -4), 1}, kInfinity));
}

TEST(Judging, WantsTiesRoundedToEvenUnlessTheDeviceRoundsTowardZero) {
  const Arguments tie = {stepped(1, 1), 0x1p-24};
  EXPECT_TRUE(allowed("add", tie, stepped(1, 2)));
  EXPECT_FALSE(allowed("add", tie, stepped(1, 1)));
  EXPECT_TRUE(allowed("add", tie, stepped(1, 1), {.embedded = true, .toward_zero = true}));
  EXPECT_FALSE(allowed("add", tie, stepped(1, 2), {.embedded = true, .toward_zero = true}));
}

TEST(Judging, AllowsFlushingOnlyWhereTheDeviceDeclaresIt) {
  for (const bool flushes : {false, true}) {
    EXPECT_EQ(allowed("multiply", {0x1p-100, 0x1p-30}, -0.0, {.flushes = flushes}), flushes);
    EXPECT_EQ(allowed("log", {0x1p-130}, -kInfinity, {.flushes = flushes}), flushes);
    EXPECT_EQ(allowed("nextafter", {0, 1}, FLT_MIN, {.flushes = flushes}), flushes);
    EXPECT_TRUE(allowed("multiply", {0x1p-100, 0x1p-30}, 0x1p-130, {.flushes = flushes}));
    EXPECT_FALSE(allowed("multiply", {0x1p-100, 0x1p-26}, 0, {.flushes = flushes}));
  }
}

TEST(Judging, ExcusesInfinitiesWhereTheDeviceHasNone) {
  const Arithmetic finite{.embedded = true, .has_inf_nan = false};
  EXPECT_TRUE(allowed("exp", {1000}, 5, finite));
  EXPECT_FALSE(allowed("exp", {10}, 5, finite));
}

TEST(Judging, AllowsMadFusedOrNotAndNothingElse) {
  const Arguments at = {stepped(1, 1), stepped(1, 1), -stepped(1, 2)};
  EXPECT_TRUE(allowed("mad", at, 0x1p-46));
  EXPECT_TRUE(allowed("mad", at, 0));
  EXPECT_FALSE(allowed("mad", at, 0x1p-47));
  EXPECT_FALSE(allowed("fma", at, 0));
}

constexpr Arithmetic kHalves{.precision = Precision::kHalf};

uint64_t wrong_halves(const Judge& judge, const Inputs& inputs, const std::vector<cl_half>& results) {
  Tally tally(judge);
  tally.add(inputs, results.data());
  return tally.wrong();
}

TEST(Halves, TheScreenLeavesTheVerdictsThoseOfMpfr) {
  for (const Function& function : functions()) {
    for (const Arithmetic arithmetic :
         {kHalves, Arithmetic{.precision = Precision::kHalf, .flushes = true}}) {
      const Judge judge(function, arithmetic);
      if (judge.limit() == kUntested || judge.limit() == kUnlimited) continue;
      Inputs inputs = random_inputs(function, Precision::kHalf, 2 * kBlock, 3);
      // Prescribed results are left to the edge values.
      for (Arguments& at : inputs.listed) {
        for (size_t i = 0; i < function.arity; ++i)
          at[i] = at[i] == 0 || at[i] == 1 || std::isinf(at[i]) ? 3 : at[i];
      }
      std::vector<cl_half> results;
      size_t wrong = 0;
      for (const Arguments& at : inputs.listed) {
        const int rounded = cl_half_from_double(function.exact(at, Precision::kHalf), CL_HALF_RTE);
        const int limit = static_cast<int>(judge.limit());
        const std::array choices = {rounded,
                                    rounded ^ 0x8000,
                                    0,
                                    rounded + limit,
                                    rounded - limit,
                                    rounded + limit + 1,
                                    rounded - limit - 1};
        results.push_back(choices[results.size() % choices.size()]);
        wrong += !judge(at, cl_half_to_float(results.back())).allowed;
      }
      EXPECT_EQ(wrong_halves(judge, inputs, results), wrong) << function.name;
      EXPECT_GT(wrong, 0) << function.name;
    }
  }
}

TEST(Halves, HaveTheirOwnLimitsAndEnds) {
  EXPECT_TRUE(allowed("sqrt", {9}, 3 + 0x1p-9, kHalves));
  EXPECT_FALSE(allowed("sqrt", {9}, 3 + 0x2p-9, kHalves));
  EXPECT_FALSE(allowed("exp2", {-1}, 0.5 - 0x3p-12, kHalves));
  EXPECT_TRUE(allowed("exp2", {-1}, 0.5 - 0x3p-12, {.precision = Precision::kHalf, .embedded = true}));
  EXPECT_TRUE(allowed("fract", {-0x1p-24}, 0x1.ffcp-1, kHalves));
  EXPECT_FALSE(allowed("fract", {-0x1p-24}, 1, kHalves));
  EXPECT_TRUE(allowed("nextafter", {-0.0, 1}, 0x1p-24, kHalves));
  EXPECT_TRUE(allowed("nextafter", {kInfinity, 1}, 65504, kHalves));
  EXPECT_TRUE(allowed("add", {65504, 16}, kInfinity, kHalves));
  EXPECT_TRUE(allowed("add", {65504, 16}, 65504, {.precision = Precision::kHalf, .toward_zero = true}));
}

// The product is a tie, which z breaks. By way of a float, z would be lost.
TEST(Halves, AnFmaMayNotRoundTwice) {
  const Inputs inputs{1, {{3, 683, 0x1p-24}}};
  const Judge judge(named("fma"), kHalves);
  EXPECT_EQ(wrong_halves(judge, inputs, std::vector<cl_half>(kBlock, cl_half_from_float(2050, CL_HALF_RTE))),
            0);
  EXPECT_EQ(wrong_halves(judge, inputs, std::vector<cl_half>(kBlock, cl_half_from_float(2048, CL_HALF_RTE))),
            1);
}

constexpr Arithmetic kRelaxed{.relaxed = true};

TEST(Relaxed, HasAbsoluteLimitsWithinTheirDomains) {
  EXPECT_TRUE(allowed("sin", {0}, 0x1p-11, kRelaxed));
  EXPECT_FALSE(allowed("sin", {0}, stepped(0x1p-11, 1), kRelaxed));
  EXPECT_TRUE(allowed("sin", {4}, NAN, kRelaxed));
  EXPECT_FALSE(allowed("cospi", {1}, -0.999, kRelaxed));
  EXPECT_TRUE(allowed("log", {1}, -0x1p-21, kRelaxed));
  EXPECT_FALSE(allowed("log", {1}, -0x1p-20, kRelaxed));
  EXPECT_FALSE(allowed("log2", {8}, stepped(3, 4), kRelaxed));
  EXPECT_TRUE(allowed("log2", {8}, stepped(3, 4), {.embedded = true, .relaxed = true}));
  EXPECT_TRUE(allowed("divide", {1, 0x1p127}, 5, kRelaxed));
  EXPECT_FALSE(allowed("divide", {9, 3}, stepped(3, 3), kRelaxed));
}

TEST(Relaxed, WidensTheLimitOfAnExponentialWithItsArgument) {
  const auto exact = static_cast<float>(std::exp2(10.5));
  EXPECT_TRUE(allowed("exp2", {10.5}, stepped(exact, 23), kRelaxed));
  EXPECT_FALSE(allowed("exp2", {10.5}, stepped(exact, 25), kRelaxed));
}

TEST(Relaxed, KeepsOtherLimitsButNoEdgeCases) {
  EXPECT_FALSE(allowed("sqrt", {9}, stepped(3, 4), kRelaxed));
  EXPECT_TRUE(allowed("ceil", {-0.5}, 0, kRelaxed));
  EXPECT_TRUE(allowed("copysign", {2, -0.0}, 2, kRelaxed));
  EXPECT_TRUE(allowed("sqrt", {-1}, 7, kRelaxed));
  EXPECT_TRUE(allowed("fmax", {NAN, 1}, 7, kRelaxed));
}

// The table's formulas, in the host's floats.
TEST(Relaxed, AllowsEachDerivedImplementationButNotAPercentMore) {
  using Formula = float (*)(float, float);
  const std::pair<const char*, Formula> derived[] = {
      {"acosh", [](float x, float) { return logf(x + sqrtf(x * x - 1)); }},
      {"asinh", [](float x, float) { return logf(x + sqrtf(x * x + 1)); }},
      {"atanh", [](float x, float) { return std::abs(x) <= 0x1p-10 ? x : 0.5F * logf((1 + x) / (1 - x)); }},
      {"atan2", [](float y, float x) { return atanf(y / x) + (x > 0 ? 0 : copysignf(M_PI, y)); }},
      {"cbrt", [](float x, float) { return copysignf(exp2f(log2f(std::abs(x)) / 3), x); }},
      {"cosh", [](float x, float) { return 0.5F * (expf(x) + expf(-x)); }},
      {"exp10", [](float x, float) { return exp2f(x * log2f(10)); }},
      {"expm1", [](float x, float) { return expf(x) - 1; }},
      {"log1p", [](float x, float) { return logf(x + 1); }},
      {"powr", [](float x, float y) { return exp2f(y * log2f(x)); }},
      {"sinh", [](float x, float) { return std::abs(x) <= 0x1p-10 ? x : 0.5F * (expf(x) - expf(-x)); }},
      {"tan", [](float x, float) { return sinf(x) * (1 / cosf(x)); }},
      {"tanh",
       [](float x, float) {
         return std::abs(x) <= 0x1p-10 ? x : (expf(x) - expf(-x)) / (expf(x) + expf(-x));
       }},
      {"tanpi", [](float x, float) { return tanf(x * static_cast<float>(M_PI)); }}};
  for (const auto& [name, formula] : derived) {
    const Judge judge(named(name), kRelaxed);
    for (const Arguments& at : float_inputs(named(name))) {
      ASSERT_TRUE(judge(at, formula(at[0], at[1])).allowed) << call_text(named(name), at);
    }
    const Arguments at = {name == std::string_view("acosh") ? 1.75 : 0.75, named(name).arity > 1 ? 1.5 : 0};
    EXPECT_FALSE(judge(at, 1.01F * formula(at[0], at[1])).allowed) << name;
  }
}

TEST(Relaxed, LeavesEveryFunctionManyInputsThatCount) {
  for (const Function& function : functions()) {
    if (relaxed_rule_of(function) == nullptr) continue;
    Inputs inputs = random_inputs(function, Precision::kFloat, 1000, 5);
    keep_constrained(Judge(function, kRelaxed), inputs);
    EXPECT_GT(inputs.count, 100) << function.name;
  }
}

TEST(Judging, WantsDivisionRoundedCorrectlyOnRequest) {
  EXPECT_TRUE(allowed("divide", {9, 3}, stepped(3, 1)));
  EXPECT_FALSE(allowed("divide", {9, 3}, stepped(3, 1), {.divides_correctly = true}));
}

}  // namespace
}  // namespace accuracy
