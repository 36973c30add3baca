// The SPIR-V environment's "Built-in Variables", and the shuffles that OpenCL 3.1 requires with SPIR-V 1.3.
#include "snippet_test.hpp"

namespace {

// `first` is the value in the launch's only dimension.
Snippet variable(const char* name, const Meaning& first, uint32_t others) {
  return {name, "built_in", [=](Inputs in) { return in.x % 3 == 0 ? first(in) : others; },
          fmt::format("%{}", name)};
}

Snippet exchange(const char* op, std::string_view partner, std::string_view operand,
                 std::string_view extension, std::string_view declarations) {
  return {
      op,     "sub_group",
      just_x, fmt::format("{}\n{}\n%got = {} %uint %uint_3 %value {}", declarations, partner, op, operand),
      3,      extension};
}

class IlWorkItem : public SnippetTest {
 public:
  IlWorkItem() : SnippetTest("memory.spvasm", rows()) {}

  static std::vector<Snippet> rows() {
    constexpr const char *kShuffle = "cl_khr_subgroup_shuffle",
                         *kRelative = "cl_khr_subgroup_shuffle_relative";
    constexpr const char* kDeclareShuffle = "OpCapability GroupNonUniformShuffle";
    constexpr const char* kDeclareRelative = "OpCapability GroupNonUniformShuffleRelative";
    return {
        variable(
            "GlobalInvocationId", [](Inputs in) { return in.item; }, 0),
        variable(
            "GlobalSize", [](Inputs in) { return in.items; }, 1),
        variable(
            "LocalInvocationId", [](Inputs in) { return in.item % in.group_size; }, 0),
        variable(
            "WorkgroupSize", [](Inputs in) { return in.group_size; }, 1),
        variable(
            "WorkgroupId", [](Inputs in) { return in.item / in.group_size; }, 0),
        variable(
            "NumWorkgroups", [](Inputs in) { return in.items / in.group_size; }, 1),
        exchange("OpGroupNonUniformShuffle",
                 "%next = OpIAdd %uint %id %uint_1\n%partner = OpISub %uint %size %next", "%partner",
                 kShuffle, kDeclareShuffle),
        exchange("OpGroupNonUniformShuffleXor", "%partner = OpBitwiseXor %uint %id %uint_1", "%uint_1",
                 kShuffle, kDeclareShuffle),
        exchange("OpGroupNonUniformShuffleUp", "%partner = OpISub %uint %id %uint_1", "%uint_1", kRelative,
                 kDeclareRelative),
        exchange("OpGroupNonUniformShuffleDown", "%partner = OpIAdd %uint %id %uint_1", "%uint_1", kRelative,
                 kDeclareRelative),
        exchange("OpGroupNonUniformRotateKHR",
                 "%most = OpLoad %uint %SubgroupMaxSize\n%next = OpIAdd %uint %id %uint_1\n"
                 "%partner = OpUMod %uint %next %most",
                 "%uint_1", "cl_khr_subgroup_rotate",
                 "OpCapability GroupNonUniformRotateKHR\nOpExtension \"SPV_KHR_subgroup_rotate\""),
    };
  }
};
OCLTST_TEST(
    IlWorkItem,
    .rule =
        "SPIR-V environment, sections 2.9 and 5.2: each built-in variable has the value of its work-item "
        "function in OpenCL C, and each shuffle or rotation gives the value of the work-item that it names.");

}  // namespace
