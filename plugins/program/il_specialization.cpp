// SPIR-V's "Specialization".
#include "snippet_test.hpp"

namespace {

// `text` defines %constant from %set, which is 5, and %kept, which is 30.
Snippet operation(const char* label, uint32_t constant, const char* text) {
  return {label, "operation", [=](Inputs in) { return in.x + constant; }, text};
}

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
OCLTST_TEST(IlSpecialized, .rule =
                               "OpenCL API, section 5.8.3: whatever a module makes of a specialization "
                               "constant follows the value that the host gives it.");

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
OCLTST_TEST(IlSpecializationType,
            .rule =
                "OpenCL API, section 5.8.3: a specialization constant of any type takes all the bits that it "
                "is given, or else keeps its default. Any byte but 0 makes a Boolean true.");

}  // namespace
