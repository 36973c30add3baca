// clCreateProgramWithIL and cl_khr_il_program, in the API's "Creating Program Objects".
#include <CL/cl_ext.h>

#include <algorithm>
#include <numeric>

#include <ocltst/sdk/extension.hpp>

#include "program_test.hpp"
#include "spirv.hpp"

namespace {

class IlTest : public ProgramTest {
 protected:
  cl_uint minor = 0;
  bool by_extension = false;

  void open() override {
    ProgramTest::open();
    by_extension = !has_version(2, 1);
  }

  // Skips if the device does not take this version.
  std::vector<uint32_t> module_with(spirv::Parts parts) {
    if (by_extension) require_extension("cl_khr_il_program");
    const std::string version = fmt::format("SPIR-V_1.{}", minor);
    require(std::ranges::count(parts_of(device().getInfo<CL_DEVICE_IL_VERSION>(), ' '), version) > 0,
            "the device does not take " + version);
    return spirv::module_with(parts, minor, device().getInfo<CL_DEVICE_ADDRESS_BITS>());
  }

  cl::Program from_il(spirv::Parts parts = spirv::Parts::kBoth) {
    auto& words = hold(module_with(parts));
    const auto create_with_il = by_extension ? ocltst::extension_function<clCreateProgramWithILKHR_fn>(
                                                   *this, "cl_khr_il_program", "clCreateProgramWithILKHR")
                                             : clCreateProgramWithIL;
    cl::Program made(
        OCLTST_CREATE(create_with_il, context()(), words.data(), words.size() * sizeof(uint32_t)));
    std::ranges::fill(words, 0);  // The driver must have its own copy by now.
    return made;
  }

  void expect_offset(const cl::Program& executable, cl_uint offset, Where where = Where::current()) {
    const auto out = poisoned_buffer<cl_uint>(37);
    launch(kernel(executable, "answer"), out.count(), out);
    std::vector<cl_uint> expected(out.count());
    std::iota(expected.begin(), expected.end(), offset);
    expect_equal(read(out), expected, {}, where);
  }
};

class IlBuild : public IlTest {
  Axis<bool> extension{this, "function", {{"core", false}}};
  Axis<cl_uint> version{this, "spirv1.", ocltst::range(0, 7)};
  Block khr{this, extension.with({{"khr", true}}), version.with({0U})};

  void run() override {
    if (!*extension) require_version(2, 1);
    by_extension = *extension;
    minor = *version;
    const cl::Program made = from_il();
    build(made);
    expect_offset(made, spirv::kOffset);
  }
};
OCLTST_TEST(IlBuild);

// The IL comes back as it was given, and its kernel is known.
class IlInfo : public IlTest {
  void run() override {
    const cl::Program made = from_il();
    build(made);

    const auto words = module_with(spirv::Parts::kBoth);
    const auto* first = reinterpret_cast<const uint8_t*>(words.data());
    expect_equal(bytes_from(about(made, CL_PROGRAM_IL)), {first, words.size() * sizeof(uint32_t)},
                 "CL_PROGRAM_IL");
    expect_binary_type(made, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect_equal(value_from<cl_uint>(about(kernel(made, "answer"), CL_KERNEL_NUM_ARGS)), 1,
                 "CL_KERNEL_NUM_ARGS");
  }
};
OCLTST_TEST(IlInfo);

class IlBinary : public IlTest {
  void run() override {
    cl::Program made = from_il();
    build(made);
    made = from_binary(binary_of(made));
    build(made);
    expect_offset(made, spirv::kOffset);
  }
};
OCLTST_TEST(IlBinary);

class IlLink : public IlTest {
  Axis<bool> split{this, "modules", {{"one", false}, {"two", true}}};

  void run() override {
    require_linker();
    std::vector inputs{compiled(from_il(*split ? spirv::Parts::kKernel : spirv::Parts::kBoth))};
    if (*split) inputs.push_back(compiled(from_il(spirv::Parts::kFunction)));
    expect_offset(linked(inputs), spirv::kOffset);
  }
};
OCLTST_TEST(IlLink);

// "Setting SPIR-V Specialization Constants": the last value is copied, and counts for the next build only of
// its own program.
class IlSpecialization : public IlTest {
  void run() override {
    require_version(2, 2);
    for (const cl_uint wanted : {1000, 2000}) {
      const cl::Program made = from_il();
      cl_uint value = 0;
      for (const cl_uint each : {5U, wanted}) {
        value = each;
        OCLTST_CHECK(clSetProgramSpecializationConstant(made(), spirv::kOffsetSpecId, sizeof(value), &value));
      }
      value = 0;
      build(made);
      expect_offset(made, wanted);
    }
    const cl::Program untouched = from_il();
    build(untouched);
    expect_offset(untouched, spirv::kOffset);
  }
};
OCLTST_TEST(IlSpecialization);

}  // namespace
