// SPIR-V's "Decoration", "Function Parameter Attribute", "Debug Instructions" and "Linkage".
#include "snippet_test.hpp"

namespace {

Snippet apart(const char* label, std::string_view decorations, cl_uint minor = 0) {
  return {label, "two_parameters", just_x,
          fmt::format("{}\n%second = OpCopyObject %global_uint %y_place", decorations), minor};
}

uint32_t without_wrapping(Inputs in) { return (in.x % 256 + in.y % 256) * (in.x % 256) * 8 + in.y % 256; }

// IlConversion has rounding and saturation.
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
OCLTST_TEST(IlDecoration, .rule =
                              "SPIR-V environment, section 2.1: decorations, parameter attributes and debug "
                              "instructions are accepted, and have the meaning that SPIR-V gives them.");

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
OCLTST_TEST(IlLinkage,
            .rule =
                "SPIR-V environment, section 3.1: with the capability Linkage, an import finds the export of "
                "its name, also in a library, and what is not exported stays apart.");

}  // namespace
