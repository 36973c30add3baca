// The "Summary of Changes from OpenCL 3.0 to OpenCL 3.1" of the API and of OpenCL C.
#include "program_test.hpp"

namespace {

class OpenClC31 : public ProgramTest {
  struct Addition {
    const char* macro;
    cl_int answer;
    const char* printed = "";
  };

  Axis<Addition> addition{this,
                          "addition",
                          {{"version_macro", {"VERSION_MACRO", 310}},
                           {"bit_operations", {"BIT_OPERATIONS", 0b1100 + 7}},
                           {"dot_product", {"DOT_PRODUCT", 1 * 5 - 1 * 6 + 2 * 7 + 3 * 8}},
                           {"sub_groups", {"SUB_GROUPS", 15}},
                           {"print_sizes", {"PRINT_SIZES", 1, "12 fedcba98 -1"}}}};

  void run() override {
    require_version(3, 1);
    const cl::Program made = built("opencl_c_3_1.cl", fmt::format("-cl-std=CL3.1 -D {}", addition->macro));
    cl_int answer = 0;
    const std::string printed = ocltst::printed_by([&] {
      answer = answer_of(made);
      queue().finish();
    });
    expect_equal(answer, addition->answer);
    expect_equal(printed, addition->printed, "what was printed");
  }
};
OCLTST_TEST(
    OpenClC31,
    .rule =
        "OpenCL C, sections 6.2.1 and 6.12: OpenCL C 3.1 has its version macro, the extended bit operations, "
        "integer dot products, sub-group functions, and printf's lengths for size_t and ptrdiff_t.");

class EmptyLocalArgument : public ProgramTest {
  void run() override {
    require_version(3, 1);
    const cl::Kernel answer = kernel("optional_local.cl", "answer");
    for (const cl_int count : {0, 5, 0}) {
      const auto out = poisoned_buffer<cl_int>(1);
      const auto one_int = cl::Local(sizeof(cl_int));
      launch(answer, 1, out, one_int, cl::Local(count * sizeof(cl_int)), one_int, count);
      expect_equal(read(out)[0], 3 + 10 * count, fmt::format("the sum with {} optional elements", count));
    }
  }
};
OCLTST_TEST(EmptyLocalArgument,
            .rule =
                "OpenCL API, section 5.9.2: from OpenCL 3.1 a local argument may have the size 0, which "
                "leaves the other arguments alone and may be changed later.");

}  // namespace
