// The API's "Kernel Objects".
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "program_test.hpp"

namespace {

class KernelQueryTest : public ProgramTest {
 protected:
  using Triple = std::array<size_t, 3>;

  Query about_group(const cl::Kernel& subject, cl_kernel_work_group_info name) {
    return std::bind_front(clGetKernelWorkGroupInfo, subject(), host().device, name);
  }
};

class KernelNames : public KernelQueryTest {
  Axis<bool> by_creating{this, "way", {{"query", false}, {"create_all", true}}};
  Axis<std::string> names{this, "kernels", {{"four", "fixed_group;hinted;scaled;uses_local"}, {"none", ""}}};

  void run() override {
    const cl::Program made = names->empty() ? built("units.cl", "-D OTHER_CALLEE") : built("described.cl");
    expect_status(made, CL_BUILD_SUCCESS);
    const auto found = *by_creating ? created_from(made) : listed_in(made);
    expect_equal(fmt::format("{}", fmt::join(found, ";")), *names);
  }

  std::vector<std::string> listed_in(const cl::Program& made) {
    require_version(1, 2);
    expect_equal(value_from<size_t>(about(made, CL_PROGRAM_NUM_KERNELS)), parts_of(*names, ';').size(),
                 "CL_PROGRAM_NUM_KERNELS");
    return parts_of(text_from(about(made, CL_PROGRAM_KERNEL_NAMES)), ';');
  }

  std::vector<std::string> created_from(const cl::Program& made) {
    cl_uint count = 99;
    OCLTST_CHECK(clCreateKernelsInProgram(made(), 0, nullptr, &count));
    expect_equal(count, parts_of(*names, ';').size(), "the number of kernels");
    std::vector<cl::Kernel> kernels(count);
    if (count > 0) OCLTST_CHECK(clCreateKernelsInProgram(made(), count, &kernels[0](), nullptr));
    std::vector<std::string> found(count);
    for (size_t i = 0; i < count; ++i) found[i] = text_from(about(kernels[i], CL_KERNEL_FUNCTION_NAME));
    std::ranges::sort(found);
    return found;
  }
};
OCLTST_TEST(KernelNames,
            .rule =
                "OpenCL API, sections 5.8.9 and 5.9.1: the program queries and clCreateKernelsInProgram give "
                "each kernel of a built program and no other function, also if there is none.",
            .severity = ocltst::Severity::kMinor);

class KernelInfo : public KernelQueryTest {
  Axis<cl_uint> arguments{this, "kernel", {{"hinted", 0}, {"uses_local", 3}}};

  void run() override {
    const cl::Program made = program("described.cl");
    const cl::Kernel asked = kernel(made, arguments.label());
    expect_equal(text_from(about(asked, CL_KERNEL_FUNCTION_NAME)), arguments.label());
    expect_equal(value_from<cl_uint>(about(asked, CL_KERNEL_NUM_ARGS)), *arguments, "CL_KERNEL_NUM_ARGS");
    expect_equal(value_from<cl_context>(about(asked, CL_KERNEL_CONTEXT)), context()(), "CL_KERNEL_CONTEXT");
    expect_equal(value_from<cl_program>(about(asked, CL_KERNEL_PROGRAM)), made(), "CL_KERNEL_PROGRAM");
    expect(value_from<cl_uint>(about(asked, CL_KERNEL_REFERENCE_COUNT)) > 0, "the kernel has a reference");
  }
};
OCLTST_TEST(KernelInfo,
            .rule =
                "OpenCL API, section 5.9.4: clGetKernelInfo gives a kernel's name, number of arguments, "
                "context, program and reference count.",
            .severity = ocltst::Severity::kMinor);

class KernelAttributes : public KernelQueryTest {
  Axis<std::string> declared{this,
                             "kernel",
                             {{"scaled", ""},
                              {"fixed_group", "reqd_work_group_size(4,2,1)"},
                              {"hinted", "vec_type_hint(float4) work_group_size_hint(8,1,1)"}}};

  void run() override {
    require_version(1, 2);
    const auto attributes = text_from(about(kernel("described.cl", declared.label()), CL_KERNEL_ATTRIBUTES));
    expect_equal(fmt::format("{}", fmt::join(parts_of(attributes, ' '), " ")), *declared,
                 fmt::format("the sorted words of \"{}\"", attributes));
  }
};
OCLTST_TEST(KernelAttributes,
            .rule =
                "OpenCL API, section 5.9.4: CL_KERNEL_ATTRIBUTES gives each attribute as it was declared "
                "inside __attribute__((...)), with spaces between them.",
            .severity = ocltst::Severity::kMinor);

class WorkGroupInfo : public KernelQueryTest {
  Axis<Triple> required{
      this, "kernel", {{"scaled", {0, 0, 0}}, {"hinted", {0, 0, 0}}, {"fixed_group", {4, 2, 1}}}};

  void run() override {
    require_version(1, 1);
    const cl::Kernel asked = kernel("described.cl", required.label());
    expect_equal(value_from<Triple>(about_group(asked, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)), *required,
                 "CL_KERNEL_COMPILE_WORK_GROUP_SIZE");
    const auto largest = value_from<size_t>(about_group(asked, CL_KERNEL_WORK_GROUP_SIZE));
    expect(largest > 0 && largest <= device().getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
           "CL_KERNEL_WORK_GROUP_SIZE is within the device's limit");
    expect_equal(value_from<size_t>(
                     std::bind_front(clGetKernelWorkGroupInfo, asked(), nullptr, CL_KERNEL_WORK_GROUP_SIZE)),
                 largest, "CL_KERNEL_WORK_GROUP_SIZE with the only device left out");
    expect(value_from<size_t>(about_group(asked, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE)) > 0,
           "the preferred multiple is above 0");
    value_from<cl_ulong>(about_group(asked, CL_KERNEL_PRIVATE_MEM_SIZE));  // Any value is right.
  }
};
OCLTST_TEST(WorkGroupInfo,
            .rule =
                "OpenCL API, section 5.9.4: clGetKernelWorkGroupInfo gives the required work-group size or "
                "zeros, a largest size within the device's limit, and a preferred multiple. With one device, "
                "`device` may be NULL.",
            .severity = ocltst::Severity::kMinor);

class LocalMemorySize : public KernelQueryTest {
  void run() override {
    cl::Kernel asked = kernel("described.cl", "uses_local");
    const auto used = [&] { return value_from<cl_ulong>(about_group(asked, CL_KERNEL_LOCAL_MEM_SIZE)); };
    constexpr size_t kOwn = 256 * sizeof(cl_int);
    expect(used() >= kOwn, fmt::format("{} bytes include the variable's {}", used(), kOwn));
    asked.setArg(1, cl::Local(8000));
    const cl_ulong with_large = used();
    expect(with_large >= kOwn + 8000, fmt::format("{} bytes include the argument's 8000 too", with_large));
    asked.setArg(1, cl::Local(4));
    expect(used() < with_large, "a smaller argument takes less");
  }
};
OCLTST_TEST(LocalMemorySize,
            .rule =
                "OpenCL API, section 5.9.4: CL_KERNEL_LOCAL_MEM_SIZE counts a kernel's local variables and "
                "the current sizes of its local arguments.",
            .severity = ocltst::Severity::kMinor);

struct Declared {
  const char* label;  // The argument's name.
  const char* kernel;
  cl_uint index;
  const char* type;
  cl_kernel_arg_address_qualifier space = CL_KERNEL_ARG_ADDRESS_PRIVATE;
  cl_kernel_arg_type_qualifier qualifiers = CL_KERNEL_ARG_TYPE_NONE;
  cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
};

constexpr cl_kernel_arg_address_qualifier kInGlobal = CL_KERNEL_ARG_ADDRESS_GLOBAL;
constexpr Declared kDeclared[] = {
    {"vectors", "plain", 0, "float4*", kInGlobal},
    {"read_only_data", "plain", 1, "int*", kInGlobal, CL_KERNEL_ARG_TYPE_CONST | CL_KERNEL_ARG_TYPE_RESTRICT},
    {"changing", "plain", 2, "uint*", kInGlobal, CL_KERNEL_ARG_TYPE_VOLATILE},
    {"fixed_pointer", "plain", 3, "int*", kInGlobal},
    {"table", "plain", 4, "uchar*", CL_KERNEL_ARG_ADDRESS_CONSTANT, CL_KERNEL_ARG_TYPE_CONST},
    {"scratch", "plain", 5, "short*", CL_KERNEL_ARG_ADDRESS_LOCAL},
    {"by_value", "plain", 6, "ushort"},
    {"named", "plain", 7, "counter"},
    {"whole", "plain", 8, "structpair"},
    {"by_default", "images", 0, "image2d_t", kInGlobal, 0, CL_KERNEL_ARG_ACCESS_READ_ONLY},
    {"source", "images", 1, "image3d_t", kInGlobal, 0, CL_KERNEL_ARG_ACCESS_READ_ONLY},
    {"target", "images", 2, "image2d_t", kInGlobal, 0, CL_KERNEL_ARG_ACCESS_WRITE_ONLY},
    {"sampler", "images", 3, "sampler_t"},
};

class ArgumentInfo : public KernelQueryTest {
  Axis<bool> separately{this, "route", {{"built", false}}};
  Axis<Declared> argument{this, "argument", kDeclared};
  Block after_link{this, separately.with({{"linked", true}}), argument.with({kDeclared[1]})};

  void run() override {
    *separately ? require_linker() : require_version(1, 2);
    if (argument->kernel == std::string_view("images")) require_images();
    const std::string option = "-cl-kernel-arg-info";
    const cl::Kernel asked = kernel(
        *separately ? linked({compiled(from_file("declared.cl"), option)}) : program("declared.cl", option),
        argument->kernel);
    const auto ask = [&](cl_kernel_arg_info name) {
      return std::bind_front(clGetKernelArgInfo, asked(), argument->index, name);
    };

    // The text names clCompileProgram, but also asks for a program made from source, which a link's is not.
    size_t size = 0;
    require(!*separately || ask(CL_KERNEL_ARG_NAME)(0, nullptr, &size) != CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
            "a link drops the information");
    expect_equal(text_from(ask(CL_KERNEL_ARG_NAME)), argument.label(), "the name");
    std::string type = text_from(ask(CL_KERNEL_ARG_TYPE_NAME));
    // Whether "any whitespace removed" means this one too is unclear.
    if (type.starts_with("struct ")) type.erase(6, 1);
    expect_equal(type, argument->type, "the type");
    expect_constant("kernel_arg_address_qualifier", value_from<cl_uint>(ask(CL_KERNEL_ARG_ADDRESS_QUALIFIER)),
                    argument->space, "the address space");
    expect_constant("kernel_arg_access_qualifier", value_from<cl_uint>(ask(CL_KERNEL_ARG_ACCESS_QUALIFIER)),
                    argument->access, "the access");
    expect_equal(value_from<cl_bitfield>(ask(CL_KERNEL_ARG_TYPE_QUALIFIER)), argument->qualifiers,
                 "the qualifiers");
  }
};
OCLTST_TEST(ArgumentInfo,
            .rule =
                "OpenCL API, section 5.9.4: after a build with -cl-kernel-arg-info, clGetKernelArgInfo gives "
                "each parameter's name, type, address space, access and qualifiers.",
            .severity = ocltst::Severity::kMinor);

class CloneKernel : public KernelQueryTest {
  void run() override {
    require_version(2, 1);
    const auto out = poisoned_buffer<cl_int>(1);
    const auto result_of = [&](const cl::Kernel& launched) {
      launch(launched, 1);
      return read(out)[0];
    };
    cl::Kernel source = kernel("described.cl", "uses_local");
    set_arguments(source, out, cl::Local(100 * sizeof(cl_int)), 11);
    cl::Kernel clone(OCLTST_CREATE(clCloneKernel, source()));

    source.setArg(2, 21);
    expect_equal(result_of(clone), 30, "the clone");
    clone.setArg(2, 31);
    expect_equal(result_of(source), 60, "the source");
    source = cl::Kernel();
    expect_equal(result_of(clone), 90, "the clone, after the source's release");
  }
};
OCLTST_TEST(CloneKernel, .rule =
                             "OpenCL API, section 5.9.3: a clone of a kernel starts with the arguments of "
                             "its source, shares no later change, and outlasts it.");

class SubGroupInfo : public KernelQueryTest {
  Axis<size_t> wanted{this, "items", {1, 24, 64}};

  void run() override {
    require_version(2, 1);
    require_feature("__opencl_c_subgroups");
    const cl::Kernel asked = kernel("sub_groups.cl", "count_sub_groups", newest_c_option());
    const size_t items = std::min(*wanted, asked.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device()));
    const auto ask = [&](cl_kernel_sub_group_info name) {
      return value_from<size_t>(
          std::bind_front(clGetKernelSubGroupInfo, asked(), host().device, name, sizeof(items), &items));
    };
    const auto out = poisoned_buffer<cl_uint>(2);
    launch(asked, {.global = items, .local = items}, out);

    const auto seen = read(out);
    expect_equal(ask(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE), seen[0], "the number of sub-groups");
    expect_equal(ask(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE), seen[1], "the largest sub-group");
    expect(ask(CL_KERNEL_MAX_NUM_SUB_GROUPS) >= seen[0], "CL_KERNEL_MAX_NUM_SUB_GROUPS allows this launch");
    expect_equal(ask(CL_KERNEL_COMPILE_NUM_SUB_GROUPS), 0, "CL_KERNEL_COMPILE_NUM_SUB_GROUPS");
  }
};
OCLTST_TEST(SubGroupInfo,
            .rule =
                "OpenCL API, section 5.9.4: clGetKernelSubGroupInfo gives the number and the largest size of "
                "the sub-groups that a launch then has.",
            .severity = ocltst::Severity::kMinor);

}  // namespace
