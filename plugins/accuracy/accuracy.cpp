#include <ocltst/accuracy/harness/math_test.hpp>
#include <ocltst/accuracy/reference/relaxed.hpp>

namespace accuracy {
namespace {

template <class Predicate>
std::vector<const Function*> functions_where(Predicate wanted) {
  auto chosen = all_of(functions());
  std::erase_if(chosen, [&](const Function* function) { return !wanted(*function); });
  return chosen;
}

Selection of_floats(std::vector<const Function*> chosen, std::vector<size_t> widths, Option option) {
  return {std::move(chosen), {Precision::kFloat}, std::move(widths), option};
}

struct Strict : MathTest {
  explicit Strict(std::vector<size_t> widths)
      : MathTest({{all_of(functions()), {Precision::kFloat, Precision::kDouble}, std::move(widths)}}) {}
};

constexpr const char* kScalarRule =
    "OpenCL C, sections 7.4 and 7.5: each math function is within its limit in ulps, and gives the "
    "prescribed results for special values.";

struct Scalar : Strict {
  Scalar() : Strict({1}) {}
};
OCLTST_TEST(Scalar, .timeout = 600, .rule = kScalarRule);

struct Vector4 : Strict {
  Vector4() : Strict({4}) {}
};
OCLTST_TEST(Vector4, .timeout = 600, .rule = kScalarRule);

struct OtherVectors : Strict {
  OtherVectors() : Strict({2, 3, 8, 16}) {}
};
OCLTST_TEST(OtherVectors, .tags = {"slow"}, .timeout = 600, .rule = kScalarRule);

// Those that have a row in the table for unsafe math.
std::vector<const Function*> relaxed_functions() {
  auto chosen =
      functions_where([](const Function& function) { return relaxed_rule_of(function) != nullptr; });
  chosen.push_back(&multiply_add());
  return chosen;
}

// Less those that have only edge cases, which unsafe math may ignore.
std::vector<const Function*> unrelaxed_functions() {
  return functions_where([](const Function& function) {
    return relaxed_rule_of(function) == nullptr && function.limits.full != kUnlimited &&
           function.name != "nan";
  });
}

constexpr const char* kFastRelaxedRule =
    "OpenCL C, section 7.4: with unsafe math, some functions have wider limits or narrower domains, or may "
    "be derived from others. The rest keep their limits.";

struct FastRelaxed : MathTest {
  FastRelaxed()
      : MathTest({of_floats(relaxed_functions(), {1, 4}, Option::kFastRelaxed),
                  of_floats(unrelaxed_functions(), {1}, Option::kFastRelaxed)}) {}
};
OCLTST_TEST(FastRelaxed, .timeout = 600, .rule = kFastRelaxedRule);

struct FastRelaxedVectors : MathTest {
  FastRelaxedVectors()
      : MathTest({of_floats(relaxed_functions(), {2, 3, 8, 16}, Option::kFastRelaxed),
                  of_floats(unrelaxed_functions(), {2, 3, 4, 8, 16}, Option::kFastRelaxed)}) {}
};
OCLTST_TEST(FastRelaxedVectors, .tags = {"slow"}, .timeout = 600, .rule = kFastRelaxedRule);

struct Unsafe : MathTest {
  Unsafe() : MathTest({of_floats(relaxed_functions(), {1}, Option::kUnsafe)}) {}
};
OCLTST_TEST(Unsafe, .timeout = 600, .rule = kFastRelaxedRule);

struct UnsafeOthers : MathTest {
  UnsafeOthers()
      : MathTest({of_floats(relaxed_functions(), {2, 3, 4, 8, 16}, Option::kUnsafe),
                  of_floats(unrelaxed_functions(), {1, 2, 3, 4, 8, 16}, Option::kUnsafe)}) {}
};
OCLTST_TEST(UnsafeOthers, .tags = {"slow"}, .timeout = 600, .rule = kFastRelaxedRule);

struct CorrectlyRounded : MathTest {
  CorrectlyRounded()
      : MathTest({of_floats(
            functions_where([](const Function& function) { return function.has(kRoundsOnRequest); }), {1, 4},
            Option::kCorrectlyRounded)}) {}
};
OCLTST_TEST(CorrectlyRounded, .timeout = 600,
            .rule =
                "OpenCL API, section 5.8.6.2: with -cl-fp32-correctly-rounded-divide-sqrt, division and sqrt "
                "of floats are correctly rounded.");

constexpr const char* kNativeRule =
    "OpenCL C, section 6.15.2: each native_ function exists and gives a result, though its range and its "
    "error are up to the device.";

// One that is worse than both its half_ and its relaxed form only warns.
struct Native : MathTest {
  Native() : MathTest({of_floats(all_of(native_functions()), {1, 4}, Option::kNone)}) {}
};
OCLTST_TEST(Native, .timeout = 600, .rule = kNativeRule);

struct NativeOtherVectors : MathTest {
  NativeOtherVectors() : MathTest({of_floats(all_of(native_functions()), {2, 3, 8, 16}, Option::kNone)}) {}
};
OCLTST_TEST(NativeOtherVectors, .tags = {"slow"}, .timeout = 600, .rule = kNativeRule);

}  // namespace
}  // namespace accuracy
