// C99, 6.4.2.1, which OpenCL C follows: an identifier may have any length. Names of templates, and of
// generated kernels, pass what a file's name or a driver's buffer can hold.
#include <ocltst/base/text.hpp>

#include "program_test.hpp"

namespace {

// Letters and digits with no short period.
std::string filler(size_t length) {
  std::string text;
  for (size_t i = 0; text.size() < length; ++i) text += fmt::format("n{:x}", i);
  return text.substr(0, length);
}

std::string lengthened(std::string_view text) { return ocltst::base::replaced(text, "LONG", filler(3000)); }

std::string kernel_writing(std::string_view name, size_t value) {
  return fmt::format("kernel void {}(global int* out) {{ *out = {}; }}\n", name, value);
}

class LongNameTest : public ProgramTest {
 protected:
  void expect_kernel(const cl::Program& holder, const std::string& name, size_t value) {
    const cl::Kernel named = kernel(holder, name);
    expect_equal(text_from(about(named, CL_KERNEL_FUNCTION_NAME)), name, "CL_KERNEL_FUNCTION_NAME");
    const auto out = poisoned_buffer<cl_int>(1);
    launch(named, 1, out);
    expect_equal(read(out)[0], value, "what the kernel wrote");
  }

  cl::Kernel kernel_of_long_names() {
    const std::string options =
        lengthened("-D OPTION_LONG=7") + (has_version(1, 2) ? " -cl-kernel-arg-info" : "");
    return kernel(program_from_source(lengthened(ocltst::embedded_file("long_names.cl")), options),
                  "use_names");
  }
};

class LongKernelName : public LongNameTest {
  Axis<size_t> length{this, "length", {200, 256, 5000}};

  void run() override {
    const std::string name = filler(*length);
    const cl::Program made = program_from_source(kernel_writing(name, *length));
    if (has_version(1, 2))
      expect_equal(text_from(about(made, CL_PROGRAM_KERNEL_NAMES)), name, "CL_PROGRAM_KERNEL_NAMES");
    expect_kernel(made, name, *length);
  }
};
OCLTST_TEST(LongKernelName,
            .rule =
                "OpenCL C, section 6: OpenCL C follows C99, 6.4.2.1, which sets no limit on an identifier's "
                "length. A kernel is listed, found and run by its whole name.");

class LongKernelTwins : public LongNameTest {
  void run() override {
    const std::string first = filler(199) + 'a', second = filler(199) + 'b';
    const ocltst::Build both = try_build(kernel_writing(first, 1) + kernel_writing(second, 2));
    require(both.error != CL_BUILD_PROGRAM_FAILURE, "the compiler does not tell such names apart");
    check(both.error, "clBuildProgram");
    expect_kernel(both.program, first, 1);
    expect_kernel(both.program, second, 2);
  }
};
OCLTST_TEST(
    LongKernelTwins,
    .rule =
        "OpenCL C, section 6: OpenCL C follows C99, 6.4.2.1, so a compiler may take two long names that "
        "differ only at their ends for one. If it tells them apart, each kernel runs its own code.");

// Every other kind of name, of some 3,000 characters, in the order of long_names.cl's results.
class LongName : public LongNameTest {
  struct Use {
    size_t place;
    cl_int value;
  };

  Axis<Use> use{this,
                "name",
                {{"macro", {0, 2}},
                 {"option", {1, 7}},
                 {"member", {2, 5}},
                 {"constant", {3, 20}},
                 {"function", {4, 22}},
                 {"local", {5, 3}},
                 {"label", {6, 1}}}};

  void run() override {
    const auto out = poisoned_buffer<cl_int>(7);
    const auto record = buffer_from(std::vector<cl_int>{5});
    launch(kernel_of_long_names(), 1, out, 1, record);
    expect_equal(read(out)[use->place], use->value);
  }
};
OCLTST_TEST(LongName, .rule =
                          "OpenCL C, section 6: OpenCL C follows C99, 6.4.2.1, which sets no limit on the "
                          "length of any identifier.");

class LongNameInfo : public LongNameTest {
  Axis<cl_kernel_arg_info> query{
      this, "query", {{"argument", CL_KERNEL_ARG_NAME}, {"type", CL_KERNEL_ARG_TYPE_NAME}}};

  void run() override {
    require_version(1, 2);
    const cl::Kernel asked = kernel_of_long_names();
    const bool of_name = *query == CL_KERNEL_ARG_NAME;
    expect_equal(text_from(std::bind_front(clGetKernelArgInfo, asked(), of_name ? 1 : 2, *query)),
                 lengthened(of_name ? "argument_LONG" : "type_LONG*"));
  }
};
OCLTST_TEST(LongNameInfo,
            .rule =
                "OpenCL API, section 5.9.4: clGetKernelArgInfo gives the whole name of a parameter and of "
                "its type, however long.",
            .severity = ocltst::Severity::kMinor);

}  // namespace
