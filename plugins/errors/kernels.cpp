// 5.9, "Kernel Objects", and 5.10, "Executing Kernels".
#include "launch_conditions.hpp"

namespace ocltst::errors {

constexpr Conditions kIndex{{"index_past_last",
                             "the kernel has no argument with that index",
                             {CL_INVALID_ARG_INDEX},
                             WITH(a.choice = 3)}};
constexpr Conditions kExecutable{
    {"null_program", "a program is not valid", {CL_INVALID_PROGRAM}, WITH(a.program = nullptr)},
    {"unbuilt_program",
     "the program has no executable",
     {CL_INVALID_PROGRAM_EXECUTABLE},
     WITH(a.program = t.unbuilt_program(); a.text = "one")},
    {"only_compiled",
     "the program has no executable",
     {CL_INVALID_PROGRAM_EXECUTABLE},
     WITH(a.program = t.compiled_program(); a.text = "one")}};

constexpr Action kScale = WITH(a.kernel = t.new_kernel("scale"));
constexpr Action kBuilt = WITH(a.program = t.hold(t.program("errors.cl"))(); a.text = "scale");

ENTRY_POINT(clCreateKernel, (a.program, a.text, &a.code), .prepare = kBuilt, .shared = {kExecutable},
            .own = {{"unknown_name",
                     "the program has no kernel of that name",
                     {CL_INVALID_KERNEL_NAME},
                     WITH(a.text = "scal")},
                    {"null_name", "the name is NULL", {CL_INVALID_VALUE}, WITH(a.text = nullptr)}});

ENTRY_POINT(clCreateKernelsInProgram, (a.program, a.entries, static_cast<cl_kernel*>(a.answer), nullptr),
            .prepare = kBuilt, .after_success = Objects::own_answers<cl_kernel>, .shared = {kExecutable},
            .own = {{"too_few_entries",
                     "the list has no room for all the kernels",
                     {CL_INVALID_VALUE},
                     WITH(a.entries = 1)}});

REFERENCES(Kernel, a.kernel, kKernel, kScale(a, t));

ENTRY_POINT(clCloneKernel, (a.kernel, &a.code), .since = 21, .prepare = kScale, .shared = {kKernel});

static void pass(Arguments& a, cl_uint index, const void* value, size_t size) {
  a.choice = index;
  a.value = value;
  a.value_size = size;
}

static void pass_memory(Arguments& a, cl_uint index, cl_mem memory) {
  a.src.memory = memory;
  pass(a, index, &a.src.memory, sizeof(cl_mem));
}

static void image_kernel(Arguments& a, Objects& t) {
  t.require_images();
  a.kernel = t.trial.named(t.hold(t.kernel("sample.cl", "sample"))(), "the kernel of sample.cl");
}

// An object that does not fit the argument is also not a valid value for it. Before OpenCL 3.1, a driver need
// not notice a valid object of the wrong kind.
constexpr std::array<cl_int, 3> kBadObject{CL_INVALID_MEM_OBJECT, CL_INVALID_ARG_VALUE};

ENTRY_POINT(
    clSetKernelArg, (a.kernel, a.choice, a.value_size, a.value),
    .prepare = WITH(kScale(a, t); pass_memory(a, 0, t.buffer())), .shared = {kKernel, kIndex},
    .own = {
        {"buffer_size_short",
         "arg_size is not the size of the parameter",
         {CL_INVALID_ARG_SIZE},
         WITH(a.value_size = sizeof(cl_mem) - 1)},
        {"buffer_size_long",
         "arg_size is not the size of the parameter",
         {CL_INVALID_ARG_SIZE},
         WITH(a.value_size = 2 * sizeof(cl_mem))},
        {"foreign_buffer",
         "the buffer is of another context",
         {CL_INVALID_CONTEXT, CL_INVALID_MEM_OBJECT},
         WITH(t.require_version(3, 1); a.src.memory = t.buffer(0, t.foreign_context()))},
        {"image_for_buffer", "the memory object is not of the parameter's kind", kBadObject,
         WITH(t.require_version(3, 1); a.src.memory = t.image())},
        {"int_size_short",
         "arg_size is not the size of the parameter",
         {CL_INVALID_ARG_SIZE},
         WITH(pass(a, 1, a.answer, 2))},
        {"int_size_long",
         "arg_size is not the size of the parameter",
         {CL_INVALID_ARG_SIZE},
         WITH(pass(a, 1, a.answer, 8))},
        {"null_int",
         "arg_value is NULL for a parameter that is passed by value",
         {CL_INVALID_ARG_VALUE},
         WITH(pass(a, 1, nullptr, 4))},
        {"value_for_local",
         "arg_value is not NULL for a local parameter",
         {CL_INVALID_ARG_VALUE},
         WITH(pass(a, 2, a.answer, 4))},
        {"local_size_zero",
         "arg_size is 0 for a local parameter, before OpenCL 3.1",
         {CL_INVALID_ARG_SIZE},
         WITH(t.require(!t.has_version(3, 1), "OpenCL 3.1 allows it"); pass(a, 2, nullptr, 0))},
        {"null_image", "an image parameter is given no valid image", kBadObject,
         WITH(image_kernel(a, t); pass_memory(a, 0, nullptr))},
        {"buffer_for_image", "the memory object is not of the parameter's kind", kBadObject,
         WITH(t.require_version(3, 1); image_kernel(a, t))},
        {"reads_write_only_image",
         "the image's flags deny the parameter's access",
         {CL_INVALID_ARG_VALUE},
         WITH(t.require_version(1, 2); image_kernel(a, t); pass_memory(a, 0, t.image(CL_MEM_WRITE_ONLY)))},
        {"writes_read_only_image",
         "the image's flags deny the parameter's access",
         {CL_INVALID_ARG_VALUE},
         WITH(t.require_version(1, 2); image_kernel(a, t); pass_memory(a, 1, t.image(CL_MEM_READ_ONLY)))},
        {"null_sampler",
         "a sampler parameter is given no valid sampler",
         {CL_INVALID_SAMPLER, CL_INVALID_ARG_VALUE},
         WITH(image_kernel(a, t); pass(a, 2, &a.sampler, sizeof(cl_sampler)))},
        {"sampler_size_short",
         "arg_size is not the size of the parameter",
         {CL_INVALID_ARG_SIZE},
         WITH(image_kernel(a, t); a.sampler = t.sampler(); pass(a, 2, &a.sampler, sizeof(cl_sampler) - 1))}});

ENTRY_POINT(clSetKernelArgSVMPointer, (a.kernel, a.choice, a.value), .since = 20, .needs = kSvm,
            .prepare = WITH(kScale(a, t); a.value = t.svm()), .shared = {kUnsupported, kKernel, kIndex});

static void system_svm(Arguments& a, Objects& t) {
  t.require(!t.has_svm(CL_DEVICE_SVM_FINE_GRAIN_SYSTEM), "the device has system SVM");
  pass(a, CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM, &t.hold<cl_bool>(CL_TRUE), sizeof(cl_bool));
}

ENTRY_POINT(clSetKernelExecInfo, (a.kernel, a.choice, a.value_size, a.value), .since = 20, .needs = kSvm,
            .prepare = WITH(kScale(a, t); a.pointers.item = t.svm();
                            pass(a, CL_KERNEL_EXEC_INFO_SVM_PTRS, a.pointers.items, sizeof(void*))),
            .shared = {kUnsupported, kKernel},
            .own = {
                {"unknown_name", "param_name is unknown", {CL_INVALID_VALUE}, WITH(a.choice = kUnknownName)},
                {"null_value", "param_value is NULL", {CL_INVALID_VALUE}, WITH(a.value = nullptr)},
                {"size_not_a_multiple",
                 "param_value_size does not fit param_name",
                 {CL_INVALID_VALUE},
                 WITH(a.value_size -= 1)},
                {"system_svm_unsupported",
                 "system SVM is asked for and no device has it",
                 {CL_INVALID_OPERATION},
                 system_svm}});

ENTRY_POINT(clGetKernelInfo, (a.kernel, QUERY),
            .prepare = WITH(kScale(a, t); a.choice = CL_KERNEL_FUNCTION_NAME), .shared = {kKernel, kQuery});

ENTRY_POINT(clGetKernelWorkGroupInfo, (a.kernel, a.devices.item, QUERY),
            .prepare = WITH(kScale(a, t); a.choice = CL_KERNEL_WORK_GROUP_SIZE),
            .shared = {kKernel, kForeignDevice, kQuery},
            .own = {{"global_size_of_source_kernel",
                     "CL_KERNEL_GLOBAL_WORK_SIZE is asked of a kernel that is not built in",
                     {CL_INVALID_VALUE},
                     WITH(a.choice = CL_KERNEL_GLOBAL_WORK_SIZE)}});

constexpr Feature kSubGroups{"sub-groups",
                             [](Objects& t) { return t.limit<cl_uint>(CL_DEVICE_MAX_NUM_SUB_GROUPS) != 0; }};

ENTRY_POINT(clGetKernelSubGroupInfo,
            (a.kernel, a.devices.item, a.choice, a.value_size, a.value, a.capacity, a.answer, &a.answer_size),
            .since = 21, .needs = kSubGroups,
            .prepare = WITH(kScale(a, t); a.capacity = sizeof(size_t);
                            pass(a, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, a.local.pointer, sizeof(size_t))),
            .shared = {kUnsupported, kKernel, kForeignDevice, kQuery},
            .own = {{"null_input",
                     "the query's input is NULL or has a wrong size",
                     {CL_INVALID_VALUE},
                     WITH(a.value = nullptr)},
                    {"input_size_short",
                     "the query's input is NULL or has a wrong size",
                     {CL_INVALID_VALUE},
                     WITH(a.value_size -= 1)}});

ENTRY_POINT(clGetKernelArgInfo, (a.kernel, a.entries, QUERY), .since = 12,
            .prepare = WITH(a.kernel = t.hold(t.kernel("errors.cl", "scale", "-cl-kernel-arg-info"))();
                            a.entries = 0; a.choice = CL_KERNEL_ARG_NAME),
            .shared = {kKernel, kQuery},
            .own = {{"index_past_last",
                     "the kernel has no argument with that index",
                     {CL_INVALID_ARG_INDEX},
                     WITH(a.entries = 3)}});

static void ready_kernel(Arguments& a, Objects& t) {
  kScale(a, t);
  t.set_arguments(cl::Kernel(a.kernel, true), cl::Buffer(t.buffer(), true), cl_int{2},
                  cl::Local(sizeof(cl_int)));
}

static void kernel_of_pairs(Arguments& a, Objects& t) {
  t.require(t.limit(CL_DEVICE_MAX_WORK_GROUP_SIZE) > 1, "a work-group has only one item");
  a.kernel = t.new_kernel("pairs");
  t.set_arguments(cl::Kernel(a.kernel, true), cl::Buffer(t.buffer(), true));
}

static void last_argument_unset(Arguments& a, Objects& t) {
  kScale(a, t);
  t.set_arguments(cl::Kernel(a.kernel, true), cl::Buffer(t.buffer(), true), cl_int{2});
}

constexpr Conditions kLaunch{
    {"foreign_queue",
     "the queue is of another context",
     {CL_INVALID_CONTEXT},
     WITH(a.queue = t.foreign_queue())},
    {"no_argument_set", "an argument of the kernel is not set", {CL_INVALID_KERNEL_ARGS}, kScale},
    {"last_argument_unset",
     "an argument of the kernel is not set",
     {CL_INVALID_KERNEL_ARGS},
     last_argument_unset},
    {"not_the_required_size",
     "the work-group size is not the one that the kernel requires",
     {CL_INVALID_WORK_GROUP_SIZE},
     kernel_of_pairs}};

ENTRY_POINT(clEnqueueNDRangeKernel,
            (a.queue, a.kernel, a.dimensions, a.global_offset.pointer, a.global.pointer, a.local.pointer,
             WAITS),
            .since = 11, .prepare = ready_kernel, .shared = {COMMAND, kKernel, kLaunch, kRange});

ENTRY_POINT(clEnqueueTask, (a.queue, a.kernel, WAITS), .prepare = ready_kernel,
            .shared = {COMMAND, kKernel, kLaunch});

constexpr Feature kNativeKernels{
    "native kernels", [](Objects& t) {
      return (t.limit<cl_bitfield>(CL_DEVICE_EXECUTION_CAPABILITIES) & CL_EXEC_NATIVE_KERNEL) != 0;
    }};

static void native_arguments(Arguments& a, Objects& t) {
  a.callback.is_given = true;
  a.pointers.item = a.answer;
  a.objects.item = t.buffer();
}

ENTRY_POINT(clEnqueueNativeKernel,
            (a.queue, a.callback, a.answer, a.size, a.objects.count, a.objects.items, a.pointers.items,
             WAITS),
            .needs = kNativeKernels, .prepare = native_arguments,
            .shared = {kUnsupported, COMMAND, kCallback},
            .own = {{"size_without_arguments",
                     "only one of args and cb_args is given",
                     {CL_INVALID_VALUE},
                     WITH(a.answer = nullptr)},
                    {"arguments_without_size",
                     "only one of args and cb_args is given",
                     {CL_INVALID_VALUE},
                     WITH(a.size = 0)},
                    {"count_without_objects",
                     "only some of num_mem_objects, mem_list and args_mem_loc are given",
                     {CL_INVALID_VALUE},
                     WITH(a.objects.items = nullptr)},
                    {"objects_without_places",
                     "only some of num_mem_objects, mem_list and args_mem_loc are given",
                     {CL_INVALID_VALUE},
                     WITH(a.pointers.clear())},
                    {"objects_without_count",
                     "only some of num_mem_objects, mem_list and args_mem_loc are given",
                     {CL_INVALID_VALUE},
                     WITH(a.objects.count = 0)},
                    {"null_object",
                     "a memory object is not a valid buffer",
                     {CL_INVALID_MEM_OBJECT},
                     WITH(a.objects.item = nullptr)},
                    {"image",
                     "a memory object is not a valid buffer",
                     {CL_INVALID_MEM_OBJECT},
                     WITH(a.objects.item = t.image())}});

}  // namespace ocltst::errors
