// clCreateProgramWithIL and cl_khr_il_program, in the API's "Creating Program Objects".
#include <numeric>

#include <ocltst/hostapi/error_trial.hpp>

#include "il_test.hpp"

namespace {

// Of the specialisation constant in answer.spvasm.
constexpr cl_uint kOffset = 42, kOffsetSpecId = 7;

class AnswerTest : public IlTest {
 protected:
  static Parts answer(std::initializer_list<const char*> sections = {"function", "kernel"}) {
    Parts parts;
    for (const char* name : sections) parts.push_back(spirv::section("answer.spvasm", name));
    return parts;
  }

  void expect_offset(const cl::Program& executable, cl_uint offset, Where where = Where::current()) {
    const auto out = poisoned_buffer<cl_uint>(37);
    launch(kernel(executable, "answer"), out.count(), out);
    std::vector<cl_uint> expected(out.count());
    std::iota(expected.begin(), expected.end(), offset);
    expect_equal(read(out), expected, {}, where);
  }
};

class IlBuild : public AnswerTest {
  Axis<bool> extension{this, "function", {{"core", false}}};
  Axis<cl_uint> version{this, "spirv1.", ocltst::range(0, 7)};
  Block khr{this, extension.with({{"khr", true}}), version.with({0U})};

  void run() override {
    if (!*extension) require_version(2, 1);
    by_extension = *extension;
    minor = *version;
    const cl::Program made = from_il(answer());
    build(made);
    expect_offset(made, kOffset);
  }
};
OCLTST_TEST(IlBuild, .rule =
                         "OpenCL API, section 5.8.1: clCreateProgramWithIL makes a program that builds and "
                         "runs from each version of SPIR-V that the device lists.");

class IlInfo : public AnswerTest {
  void run() override {
    const cl::Program made = from_il(answer());
    build(made);

    const auto words = module_of(answer());
    const auto* first = reinterpret_cast<const uint8_t*>(words.data());
    expect_equal(bytes_from(about(made, CL_PROGRAM_IL)), {first, words.size() * sizeof(uint32_t)},
                 "CL_PROGRAM_IL");
    expect_binary_type(made, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
    expect_equal(value_from<cl_uint>(about(kernel(made, "answer"), CL_KERNEL_NUM_ARGS)), 1,
                 "CL_KERNEL_NUM_ARGS");
  }
};
OCLTST_TEST(IlInfo,
            .rule =
                "OpenCL API, section 5.8.9: CL_PROGRAM_IL gives the IL as it was given, and the program "
                "built from it tells its binary type and its kernels.",
            .severity = ocltst::Severity::kMinor);

class IlBinary : public AnswerTest {
  void run() override {
    cl::Program made = from_il(answer());
    build(made);
    made = from_binary(binary_of(made));
    build(made);
    expect_offset(made, kOffset);
  }
};
OCLTST_TEST(IlBinary, .rule =
                          "OpenCL API, section 5.8.1: the binary of a program that was built from IL gives a "
                          "program that does the same.");

class IlLink : public AnswerTest {
  Axis<bool> split{this, "modules", {{"one", false}, {"two", true}}};

  void run() override {
    require_linker();
    std::vector inputs{compiled(from_il(*split ? answer({"import", "kernel"}) : answer()))};
    if (*split) inputs.push_back(compiled(from_il(answer({"function", "export"}))));
    expect_offset(linked(inputs), kOffset);
  }
};
OCLTST_TEST(IlLink, .rule =
                        "OpenCL API, section 5.8.5: programs made from IL can be compiled and linked, and an "
                        "import of one finds the export of another.");

class IlSpecialization : public AnswerTest {
  void run() override {
    require_version(2, 2);
    for (const cl_uint wanted : {1000, 2000}) {
      const cl::Program made = from_il(answer());
      cl_uint value = 0;
      for (const cl_uint each : {5U, wanted}) {
        value = each;
        OCLTST_CHECK(clSetProgramSpecializationConstant(made(), kOffsetSpecId, sizeof(value), &value));
      }
      value = 0;
      build(made);
      expect_offset(made, wanted);
    }
    const cl::Program untouched = from_il(answer());
    build(untouched);
    expect_offset(untouched, kOffset);
  }
};
OCLTST_TEST(IlSpecialization,
            .rule =
                "OpenCL API, section 5.8.3: the last value that is set for a specialization constant is "
                "copied, and counts from the next build on, for its own program only.");

class IlSpecializationRebuild : public AnswerTest {
  void run() override {
    require_version(2, 2);
    const cl::Program made = from_il(answer());
    for (const cl_uint value : {1000, 2000}) {
      OCLTST_CHECK(clSetProgramSpecializationConstant(made(), kOffsetSpecId, sizeof(value), &value));
      build(made);
      expect_offset(made, value);
    }
    build(made);
    expect_offset(made, 2000);
  }
};
OCLTST_TEST(IlSpecializationRebuild, .rule =
                                         "OpenCL API, section 5.8.3: each build of a program uses the value "
                                         "that was last set for a specialization constant.");

class IlSpecializationError : public AnswerTest, public ocltst::hostapi::HasErrorTrial {
 public:
  IlSpecializationError() : HasErrorTrial(static_cast<Test&>(*this)) {}

 private:
  struct Mistake {
    cl_int code;
    const char* condition;
    cl_uint id = kOffsetSpecId;
    size_t size = sizeof(cl_uint);
    bool has_value = true, is_il = true;
  };

  Axis<Mistake> mistake{
      this,
      "mistake",
      {{"unknown_id",
        {.code = CL_INVALID_SPEC_ID,
         .condition = "the module has no constant with that id",
         .id = kOffsetSpecId + 1}},
       {"size_short",
        {.code = CL_INVALID_VALUE, .condition = "spec_size is not the constant's size", .size = 2}},
       {"size_long",
        {.code = CL_INVALID_VALUE, .condition = "spec_size is not the constant's size", .size = 8}},
       {"null_value", {.code = CL_INVALID_VALUE, .condition = "spec_value is NULL", .has_value = false}},
       {"source_program",
        {.code = CL_INVALID_PROGRAM, .condition = "the program was not made from IL", .is_il = false}}}};

  void run() override {
    require_version(2, 2);
    const cl::Program made = from_il(answer()), target = mistake->is_il ? made : from_file("answer.cl");
    const cl_ulong value = 1000;
    trial.begin("clSetProgramSpecializationConstant");
    trial.named(target(), mistake->is_il ? "a program made from IL" : "a program made from source");
    trial.expect_refusal(mistake->condition, {&mistake->code, 1});
    const cl_int code = OCLTST_WATCHED(*this, clSetProgramSpecializationConstant)(
        target(), mistake->id, mistake->size, mistake->has_value ? &value : nullptr);
    expect_error(code, mistake->code, trial.call_text());

    set_rule("");
    set_invalid_use(false);
    build(made);
    expect_offset(made, kOffset);
  }
};
OCLTST_TEST(IlSpecializationError,
            .rule =
                "OpenCL API, section 5.8.3: clSetProgramSpecializationConstant returns the listed error for "
                "each invalid argument, and then changes nothing.");

class IlArguments : public AnswerTest {
  void run() override {
    struct Pair {
      cl_uchar first;
      cl_uint second;
    };
    const cl::Program made = from_il(answer({"function", "kernel", "arguments"}));
    build(made);
    const auto out = poisoned_buffer<cl_uint>(8);
    const auto table = buffer_from(std::vector<cl_uint>{7});

    launch(kernel(made, "arguments"), 1, out, cl_uchar{201}, cl_ushort{60002}, 3.0F, cl_uint4{{0, 0, 0, 4}},
           Pair{5, 6}, table, cl::Local(sizeof(cl_uint)));

    expect_equal(read(out), {201, 60002, 3, 4, 5, 6, 7, 8});
    expect_offset(made, kOffset);
  }
};
OCLTST_TEST(IlArguments, .rule =
                             "SPIR-V environment, section 2.8.2: each entry point of a module gets its "
                             "arguments, of every type that the environment allows, as the host set them.");

class IlLocalSize : public AnswerTest {
  struct Mode {
    const char* text;
    std::array<size_t, 3> required;
    cl_uint minor = 0;
  };

  Axis<Mode> mode{
      this,
      "mode",
      {{"required", {"OpExecutionMode %answer LocalSize 4 1 1", {4, 1, 1}}},
       {"hint", {"OpExecutionMode %answer LocalSizeHint 8 1 1", {}}},
       {"required_by_id", {"OpExecutionModeId %answer LocalSizeId %uint_4 %uint_1 %uint_1", {4, 1, 1}, 2}},
       {"hint_by_id", {"OpExecutionModeId %answer LocalSizeHintId %uint_8 %uint_1 %uint_1", {}, 2}}}};

  void run() override {
    minor = mode->minor;
    Parts parts = answer();
    parts.emplace_back(mode->text);
    const cl::Program made = from_il(parts);
    require(device().getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>() >= 4, "a work-group cannot have 4 items");
    build(made);
    const cl::Kernel asked = kernel(made, "answer");
    expect_equal(asked.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device()), mode->required,
                 "CL_KERNEL_COMPILE_WORK_GROUP_SIZE");

    const auto out = poisoned_buffer<cl_uint>(8);
    launch(asked, {.global = 8, .local = 4}, out);
    expect_equal(read(out), {42, 43, 44, 45, 46, 47, 48, 49});
  }
};
OCLTST_TEST(
    IlLocalSize,
    .rule =
        "OpenCL API, section 5.9.4: CL_KERNEL_COMPILE_WORK_GROUP_SIZE has the size that the execution mode "
        "LocalSize requires. A LocalSizeHint shows there as zeros, and changes no result.");

}  // namespace
