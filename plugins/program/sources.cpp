// The API's "Creating Program Objects" and "Program Object Queries".
#include <algorithm>

#include "program_test.hpp"

namespace {

class SourceStrings : public ProgramTest {
  enum class Ends { kNoLengths, kZeroLengths, kLengths, kMixed };

  Axis<size_t> piece{this, "piece", {{"whole", 1000}, {"pieces", 7}, {"characters", 1}}};
  Axis<Ends> ends{this,
                  "ends",
                  {{"no_lengths", Ends::kNoLengths},
                   {"zero_lengths", Ends::kZeroLengths},
                   {"lengths", Ends::kLengths},
                   {"mixed", Ends::kMixed}}};

  void run() override {
    const std::string source(ocltst::embedded_file("answer.cl"));
    std::vector<std::string> pieces;
    std::vector<size_t> lengths;
    for (size_t at = 0; at < source.size(); at += *piece) {
      pieces.push_back(source.substr(at, *piece));
      const bool counted = *ends == Ends::kLengths || (*ends == Ends::kMixed && pieces.size() % 2 == 1);
      lengths.push_back(counted ? pieces.back().size() : 0);
      if (counted) pieces.back() += " past the end ";
    }
    if (*ends == Ends::kMixed) {
      pieces.emplace_back();
      lengths.push_back(0);
    }
    std::vector<const char*> strings(pieces.size());
    std::ranges::transform(pieces, strings.begin(), &std::string::c_str);

    const cl::Program made(OCLTST_CREATE(clCreateProgramWithSource, context()(), strings.size(),
                                         strings.data(),
                                         *ends == Ends::kNoLengths ? nullptr : lengths.data()));
    for (std::string& text : pieces) std::ranges::fill(text, '@');

    expect_equal(text_from(about(made, CL_PROGRAM_SOURCE)), source, "CL_PROGRAM_SOURCE");
    build(made);
    expect_equal(answer_of(made), 42);
  }
};
OCLTST_TEST(SourceStrings,
            .rule =
                "OpenCL API, section 5.8.1: a program's source is its strings joined, each as long as its "
                "length says, or up to its NUL if that is 0 or there are no lengths.");

class SourceText : public ProgramTest {
  Axis<std::string> form{this, "form", {"crlf", "continued_lines", "utf8_comment", "long"}};

  void run() override {
    std::string source;
    for (const char character : ocltst::embedded_file("answer.cl")) {
      if (*form == "crlf" && character == '\n') source += '\r';
      if (*form == "continued_lines") source += "\\\n";
      source += character;
    }
    if (*form == "utf8_comment") source.insert(0, "// Gr\xc3\xb6\xc3\x9f \xe2\x89\xa4 100%s\n");
    std::string comments;
    while (*form == "long" && comments.size() < 1 << 20) comments += "/*" + std::string(4000, '.') + "*/\n";
    source.insert(0, comments);

    const cl::Program made = from_text(source);
    build(made);

    expect_equal(answer_of(made), 42);
    expect_equal(text_from(about(made, CL_PROGRAM_SOURCE)), source, "CL_PROGRAM_SOURCE");
  }
};
OCLTST_TEST(SourceText, .rule =
                            "OpenCL C, section 6: OpenCL C follows C99, 5.1.1.2, so a source may have CRLF "
                            "line ends, continued lines, long lines and any text in a comment.");

class ProgramInfo : public ProgramTest {
  Axis<bool> is_built{this, "state", {{"new", false}, {"built", true}}};

  void run() override {
    const cl::Program made = from_file("answer.cl");
    if (*is_built) build(made);

    expect_equal(value_from<cl_context>(about(made, CL_PROGRAM_CONTEXT)), context()(), "CL_PROGRAM_CONTEXT");
    expect_equal(value_from<cl_uint>(about(made, CL_PROGRAM_NUM_DEVICES)), 1, "CL_PROGRAM_NUM_DEVICES");
    expect_equal(value_from<cl_device_id>(about(made, CL_PROGRAM_DEVICES)), device()(), "CL_PROGRAM_DEVICES");
    expect(value_from<cl_uint>(about(made, CL_PROGRAM_REFERENCE_COUNT)) > 0, "the program has a reference");
    expect_equal(value_from<size_t>(about(made, CL_PROGRAM_BINARY_SIZES)) > 0, *is_built,
                 "there is a binary");
    if (has_version(2, 1)) expect_equal(bytes_from(about(made, CL_PROGRAM_IL)).size(), 0, "the IL's size");
  }
};
OCLTST_TEST(ProgramInfo,
            .rule =
                "OpenCL API, section 5.8.9: clGetProgramInfo gives a program's context, devices, reference "
                "count and binary sizes, also before its first build.",
            .severity = ocltst::Severity::kMinor);

class Lifetime : public ProgramTest {
  Axis<bool> kernel_too{this, "released", {{"program", false}, {"kernel", true}}};

  void run() override {
    constexpr size_t kBallast = 8 << 20;
    cl::Kernel answer = kernel(built("answer.cl"), "answer");
    const auto out = poisoned_buffer<cl_int>(1);
    const auto ballast = poisoned_buffer(2 * kBallast);

    // These delay the launch. A user event cannot: a release while it is unset is undefined.
    for (int i = 0; i < 4; ++i) queue().enqueueCopyBuffer(ballast, ballast, 0, kBallast, kBallast);
    launch(answer, 1, out);
    if (*kernel_too) answer = cl::Kernel();

    expect_equal(read(out)[0], 42);
  }
};
OCLTST_TEST(Lifetime, .rule =
                          "OpenCL API, sections 5.8.2 and 5.9.1: a program is not deleted while it has "
                          "kernel objects, nor a kernel while an enqueued launch uses it.");

class BuiltInKernels : public ProgramTest {
  void open() override { require_version(1, 2); }

  void run() override {
    const auto names = parts_of(device().getInfo<CL_DEVICE_BUILT_IN_KERNELS>(), ';');
    require(!names.empty(), "the device has no built-in kernels");
    for (const std::string& name : names) {
      step(name);
      const cl::Program made(
          OCLTST_CREATE(clCreateProgramWithBuiltInKernels, context()(), 1, &host().device, name.c_str()));
      expect_equal(text_from(about(kernel(made, name), CL_KERNEL_FUNCTION_NAME)), name);
    }
  }
};
OCLTST_TEST(BuiltInKernels, .rule =
                                "OpenCL API, section 5.8.1: each name in CL_DEVICE_BUILT_IN_KERNELS gives a "
                                "program from which that kernel can be made, with no build.");

class GlobalVariables : public ProgramTest {
  void run() override {
    require_feature("__opencl_c_program_scope_global_variables");
    const std::string option = newest_c_option();
    const cl::Program first = built("counter.cl", option), second = built("counter.cl", option);

    expect_equal(answer_of(first), 101, "the first launch");
    expect_equal(answer_of(first), 102, "a launch of another kernel object");
    expect_equal(answer_of(second), 101, "another program of the same source");
    expect(
        value_from<size_t>(about_build(first, CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE)) >= sizeof(cl_int),
        "CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE counts the variable");
  }
};
OCLTST_TEST(GlobalVariables,
            .rule =
                "OpenCL C, section 6.7.6: a variable in the global address space starts with its "
                "initialiser, lasts from launch to launch, and belongs to one program object.");

}  // namespace
