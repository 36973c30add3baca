// clCreateProgramWithBinary, in the API's "Creating Program Objects". The program that gave a binary is
// released before the binary is loaded.
#include "program_test.hpp"

namespace {

class ExecutableBinary : public ProgramTest {
  Axis<std::string> origin{this, "origin", {"built", "launched", "linked", "reloaded", "other_context"}};

  void run() override {
    const cl::Program loaded = from_binary(binary());
    // NULL stands for the options that the binary was built with.
    OCLTST_CHECK(clBuildProgram(loaded(), 0, nullptr, nullptr, nullptr, nullptr));

    expect_status(loaded, CL_BUILD_SUCCESS);
    expect_binary_type(loaded, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect_equal(answer_of(loaded), *origin == "linked" ? 1234 : 7);
  }

  ocltst::Bytes binary() {
    if (*origin == "linked") {
      require_linker();
      return binary_of(linked({unit("CALLER"), unit("CALLEE")}));
    }
    cl::Program made =
        *origin == "other_context"
            ? cl::Program(cl::Context(device()), std::string(ocltst::embedded_file("answer.cl")))
            : from_file("answer.cl");
    build(made, "-D VALUE=7");
    if (*origin == "launched") expect_equal(answer_of(made), 7, "before saving");
    if (*origin == "reloaded") {
      made = from_binary(binary_of(made));
      build(made, "-D VALUE=7");
    }
    return binary_of(made);
  }
};
OCLTST_TEST(ExecutableBinary,
            .rule =
                "OpenCL API, section 5.8.1: a binary from CL_PROGRAM_BINARIES gives a program that builds "
                "and does the same, also in another context of the device.");

class LinkableBinary : public ProgramTest {
  Axis<bool> library{this, "type", {{"object", false}, {"library", true}}};

  void run() override {
    require_linker();
    auto binary = binary_of(*library ? linked({unit("CALLEE")}, "-create-library") : unit("CALLEE"));
    const cl::Program loaded = from_binary(std::move(binary));

    expect_binary_type(loaded,
                       *library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT);
    expect_equal(answer_of(linked({unit("CALLER"), loaded})), 1234);
  }
};
OCLTST_TEST(LinkableBinary, .rule =
                                "OpenCL API, section 5.8.1: the binary of a compiled object or a library "
                                "gives a program of the same binary type, which can be linked.");

// What a driver keeps beside the code must be in the binary too.
class BinaryKeeps : public ProgramTest {
  Axis<std::string> what{this, "what", {"group_size", "local_variables", "format_strings"}};

  void run() override {
    if (*what == "format_strings") require_version(1, 2);
    auto binary = binary_of(*what == "format_strings" ? built("units.cl", "-D PRINTING_KERNEL")
                                                      : built("described.cl"));
    const cl::Program loaded = from_binary(std::move(binary));
    OCLTST_CHECK(clBuildProgram(loaded(), 0, nullptr, nullptr, nullptr, nullptr));

    if (*what == "group_size") {
      expect_equal(
          kernel(loaded, "fixed_group").getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device()),
          {4, 2, 1});
    } else if (*what == "local_variables") {
      const auto out = poisoned_buffer<cl_int>(1);
      launch(kernel(loaded, "uses_local"), 1, out, cl::Local(100 * sizeof(cl_int)), 100);
      expect_equal(read(out)[0], 99 + 2 * 99);
    } else {
      expect_equal(ocltst::printed_by([&] {
                     launch(kernel(loaded, "part"), 1, 5);
                     queue().finish();
                   }),
                   "kernel of another unit 5\n");
    }
  }
};
OCLTST_TEST(BinaryKeeps,
            .rule =
                "OpenCL API, section 5.8.1: a program made from a binary does what the original did, with "
                "its required work-group size, its local variables and its printf strings.");

}  // namespace
