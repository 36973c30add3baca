#include <ocltst/accuracy/harness/math_test.hpp>

namespace {

// OpenCL C, "ULP Values for Half-Precision Floating-Point Arithmetic Operations" and "Edge Case Behavior":
// each operator and math function is within its limit, and gives the prescribed results.
struct HalfMath : accuracy::MathTest {
  explicit HalfMath(std::vector<size_t> widths)
      : MathTest(
            {{accuracy::all_of(accuracy::functions()), {accuracy::Precision::kHalf}, std::move(widths)}}) {}
};

struct Math : HalfMath {
  Math() : HalfMath({1, 4}) {}
};
OCLTST_TEST(Math, .timeout = 600);

struct MathOtherVectors : HalfMath {
  MathOtherVectors() : HalfMath({2, 3, 8, 16}) {}
};
OCLTST_TEST(MathOtherVectors, .tags = {"slow"}, .timeout = 600);

}  // namespace
