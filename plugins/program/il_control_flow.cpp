// SPIR-V's "Control-Flow Instructions" and "Function Instructions".
#include <bit>

#include "snippet_test.hpp"

namespace {

Snippet branch(const char* label, std::string_view merge, std::string_view weights = "") {
  return {label, "branch", [](Inputs in) { return in.x < in.y ? in.y - in.x : in.x ^ in.y; },
          fmt::format("{}\nOpBranchConditional %less %then %else {}", merge, weights)};
}

// `high` is the second word of a literal, if the selector has 64 bits.
Snippet switch_on(const char* label, std::string_view selector, std::string_view high = "",
                  std::string_view needs = {}) {
  const auto meaning = [](Inputs in) {
    return std::array{in.y + 10, 99U, 2 * in.y + 1, in.y + 1, 99U, in.y + 10, in.y, 99U}[in.x % 8];
  };
  return {
      label,
      "switch",
      meaning,
      fmt::format("{0}\nOpSwitch %selector %default 5 {1} %shared 0 {1} %shared 2 {1} %falls 3 {1} %catches "
                  "6 {1} %join",
                  selector, high),
      0,
      needs};
}

Snippet loop(const char* label, std::string_view control, cl_uint minor = 0) {
  const auto meaning = [](Inputs in) {
    const uint32_t rounds = (in.x & 28) + 4;
    return in.y % rounds * in.y + rounds;
  };
  return {label, "loop", meaning, control.empty() ? "" : fmt::format("OpLoopMerge %done %round {}", control),
          minor};
}

Snippet call_with(const char* label, const char* control) {
  return {label, "call", [](Inputs in) { return gap_between(gap_between(in.x, in.y), 1000); }, control};
}

class IlControlFlow : public SnippetTest {
 public:
  IlControlFlow() : SnippetTest("control_flow.spvasm", rows()) {}

  static std::vector<Snippet> rows() {
    return {
        branch("branch", ""),
        branch("branch_weights", "", "1 99"),
        branch("branch_flatten", "OpSelectionMerge %join Flatten"),
        branch("branch_dont_flatten", "OpSelectionMerge %join DontFlatten"),
        switch_on("switch", "%selector = OpCopyObject %uint %low"),
        switch_on("switch_merged", "%selector = OpCopyObject %uint %low\nOpSelectionMerge %join None"),
        switch_on("switch_uchar", "%selector = OpUConvert %uchar %low"),
        switch_on("switch_ulong",
                  "%wide = OpUConvert %ulong %low\n%selector = OpIAdd %ulong %wide %ulong_0x900000000", "9",
                  "__opencl_c_int64"),
        loop("loop", ""),
        loop("loop_unroll", "Unroll"),
        loop("loop_dont_unroll", "DontUnroll"),
        loop("loop_dependency_infinite", "DependencyInfinite", 1),
        loop("loop_dependency_length", "DependencyLength 4", 1),
        loop("loop_iterations", "MinIterations|MaxIterations|IterationMultiple 4 32 4", 4),
        loop("loop_peel_count", "PeelCount 5", 4),
        loop("loop_partial_count", "PartialCount 3", 4),
        {"phis_swap", "phis_swap", [](Inputs in) { return in.y % 2 ? in.y - in.x : in.x - in.y; }},
        {"leave_two_loops", "leave_two_loops", [](Inputs in) -> uint32_t { return std::countr_zero(in.x); }},
        {"undefined_and_unreachable", "undefined_and_unreachable",
         [](Inputs in) { return in.x % 2 ? in.x : in.y; }},
        call_with("call", "None"),
        call_with("call_inline", "Inline"),
        call_with("call_pure", "DontInline|Pure"),
        call_with("call_const", "DontInline|Const"),
        {"call_with_composites", "call_with_composites", [](Inputs in) { return std::min(in.x, in.y); }},
        {"expect_and_assume", "expect_and_assume", [](Inputs in) { return in.x + in.y % 8; }, "", 0,
         "cl_khr_expect_assume"},
    };
  }
};
OCLTST_TEST(
    IlControlFlow,
    .rule =
        "SPIR-V environment, section 2.1: branches, switches, loops, phis and calls have the meaning that "
        "SPIR-V gives them. A kernel's flow need not be structured, and no hint changes a result.");

}  // namespace
