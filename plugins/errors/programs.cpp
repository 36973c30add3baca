// 5.8, "Program Objects".
#include "conditions.hpp"

namespace ocltst::errors {

constexpr const char* kBadOption = "-no-such-option";
constexpr const char* kBadSource = "kernel void one(global int* p) { *p = undeclared; }";

constexpr Conditions kProgram{
    {"null_program", "a program is not valid", {CL_INVALID_PROGRAM}, WITH(a.program = nullptr)}};

ENTRY_POINT(
    clCreateProgramWithSource, (a.context, a.strings.count, a.strings.items, nullptr, &a.code),
    .prepare = WITH(a.strings.item = Objects::kSource), .shared = {kContext},
    .own = {
        {"count_zero", "the list is NULL or its length is 0", {CL_INVALID_VALUE}, WITH(a.strings.count = 0)},
        {"null_list",
         "the list is NULL or its length is 0",
         {CL_INVALID_VALUE},
         WITH(a.strings.items = nullptr)},
        {"null_string", "one of the strings is NULL", {CL_INVALID_VALUE}, WITH(a.strings.item = nullptr)}});

constexpr Feature kSpirv{"SPIR-V", [](Objects& t) {
                           return t.device().getInfo<CL_DEVICE_IL_VERSION>().find("SPIR-V") !=
                                  std::string::npos;
                         }};

// SPIR-V 1.0 with nothing in it: the header, the capabilities Addresses, Linkage and Kernel, and the memory
// model.
static void empty_module(Arguments& a, Objects& t) {
  const cl_uint addressing = t.limit<cl_uint>(CL_DEVICE_ADDRESS_BITS) == 64 ? 2 : 1;
  const auto& words = t.hold(std::vector<cl_uint>{0x07230203, 0x10000, 0, 1, 0, 0x20011, 4, 0x20011, 5,
                                                  0x20011, 6, 0x3000e, addressing, 2});
  a.value = words.data();
  a.value_size = words.size() * sizeof(cl_uint);
}

ENTRY_POINT(
    clCreateProgramWithIL, (a.context, a.value, a.value_size, &a.code), .since = 21, .needs = kSpirv,
    .prepare = empty_module, .shared = {kContext},
    .own = {
        {"unsupported", "the device lacks what it needs", {CL_INVALID_OPERATION, CL_INVALID_VALUE}, nullptr},
        {"null_il", "the IL is NULL or its length is 0", {CL_INVALID_VALUE}, WITH(a.value = nullptr)},
        {"length_zero", "the IL is NULL or its length is 0", {CL_INVALID_VALUE}, WITH(a.value_size = 0)},
        {"not_il", "the data is not well-formed IL", {CL_INVALID_VALUE}, WITH(a.value = a.answer)}});

static void take_binary(Arguments& a, Objects& t) {
  const Bytes& binary = t.hold(t.program("errors.cl").getInfo<CL_PROGRAM_BINARIES>().at(0));
  a.binaries.item = binary.data();
  a.lengths.item = binary.size();
}

// A driver may leave it to the build to find a binary invalid, so that is no condition here.
ENTRY_POINT(
    clCreateProgramWithBinary,
    (a.context, a.devices.count, a.devices.items, a.lengths.items, a.binaries.items, nullptr, &a.code),
    .prepare = take_binary, .shared = {kContext, kDeviceList, kDevice, kForeignDevice},
    .own = {
        {"null_lengths",
         "the list of lengths or of binaries is NULL",
         {CL_INVALID_VALUE},
         WITH(a.lengths.clear())},
        {"null_binaries",
         "the list of lengths or of binaries is NULL",
         {CL_INVALID_VALUE},
         WITH(a.binaries.clear())},
        {"length_zero", "a binary is NULL or its length is 0", {CL_INVALID_VALUE}, WITH(a.lengths.item = 0)},
        {"null_binary",
         "a binary is NULL or its length is 0",
         {CL_INVALID_VALUE},
         WITH(a.binaries.item = nullptr)}});

constexpr Feature kBuiltIns{
    "built-in kernels", [](Objects& t) { return !t.device().getInfo<CL_DEVICE_BUILT_IN_KERNELS>().empty(); }};

static void first_built_in(Arguments& a, Objects& t) {
  const std::string names = t.device().getInfo<CL_DEVICE_BUILT_IN_KERNELS>();
  a.text = t.hold(names.substr(0, names.find(';'))).c_str();
}

ENTRY_POINT(clCreateProgramWithBuiltInKernels, (a.context, a.devices.count, a.devices.items, a.text, &a.code),
            .since = 12, .needs = kBuiltIns, .prepare = first_built_in, .shared = {kContext, kDeviceList},
            .own = {{"null_names", "kernel_names is NULL", {CL_INVALID_VALUE}, WITH(a.text = nullptr)},
                    {"unknown_kernel",
                     "no device has a built-in kernel of that name",
                     {CL_INVALID_VALUE},
                     WITH(a.text = "no_such_kernel")}});

REFERENCES(Program, a.program, kProgram, a.program = t.unbuilt_program());

ENTRY_POINT(clSetProgramSpecializationConstant, (a.program, 1, a.value_size, a.value), .since = 22,
            .needs = kSpirv, .prepare = WITH(a.program = t.unbuilt_program()),
            .own = {{"unsupported",
                     "the device lacks what it needs",
                     {CL_INVALID_OPERATION, CL_INVALID_PROGRAM},
                     nullptr}});

static void attach_kernel(Arguments& a, Objects& t) {
  a.program = t.unbuilt_program();
  t.build(cl::Program(a.program, true));
  t.own(t.OCLTST_CREATE(clCreateKernel, a.program, "one"));
  t.trial.named(a.program, "a program that has a kernel object");
}

constexpr Conditions kAttachedKernel{
    {"kernel_attached", "the program has kernel objects", {CL_INVALID_OPERATION}, attach_kernel}};

// The second call gets a new program, so that the first one's work is no excuse.
constexpr Action kNewProgram = WITH(a.program = t.unbuilt_program());

ENTRY_POINT(clBuildProgram, (a.program, a.devices.count, a.devices.items, a.text, a.callback, a.user_data),
            .prepare = kNewProgram, .after_success = kNewProgram,
            .shared = {kProgram, kDeviceList, kDevice, kForeignDevice, kUserData, kAttachedKernel},
            .own = {{"unknown_option",
                     "the options are not valid",
                     {CL_INVALID_BUILD_OPTIONS},
                     WITH(a.text = kBadOption)},
                    {"bad_source",
                     "the source has a mistake",
                     {CL_BUILD_PROGRAM_FAILURE},
                     WITH(a.program = t.unbuilt_program(kBadSource))}});

static void from_binary(Arguments& a, Objects& t) {
  take_binary(a, t);
  a.program = t.own(t.OCLTST_CREATE(clCreateProgramWithBinary, a.context, 1, a.devices.items, a.lengths.items,
                                    a.binaries.items, nullptr));
  t.trial.named(a.program, "a program made from a binary");
}

static void with_header(Arguments& a, Objects& t, cl_context in = nullptr) {
  a.programs.set(t.unbuilt_program("#define TWO 2\n", in));
  a.strings.set("two.h");
}

ENTRY_POINT(clCompileProgram,
            (a.program, a.devices.count, a.devices.items, a.text, a.programs.count, a.programs.items,
             a.strings.items, a.callback, a.user_data),
            .since = 12, .prepare = WITH(kNewProgram(a, t); a.programs.clear(); a.strings.clear()),
            .after_success = kNewProgram,
            .shared = {kProgram, kDeviceList, kDevice, kForeignDevice, kUserData, kAttachedKernel},
            .own = {
                {"unknown_option",
                 "the options are not valid",
                 {CL_INVALID_COMPILER_OPTIONS},
                 WITH(a.text = kBadOption)},
                {"bad_source",
                 "the source has a mistake",
                 {CL_COMPILE_PROGRAM_FAILURE},
                 WITH(a.program = t.unbuilt_program(kBadSource))},
                {"no_source", "the program has neither source nor IL", {CL_INVALID_OPERATION}, from_binary},
                {"headers_without_count",
                 "only some of the headers, their names and their number are given",
                 {CL_INVALID_VALUE},
                 WITH(with_header(a, t); a.programs.count = 0)},
                {"count_without_headers",
                 "only some of the headers, their names and their number are given",
                 {CL_INVALID_VALUE},
                 WITH(with_header(a, t); a.programs.items = nullptr)},
                {"headers_without_names",
                 "only some of the headers, their names and their number are given",
                 {CL_INVALID_VALUE},
                 WITH(with_header(a, t); a.strings.clear())},
                {"foreign_header",
                 "an input program is of another context",
                 {CL_INVALID_CONTEXT},
                 WITH(t.require_version(3, 1); with_header(a, t, t.foreign_context()))}});

constexpr Feature kLinker{"a linker",
                          [](Objects& t) { return t.limit<cl_bool>(CL_DEVICE_LINKER_AVAILABLE) != 0; }};

static void link_library(Arguments& a, Objects& t) {
  a.programs.item = t.compiled_program();
  a.text = "-create-library";  // Far quicker than an executable.
  a.is_null_on_error = false;  // There is a program if the link "can begin", which the driver decides.
}

ENTRY_POINT(
    clLinkProgram,
    (a.context, a.devices.count, a.devices.items, a.text, a.programs.count, a.programs.items, a.callback,
     a.user_data, &a.code),
    .since = 12, .needs = kLinker, .prepare = link_library,
    .shared = {kContext, kDeviceList, kDevice, kForeignDevice, kUserData},
    .own = {{"programs_without_count",
             "the list of programs is NULL or its length is 0",
             {CL_INVALID_VALUE},
             WITH(a.programs.count = 0)},
            {"count_without_programs",
             "the list of programs is NULL or its length is 0",
             {CL_INVALID_VALUE},
             WITH(a.programs.items = nullptr)},
            {"no_programs",
             "the list of programs is NULL or its length is 0",
             {CL_INVALID_VALUE},
             WITH(a.programs.clear())},
            {"null_program", "a program is not valid", {CL_INVALID_PROGRAM}, WITH(a.programs.item = nullptr)},
            {"foreign_program",
             "an input program is of another context",
             {CL_INVALID_CONTEXT},
             WITH(t.require_version(3, 1);
                  a.programs.item = t.compiled_program(Objects::kSource, t.foreign_context()))},
            {"unknown_option",
             "the options are not valid",
             {CL_INVALID_LINKER_OPTIONS},
             WITH(a.text = kBadOption)},
            {"link_options_without_library",
             "-enable-link-options comes without -create-library",
             {CL_INVALID_LINKER_OPTIONS},
             WITH(a.text = "-enable-link-options")},
            {"undefined_function",
             "a function that is called is defined nowhere",
             {CL_LINK_PROGRAM_FAILURE},
             WITH(a.text = nullptr;
                  a.programs.item = t.compiled_program(
                      "int absent(void); kernel void one(global int* p) { *p = absent(); }"))}});

static void ask_unbuilt(Arguments& a, Objects& t, cl_program_info name) {
  t.require_version(1, 2);
  a.program = t.unbuilt_program();
  a.choice = name;
}

ENTRY_POINT(clGetProgramInfo, (a.program, QUERY),
            .prepare = WITH(kNewProgram(a, t); a.choice = CL_PROGRAM_CONTEXT), .shared = {kProgram, kQuery},
            .own = {{"kernel_count_of_unbuilt",
                     "the kernels are asked of a program that has no executable",
                     {CL_INVALID_PROGRAM_EXECUTABLE},
                     WITH(ask_unbuilt(a, t, CL_PROGRAM_NUM_KERNELS))},
                    {"kernel_names_of_unbuilt",
                     "the kernels are asked of a program that has no executable",
                     {CL_INVALID_PROGRAM_EXECUTABLE},
                     WITH(ask_unbuilt(a, t, CL_PROGRAM_KERNEL_NAMES))}});

ENTRY_POINT(clGetProgramBuildInfo, (a.program, a.devices.item, QUERY),
            .prepare = WITH(a.program = t.hold(t.program("errors.cl"))(); a.choice = CL_PROGRAM_BUILD_STATUS),
            .shared = {kProgram, kDevice, kForeignDevice, kQuery});

}  // namespace ocltst::errors
