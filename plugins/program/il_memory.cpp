// SPIR-V's "Memory Instructions" and "Atomic Instructions", the casts of pointers, and barriers.
#include "snippet_test.hpp"

namespace {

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
OCLTST_TEST(IlMemory, .rule =
                          "SPIR-V environment, section 2.1: variables, access chains, loads, stores, copies, "
                          "barriers and the operations on pointers have the meaning that SPIR-V gives them.");

Snippet atomic(const char* op, const Meaning& leaves, std::string_view operands = "%y") {
  return {op, "atomic", [=](Inputs in) { return in.x + 3 * leaves(in); },
          fmt::format("{} %uint %r_place %scope %uint_0 {}", op, operands)};
}

// The module atomics has them under contention.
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
OCLTST_TEST(IlAtomic, .rule =
                          "SPIR-V environment, section 2.1: each atomic instruction stores what SPIR-V "
                          "defines, and gives the old value.");

}  // namespace
