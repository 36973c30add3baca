#include <ocltst/clc/built_ins.hpp>

#include "function_test.hpp"

namespace {

// A sum of a product, written as `text` with {0} for the product.
struct Sum {
  const char* text;
  size_t width;
  bool negates_product, negates_z, negates_sum;
};

constexpr Sum kSums[] = {
    {"{0} + z", 1, false, false, false},   {"{0} - z", 2, false, true, false},
    {"z + {0}", 4, false, false, false},   {"z - {0}", 1, true, false, false},
    {"-({0} + z)", 3, false, false, true}, {"-({0} - z)", 1, false, true, true},
    {"-(z + {0})", 8, false, false, true}, {"-(z - {0})", 16, true, false, true},
};

enum class Fusing { kForbidden, kAllowed, kDoubtful };

Reference sum_of_product(const Sum& sum, Type type, Fusing fusing) {
  const BuiltIn *times = find_built_in("*", 2, type), *plus = find_built_in("+", 2, type);
  return [=, fma = find_built_in("fma", 3, type)](const Place& at) -> Wanted {
    const auto negated_if = [&](bool negates, Wide lane) { return negates ? lane ^ type.sign_bit() : lane; };
    const Wide x = negated_if(sum.negates_product, at[0]), z = negated_if(sum.negates_z, at[2]);
    const Outcome product = times->lane({type, x, at[1], 0, at.device});
    const Outcome apart = product ? plus->lane({type, *product, z, 0, at.device}) : std::nullopt;
    const Outcome fused = fma->lane({type, x, at[1], z, at.device});
    if (!apart || !fused) return Open{};
    const Exact value = value_of(type, negated_if(sum.negates_sum, *apart));
    const Exact gap = value_of(type, negated_if(sum.negates_sum, *fused)) - value;
    if (fusing == Fusing::kAllowed) return Near{value + gap / 2, std::abs(gap) / 2};
    return Near{value, fusing == Fusing::kDoubtful ? std::abs(gap) : 0, 0};
  };
}

struct Scope {
  const char* label;
  const char* in_file;  // The pragma's state around the function.
  const char* body;     // With {0} for the sum, and {1} for the type.
  Fusing fusing;
  const char* product = "x * y";
};

constexpr Scope kScopes[] = {
    {"off_in_file", "OFF", "return {0};", Fusing::kForbidden},
    {"off_in_block", "ON", "{{\n#pragma OPENCL FP_CONTRACT OFF\n  return {0}; }}", Fusing::kForbidden},
    {"off_after_block", "OFF", "{{\n#pragma OPENCL FP_CONTRACT ON\n  }}\n  return {0};", Fusing::kForbidden},
    {"on", "ON", "return {0};", Fusing::kAllowed},
    // C allows contraction only within an expression, but OpenCL C does not repeat that.
    {"on_in_two_statements", "ON", "const {1} p = x * y; return {0};", Fusing::kDoubtful, "p"},
};

Call sum_in(const Scope& scope, const Sum& sum, Type type) {
  const std::string name = fmt::format("{}_{}_{}", scope.label, type.name(), &sum - kSums);
  const std::string expression = fmt::format(fmt::runtime(sum.text), scope.product);
  return {fmt::format("/* {} */ {}", expression, call_text(name, 3)),
          type,
          {type, type, type},
          sum_of_product(sum, type, scope.fusing),
          cancelling_product,
          fmt::format("#pragma OPENCL FP_CONTRACT {0}\n{1} {2}({1} x, {1} y, {1} z) {{\n  {3}\n}}\n",
                      scope.in_file, type.name(), name,
                      fmt::format(fmt::runtime(scope.body), expression, type.name()))};
}

std::vector<Function> contractions() {
  std::vector<Function> functions;
  for (const Scope& scope : kScopes) {
    functions.push_back({scope.label, kReals, [&scope](Type lane) {
                           Calls calls;
                           for (const Sum& sum : kSums)
                             calls.push_back(sum_in(scope, sum, lane.vector(sum.width)));
                           return calls;
                         }});
  }
  return functions;
}
const ocltst::Register<TestOfTable<contractions>> contraction_test(
    "Contraction", {.rule = "OpenCL C, section 6.15.2.1: where FP_CONTRACT is off, a product is rounded "
                            "before it is added. The pragma lasts to the end of its block, or of the file."});

}  // namespace
