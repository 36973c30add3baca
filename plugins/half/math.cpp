#include <ocltst/accuracy/harness/math_test.hpp>

namespace {

struct HalfMath : accuracy::MathTest {
  explicit HalfMath(std::vector<size_t> widths)
      : MathTest(
            {{accuracy::all_of(accuracy::functions()), {accuracy::Precision::kHalf}, std::move(widths)}}) {}
};

constexpr const char* kMathRule =
    "OpenCL C, sections 7.4 and 7.5: each operator and math function of halves is within its limit in ulps, "
    "and gives the prescribed results for special values.";

struct Math : HalfMath {
  Math() : HalfMath({1, 4}) {}
};
OCLTST_TEST(Math, .timeout = 600, .rule = kMathRule);

struct MathOtherVectors : HalfMath {
  MathOtherVectors() : HalfMath({2, 3, 8, 16}) {}
};
OCLTST_TEST(MathOtherVectors, .tags = {"slow"}, .timeout = 600, .rule = kMathRule);

}  // namespace
