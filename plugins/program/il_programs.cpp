// The meaning of SPIR-V's control flow, composites, memory, decorations and linkage. Each sub-test is a
// section of a .spvasm file, in the oldest version of SPIR-V that has all its instructions.
#include <bit>

#include <ocltst/base/text.hpp>

#include "il_test.hpp"

namespace {

// What a work-item knows.
struct Inputs {
  uint32_t x, y;
  uint32_t item, items, group_size;
};

using Meaning = std::function<uint32_t(Inputs)>;

struct Snippet {
  const char* label;
  const char* section;
  Meaning meaning;
  std::string variant{};
  cl_uint minor = 0;
  std::string_view needs{};  // An extension, or a feature.
};

uint32_t just_x(Inputs in) { return in.x; }
uint32_t x_minus_y(Inputs in) { return in.x - in.y; }
uint32_t gap_between(uint32_t a, uint32_t b) { return a < b ? b - a : a - b; }

class SnippetTest : public IlTest {
 protected:
  SnippetTest(const char* file_name, const std::vector<Snippet>& rows)
      : snippet(this, "program", rows), file_name_(file_name) {}

  void run() override { run_calls({call()}); }

  std::string text_of(std::string_view section) {
    return ocltst::base::replaced(spirv::section(file_name_, section), "VARIANT", snippet->variant);
  }

  clc::Call call() {
    const std::string_view needs = snippet->needs;
    if (!needs.empty()) needs.starts_with("__") ? require_feature(needs) : require_extension(needs);
    minor = snippet->minor;
    const auto reference = [meaning = snippet->meaning](const clc::Place& at) {
      return clc::Wide{meaning({uint32_t(at[0]), uint32_t(at[1]), uint32_t(at.item), uint32_t(at.items),
                                uint32_t(at.group_size)})};
    };
    return {fmt::format("; {}, section {}\n{}", file_name_, snippet->section, text_of(snippet->section)),
            clc::kUint,
            {clc::kUint, clc::kUint},
            reference};
  }

  Axis<Snippet> snippet;

 private:
  const char* file_name_;
};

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

// "Control-Flow Instructions" and "Function Instructions". A kernel's flow need not be structured, and no
// hint changes a result.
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
OCLTST_TEST(IlControlFlow);

Snippet select_of(const char* label, const char* type) {
  return {label, "select_composite", [](Inputs in) { return gap_between(in.x, in.y); }, type, 4};
}

// "Composite Instructions" and "Constant-Creation Instructions".
class IlComposite : public SnippetTest {
 public:
  IlComposite() : SnippetTest("composites.spvasm", rows()) {}

  static std::vector<Snippet> rows() {
    return {
        {"construct", "construct", x_minus_y},
        {"insert", "insert", x_minus_y, "OpTypeStruct %uint %uint"},
        {"insert_into_nested_vector", "insert", x_minus_y, "OpTypeVector %uint 2"},
        {"constants", "constants", [](Inputs in) { return in.x + 30; }},
        {"vector_from_vectors", "vector_from_vectors",
         [](Inputs in) { return in.y % 8 == 1 || in.y % 8 == 6 ? in.x : in.y % 8; }},
        {"vector_shuffle", "vector_shuffle", [](Inputs in) { return std::array{in.y, in.x, 12U}[in.y % 3]; }},
        {"insert_dynamic", "insert_dynamic", [](Inputs in) { return in.x % 16 == in.y % 16 ? in.x : 77; }},
        {"bitcast_lanes", "bitcast_lanes", [](Inputs in) { return std::rotr(in.x, 8); }},
        {"copy_logical", "copy_logical", x_minus_y, "", 4},
        select_of("select_struct", "OpTypeStruct %uint %uint"),
        select_of("select_array", "OpTypeArray %uint %uint_2"),
        select_of("select_vector", "OpTypeVector %uint 2"),
    };
  }
};
OCLTST_TEST(IlComposite);

Snippet chain(const char* label, std::string_view op, std::string_view element = "") {
  return {label, "access_chain", [](Inputs in) { return in.x % 2 == 1 && in.y % 4 == 2 ? in.x : 0; },
          fmt::format("{} %private_uint %held {}", op, element)};
}

Snippet table_in(const char* label, std::string_view space, std::string_view storage_class,
                 std::string_view decoration = "", cl_uint minor = 0, std::string_view needs = {}) {
  return {
      label,
      "table",
      [](Inputs in) { return std::array{2U, 3U, 5U, 7U}[in.x % 4]; },
      fmt::format(
          "%table = OpVariable %{0}_array {1} %primes\n%cell = OpAccessChain %{0}_uint %table %index\n{2}",
          space, storage_class, decoration),
      minor,
      needs};
}

Snippet two_pointers(const char* label, const Meaning& meaning, std::string_view op) {
  return {label, "two_pointers", meaning,
          op == "OpPtrDiff"
              ? "%r = OpPtrDiff %uint %one %other"
              : fmt::format("%holds = {} %bool %one %other\n%r = OpSelect %uint %holds %uint_1 %uint_0", op),
          4};
}

// "Memory Instructions", the casts of pointers, and barriers.
class IlMemory : public SnippetTest {
 public:
  IlMemory() : SnippetTest("memory.spvasm", rows()) {}

  static std::vector<Snippet> rows() {
    return {
        chain("access_chain", "OpAccessChain"),
        chain("in_bounds_access_chain", "OpInBoundsAccessChain"),
        chain("ptr_access_chain", "OpPtrAccessChain", "%uint_0"),
        chain("in_bounds_ptr_access_chain", "OpInBoundsPtrAccessChain", "%uint_0"),
        {"step_back", "step_back", just_x},
        table_in("constant_table", "constant", "UniformConstant", "OpDecorate %table Constant"),
        table_in("private_table", "private", "Function"),
        table_in("non_writable_table", "private", "Function", "OpDecorate %table NonWritable", 4),
        table_in("global_table", "global", "CrossWorkgroup", "", 0,
                 "__opencl_c_program_scope_global_variables"),
        {"access_operands", "access_operands", x_minus_y},
        {"copy", "copy", just_x, "OpCopyMemory %held %x_place"},
        {"copy_two_operands", "copy", just_x,
         "OpCopyMemory %held %x_place Aligned 4 VolatileAccess|Aligned 2", 4},
        {"copy_sized", "copy", [](Inputs in) { return (in.x & 0xffffff) | (in.y & 0xff000000); },
         "OpCopyMemorySized %held %x_place %size_t_3"},
        {"lifetime", "lifetime", x_minus_y},
        {"pointer_as_integer", "pointer_as_integer", just_x},
        {"opaque_type", "opaque_type", just_x},
        {"generic_pointer", "generic_pointer", x_minus_y, "", 0, "__opencl_c_generic_address_space"},
        {"barrier", "barrier", [](Inputs in) { return in.item ^ (in.group_size - 1); }},
        {"vector_load_and_store", "vector_load_and_store", x_minus_y},
        {"size_of", "size_of", [](Inputs in) { return in.x + 32; }, "", 1},
        two_pointers(
            "pointers_equal", [](Inputs in) -> uint32_t { return in.x % 8 == in.y % 8; }, "OpPtrEqual"),
        two_pointers(
            "pointers_differ", [](Inputs in) -> uint32_t { return in.x % 8 != in.y % 8; }, "OpPtrNotEqual"),
        two_pointers(
            "pointer_difference", [](Inputs in) { return in.x % 8 - in.y % 8; }, "OpPtrDiff"),
    };
  }
};
OCLTST_TEST(IlMemory);

Snippet atomic(const char* op, const Meaning& leaves, std::string_view operands = "%y") {
  return {op, "atomic", [=](Inputs in) { return in.x + 3 * leaves(in); },
          fmt::format("{} %uint %r_place %scope %uint_0 {}", op, operands)};
}

// "Atomic Instructions" give the old value. The module atomics has them under contention.
class IlAtomic : public SnippetTest {
 public:
  IlAtomic() : SnippetTest("memory.spvasm", rows()) {}

  // A device of OpenCL 1.2 takes only the scope Device, and one of 3.0 need take only Workgroup.
  void run() override {
    clc::Call scoped = call();
    scoped.definitions = fmt::format("%scope = OpConstant %uint {}", has_version(2, 0) ? 2 : 1);
    run_calls({scoped});
  }

  static std::vector<Snippet> rows() {
    return {
        atomic("OpAtomicExchange", [](Inputs in) { return in.y; }),
        atomic(
            "OpAtomicCompareExchange", [](Inputs in) { return in.x == in.y ? 9 : in.x; },
            "%uint_0 %uint_9 %y"),
        atomic(
            "OpAtomicIIncrement", [](Inputs in) { return in.x + 1; }, ""),
        atomic(
            "OpAtomicIDecrement", [](Inputs in) { return in.x - 1; }, ""),
        atomic("OpAtomicIAdd", [](Inputs in) { return in.x + in.y; }),
        atomic("OpAtomicISub", x_minus_y),
        atomic("OpAtomicSMin", [](Inputs in) -> uint32_t { return std::min<int32_t>(in.x, in.y); }),
        atomic("OpAtomicSMax", [](Inputs in) -> uint32_t { return std::max<int32_t>(in.x, in.y); }),
        atomic("OpAtomicUMin", [](Inputs in) { return std::min(in.x, in.y); }),
        atomic("OpAtomicUMax", [](Inputs in) { return std::max(in.x, in.y); }),
        atomic("OpAtomicAnd", [](Inputs in) { return in.x & in.y; }),
        atomic("OpAtomicOr", [](Inputs in) { return in.x | in.y; }),
        atomic("OpAtomicXor", [](Inputs in) { return in.x ^ in.y; }),
    };
  }
};
OCLTST_TEST(IlAtomic);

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

// The environment's "Built-in Variables", and the shuffles that OpenCL 3.1 requires with SPIR-V 1.3.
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
OCLTST_TEST(IlWorkItem);

Snippet apart(const char* label, std::string_view decorations, cl_uint minor = 0) {
  return {label, "two_parameters", just_x,
          fmt::format("{}\n%second = OpCopyObject %global_uint %y_place", decorations), minor};
}

uint32_t without_wrapping(Inputs in) { return (in.x % 256 + in.y % 256) * (in.x % 256) * 8 + in.y % 256; }

// "Decoration", "Function Parameter Attribute" and "Debug Instructions". IlConversion has rounding and
// saturation.
class IlDecoration : public SnippetTest {
 public:
  IlDecoration() : SnippetTest("decorations.spvasm", rows()) {}

  static std::vector<Snippet> rows() {
    return {
        {"packed_struct", "packed_struct", [](Inputs in) { return (in.x >> 16 | in.y << 16) + 5; }},
        {"alignment", "alignment", just_x, "OpDecorate %held Alignment 64"},
        {"alignment_id", "alignment", just_x, "OpDecorateId %held AlignmentId %uint_64", 2},
        {"aliased", "two_parameters", [](Inputs in) { return in.y; },
         "OpDecorate %one Aliased\nOpDecorate %other Aliased\n%second = OpCopyObject %global_uint %r_place"},
        apart("restrict", "OpDecorate %one Restrict\nOpDecorate %other Restrict"),
        apart("no_alias", "OpDecorate %one FuncParamAttr NoAlias\nOpDecorate %other FuncParamAttr NoCapture"),
        apart("max_byte_offset", "OpDecorate %one MaxByteOffset 4", 1),
        apart("max_byte_offset_id", "OpDecorateId %one MaxByteOffsetId %uint_4", 2),
        {"extended_parameters", "extended_parameters", [](Inputs in) { return int8_t(in.x) + in.y % 65536; }},
        {"struct_by_value", "struct_by_value", x_minus_y},
        {"group", "group", [](Inputs in) { return std::min(in.x, 255U) + std::min(in.y, 65535U); }},
        {"fast_math", "fast_math", [](Inputs in) { return in.x % 256 * 2; }},
        {"no_wrap", "no_wrap", without_wrapping, "", 4},
        {"no_wrap_extension", "no_wrap", without_wrapping,
         "OpExtension \"SPV_KHR_no_integer_wrap_decoration\"", 0, "cl_khr_spirv_no_integer_wrap_decoration"},
        {"volatile", "difference", x_minus_y, "OpDecorate %held Volatile"},
        {"user_semantic", "difference", x_minus_y,
         "OpDecorateString %held UserSemantic \"mine\"\nOpMemberDecorateString %pair 1 UserSemantic \"also\"",
         4},
        {"debug", "difference", x_minus_y,
         "%file = OpString \"minus.cl\"\nOpSource OpenCL_C 0x10200 %file\nOpLine %file 3 1\n"
         "OpName %held \"held\"\nOpMemberName %pair 0 \"first\""},
        {"module_processed", "difference", x_minus_y, "OpModuleProcessed \"assembled\"", 1},
    };
  }
};
OCLTST_TEST(IlDecoration);

// "Linkage": an import finds the export of its name, also in a library, and what is not exported stays apart.
class IlLinkage : public SnippetTest {
 public:
  IlLinkage() : SnippetTest("linkage.spvasm", rows()) {}

  static std::vector<Snippet> rows() {
    const auto twice_more = [](Inputs in) { return in.x + 2; };
    return {
        {"function", "function", x_minus_y},
        {"variable", "variable", [](Inputs in) { return in.x + 1234; }},
        {"not_exported", "twins", twice_more},
        {"link_once", "twins", twice_more,
         "OpExtension \"SPV_KHR_linkonce_odr\"\nOpDecorate %helper LinkageAttributes \"helper\" LinkOnceODR",
         0, "cl_khr_spirv_linkonce_odr"}};
  }

 private:
  Axis<bool> as_library{this, "unit", {{"object", false}, {"library", true}}};

  void run() override {
    require_linker();
    const clc::Batch batch({call()});
    cl::Program other = compiled(from_il({text_of(fmt::format("{}_unit", snippet->section))}));
    if (*as_library) other = linked({other}, "-create-library");
    batch.run(*this, kernel(linked({compiled(from_il(kernel_for(batch))), other}), "apply"));
  }
};
OCLTST_TEST(IlLinkage);

// `text` defines %constant from %set, which is 5, and %kept, which is 30.
Snippet operation(const char* label, uint32_t constant, const char* text) {
  return {label, "operation", [=](Inputs in) { return in.x + constant; }, text};
}

// "Specialization": whatever is made of a constant follows the value that the host gives it.
class IlSpecialized : public SnippetTest {
 public:
  IlSpecialized() : SnippetTest("specialization.spvasm", rows()) {}

  static std::vector<Snippet> rows() {
    return {
        {"composite", "composite", [](Inputs in) { return in.x % 2 ? 5U : 30U; }},
        {"array_length", "array_length", [](Inputs /*in*/) { return 20U; }},
        {"initializer", "initializer", [](Inputs in) { return in.x % 2 ? 5U : 30U; }},
        {"switch", "switch", just_x},
        operation("arithmetic", 5 * 30 - 5,
                  "%product = OpSpecConstantOp %uint OpIMul %set %kept\n"
                  "%constant = OpSpecConstantOp %uint OpISub %product %set"),
        operation("division", -6U,
                  "%negated = OpSpecConstantOp %uint OpSNegate %kept\n"
                  "%constant = OpSpecConstantOp %uint OpSDiv %negated %set"),
        operation("bits", (30 << 5) ^ 5,
                  "%shifted = OpSpecConstantOp %uint OpShiftLeftLogical %kept %set\n"
                  "%constant = OpSpecConstantOp %uint OpBitwiseXor %shifted %set"),
        operation("select", 30,
                  "%large = OpSpecConstantOp %bool OpUGreaterThan %set %uint_3\n"
                  "%constant = OpSpecConstantOp %uint OpSelect %large %kept %uint_1"),
        operation("extract", 5,
                  "%both = OpSpecConstantComposite %uint2 %set %kept\n"
                  "%turned = OpSpecConstantOp %uint2 OpVectorShuffle %both %both 1 2\n"
                  "%constant = OpSpecConstantOp %uint OpCompositeExtract %turned 1"),
        operation("conversion", 150,
                  "%product = OpSpecConstantOp %uint OpIMul %set %uint_0x11e\n"
                  "%byte = OpSpecConstantOp %uchar OpUConvert %product\n"
                  "%constant = OpSpecConstantOp %uint OpUConvert %byte"),
    };
  }

 private:
  void run() override {
    require_version(2, 2);
    clc::Call specialized = call();
    specialized.definitions = text_of("constants");
    const clc::Batch batch({specialized});
    const cl::Program made = from_il(kernel_for(batch));
    const cl_uint value = 5;
    OCLTST_CHECK(clSetProgramSpecializationConstant(made(), 1, sizeof(value), &value));
    build(made);
    batch.run(*this, kernel(made, "apply"));
  }
};
OCLTST_TEST(IlSpecialized);

// The API's "Setting SPIR-V Specialization Constants": a constant of any type takes all the bits that it is
// given, or else keeps its default. Any byte but 0 makes a Boolean true.
class IlSpecializationType : public IlTest {
  struct Constant {
    clc::Type type;
    uint64_t initial, given;
    bool is_boolean = false;
  };

  Axis<Constant> constant{this,
                          "type",
                          {{"true", {clc::kUchar, 0, 0x80, true}},
                           {"false", {clc::kUchar, 1, 0, true}},
                           {"uchar", {clc::kUchar, 0x81, 0xfe}},
                           {"ushort", {clc::kUshort, 0x8102, 0xfedc}},
                           {"uint", {clc::kUint, 0x81020304, 0xfedcba98}},
                           {"ulong", {clc::kUlong, 0x8102030405060708, 0xfedcba9876543210}},
                           {"half", {clc::kHalf, 0x3c01, 0xc2dc}},
                           {"float", {clc::kFloat, 0x3f820304, 0xc0dcba98}},
                           {"double", {clc::kDouble, 0x3ff2030405060708, 0xc00cba9876543210}}}};

  void run() override {
    constexpr cl_uint kGivenId = 100000;
    require_version(2, 2);
    const clc::Batch batch({call_for(0, constant->initial), call_for(kGivenId, constant->given)});
    const cl::Program made = from_il(kernel_for(batch));
    OCLTST_CHECK(
        clSetProgramSpecializationConstant(made(), kGivenId, constant->type.size(), &constant->given));
    build(made);
    batch.run(*this, kernel(made, "apply"));
  }

  clc::Call call_for(cl_uint id, uint64_t expected) {
    const auto [type, initial, given, is_boolean] = *constant;
    const std::string text =
        is_boolean
            ? fmt::format("%c = OpSpecConstant{} %bool\n%r = OpSelect %uchar %c %uchar_1 %uchar_0",
                          initial ? "True" : "False")
            : fmt::format("%c = OpSpecConstant %{0} {1:#x}\n%r = OpCopyObject %{0} %c", type.name(), initial);
    const clc::Wide wanted = is_boolean ? expected != 0 : expected;
    return {
        fmt::format("OpDecorate %c SpecId {}\n{}", id, text), type, {}, [wanted](const clc::Place& /*at*/) {
          return wanted;
        }};
  }
};
OCLTST_TEST(IlSpecializationType);

}  // namespace
