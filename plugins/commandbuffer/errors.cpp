// The error conditions of each function, in the form of the module `errors`.
#include <ocltst/errors/copy_conditions.hpp>
#include <ocltst/errors/launch_conditions.hpp>

#include "api.hpp"

namespace ocltst::errors {
namespace {

using namespace commandbuffer;

// The arguments that the core functions do not have. Each starts valid.
struct Call {
  explicit Call(Objects& test) : api(test), t(test) {
    api.require(kBase);
    queue_list = {api.make_queue()(), api.make_queue()()};
  }

  // Starts another command buffer.
  void begin(const Properties& with = {}) { slot.buffer = api.make({queue_list[0]}, with); }
  void finalize() { api.finalize.checked(t.trial.named(slot.buffer, "a finalized command buffer")); }
  void begin_finalized() {
    begin();
    api.barrier.checked(slot);
    finalize();
  }
  cl_int made(Handle handle, Arguments& a) { return outcome_of_creation(api.own(handle), a, t); }

  Api api;
  Objects& t;
  Slot slot;
  std::array<cl_command_queue, 2> queue_list{};
  const cl_command_queue* queues = queue_list.data();
  cl_uint queue_count = 1;
  SyncPoint point = 0;
  CommandHandle command = nullptr;

  Setting setting{};
  Update update;
  List<cl_uint> types;
  List<const Update*> updates;
  cl_uint update_count = 1;

  cl_bool automatic = CL_FALSE;
  List<CommandHandle> handles;
  List<CommandHandle> new_handles;
};

Call& call(Objects& t) { return t.extension<Call>(); }

#define GIVEN(...) WITH(Call& c = call(t); __VA_ARGS__)

constexpr Feature kCommandBuffers{kBase, [](Objects& t) { return t.has_extension(kBase); }};
constexpr Conditions kCommandBuffer{{"null_command_buffer",
                                     "the command buffer is not valid",
                                     {kInvalidCommandBuffer},
                                     GIVEN(c.slot.buffer = nullptr)}};
constexpr Conditions kFinalized{
    {"finalized", "the command buffer is finalized", {CL_INVALID_OPERATION}, GIVEN(c.finalize())}};
constexpr Conditions kQueueList{
    {"null_queue", "a queue is not valid", {CL_INVALID_COMMAND_QUEUE}, GIVEN(c.queue_list[0] = nullptr)},
    {"count_without_queues",
     "only one of the list of queues and its length is given",
     {CL_INVALID_VALUE},
     GIVEN(c.queues = nullptr)},
    {"queues_without_count",
     "only one of the list of queues and its length is given",
     {CL_INVALID_VALUE},
     GIVEN(c.queue_count = 0)}};
constexpr Conditions kSecondQueue{{"one_queue_too_many",
                                   "the number of queues is not the command buffer's",
                                   {CL_INVALID_VALUE},
                                   GIVEN(c.queue_count = 2)}};

void require_absent(Objects& t, const char* extension) {
  t.require(!t.has_extension(extension), fmt::format("the device has {}", extension));
}

void require_absent(Objects& t, Capability capability) {
  t.require(!call(t).api.has(capability), fmt::format("command buffers support {}", capability.what));
}

void two_queues_of_one_device(Arguments& /*a*/, Objects& t) {
  call(t).api.require(kMultiDevice);
  require_absent(t, kSeveralQueues);
  call(t).queue_count = 2;
}

// The specification calls an unknown property a value that is not valid, and an unsupported one a property.
ENTRY_POINT_BY(
    clCreateCommandBufferKHR,
    call(t).made(call(t).api.create(call(t).queue_count, call(t).queues, a.properties.data(), &a.code), a),
    .needs = kCommandBuffers, .prepare = WITH(a.properties = {kFlags, 0}), .shared = {kQueueList},
    .own = {{"two_queues",
             "there are several queues, without cl_khr_command_buffer_multi_device",
             {CL_INVALID_VALUE},
             GIVEN(require_absent(t, kMultiDevice); c.queue_count = 2)},
            {"two_queues_of_one_device",
             "two queues are of one device, which lacks that capability",
             {kIncompatibleQueue},
             two_queues_of_one_device},
            {"two_contexts",
             "the queues are of different contexts",
             {CL_INVALID_CONTEXT},
             GIVEN(c.api.require(kMultiDevice); c.api.require(kSeveralQueues); c.queue_count = 2;
                   c.queue_list[1] = t.foreign_queue())},
            {"unknown_property",
             "a property is unknown",
             {CL_INVALID_VALUE, CL_INVALID_PROPERTY},
             WITH(a.properties = {kUnknownName, 1})},
            {"unknown_flag",
             "the flags have an unknown bit",
             {CL_INVALID_VALUE, CL_INVALID_PROPERTY},
             WITH(a.properties[1] = kUnknownBit)},
            {"repeated_property",
             "a property is given twice",
             {CL_INVALID_VALUE},
             WITH(a.properties = {kFlags, 0, kFlags, 0})},
            {"simultaneous_unsupported",
             "simultaneous use is asked for and the device lacks it",
             {CL_INVALID_PROPERTY, CL_INVALID_VALUE},
             WITH(require_absent(t, kSimultaneousUse); a.properties[1] = kSimultaneous)}});

ENTRY_POINT_BY(clRetainCommandBufferKHR, call(t).api.retain(call(t).slot.buffer), .needs = kCommandBuffers,
               .prepare = GIVEN(c.begin()), .after_success = GIVEN(c.api.own(c.slot.buffer)),
               .shared = {kCommandBuffer});

ENTRY_POINT_BY(clReleaseCommandBufferKHR, call(t).api.release(call(t).slot.buffer), .needs = kCommandBuffers,
               .prepare = GIVEN(c.begin(); c.api.retain.checked(c.slot.buffer)), .shared = {kCommandBuffer});

// Version 0.9.1 made it an error to finalise twice.
ENTRY_POINT_BY(clFinalizeCommandBufferKHR, call(t).api.finalize(call(t).slot.buffer),
               .needs = kCommandBuffers, .prepare = GIVEN(c.begin()), .shared = {kCommandBuffer},
               .own = {{"finalized",
                        "the command buffer is finalized",
                        {CL_INVALID_OPERATION},
                        GIVEN(c.api.require(kBase, 1))}});

ENTRY_POINT_BY(clGetCommandBufferInfoKHR, call(t).api.info(call(t).slot.buffer, QUERY),
               .needs = kCommandBuffers, .prepare = GIVEN(c.begin(); a.choice = kQueues),
               .shared = {kCommandBuffer, kQuery});

void queue_of_unsupported_properties(Arguments& /*a*/, Objects& t) {
  const cl_bitfield others = t.limit<cl_bitfield>(CL_DEVICE_QUEUE_PROPERTIES) &
                             ~call(t).api.supported_queue_properties() &
                             CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
  t.require(others != 0, "command buffers support every queue");
  call(t).queue_list[0] = t.make_queue(others | t.limit<cl_bitfield>(kRequiredQueueProperties))();
}

void queue_without_required_properties(Arguments& /*a*/, Objects& t) {
  t.require(t.limit<cl_bitfield>(kRequiredQueueProperties) != 0,
            "command buffers require nothing of a queue");
  call(t).queue_list[0] = t.queue()();
}

// The second call has a command buffer of its own, so that none is pending. Before version 0.9.7, a queue of
// another context was one that is not compatible.
ENTRY_POINT_BY(
    clEnqueueCommandBufferKHR,
    call(t).api.enqueue(call(t).queue_count, call(t).queues, call(t).slot.buffer, WAITS),
    .needs = kCommandBuffers, .prepare = GIVEN(c.begin_finalized()),
    .after_success = GIVEN(c.queue_list[0] = c.api.make_queue()(); c.begin_finalized()),
    .shared = {kCommandBuffer, kQueueList, kSecondQueue, kWaitList, kForeignEvent},
    .own = {
        {"not_finalized", "the command buffer is not finalized", {CL_INVALID_OPERATION}, GIVEN(c.begin())},
        {"foreign_queue",
         "the queue is of another context",
         {CL_INVALID_CONTEXT, kIncompatibleQueue},
         GIVEN(c.queue_list[0] = t.foreign_queue())},
        {"unsupported_queue_property",
         "a queue has a property that command buffers do not support",
         {kIncompatibleQueue},
         queue_of_unsupported_properties},
        {"missing_queue_property",
         "a queue lacks a property that command buffers require",
         {kIncompatibleQueue},
         queue_without_required_properties}});

// "Recording Commands to a Command-Buffer". The valid call has returned the sync point.
constexpr Conditions kRecording{
    {"other_queue",
     "the queue is not one of the command buffer's",
     {CL_INVALID_COMMAND_QUEUE},
     GIVEN(c.slot.queue = c.queue_list[1])},
    {"own_queue",
     "a queue is given, without cl_khr_command_buffer_multi_device",
     {CL_INVALID_COMMAND_QUEUE},
     GIVEN(require_absent(t, kMultiDevice); c.slot.queue = c.queue_list[0])},
    {"unknown_property",
     "a command's property is unknown",
     {CL_INVALID_VALUE},
     GIVEN(c.api.require(kBase, 5); a.properties = {kUnknownName, 1};
           c.slot.properties = a.properties.data())},
    {"count_without_points",
     "only one of the list of sync points and its length is given",
     {kInvalidSyncPoints},
     GIVEN(c.slot.wait_count = 1)},
    {"points_without_count",
     "only one of the list of sync points and its length is given",
     {kInvalidSyncPoints},
     GIVEN(c.slot.waits = &t.hold(c.point))},
    {"unknown_point",
     "a sync point is not valid",
     {kInvalidSyncPoints},
     GIVEN(c.slot.wait_count = 1; c.slot.waits = &t.hold(c.point + kUnknownName))}};
constexpr Conditions kImmutable{{"mutable_handle",
                                 "a mutable handle is asked for a command that cannot have one",
                                 {CL_INVALID_VALUE},
                                 GIVEN(c.slot.command = &c.command)}};

constexpr Action kBegin = GIVEN(c.begin(); c.slot.point = &c.point);

// `arguments` are in parentheses, and what follows them are the conditions of the command's clEnqueue twin.
#define RECORDER(function, member, arguments, operands, ...)                       \
  ENTRY_POINT_BY(function, call(t).api.member arguments, .needs = kCommandBuffers, \
                 .prepare = WITH(kBegin(a, t); operands),                          \
                 .shared = {kCommandBuffer, kFinalized, kRecording, kImmutable, __VA_ARGS__})
#define SLOT call(t).slot
#define TWO_OBJECTS SLOT, a.src.memory, a.dst.memory

RECORDER(clCommandBarrierWithWaitListKHR, barrier, (SLOT), );

RECORDER(clCommandCopyBufferKHR, copy, (TWO_OBJECTS, a.src.offset, a.dst.offset, a.size), two_buffers(a, t),
         src(kOperand), dst(kOperand), src(kOffset), dst(kOffset), kOverlap);

RECORDER(clCommandCopyBufferRectKHR, copy_rect,
         (TWO_OBJECTS, a.src.origin.pointer, a.dst.origin.pointer, a.region.pointer, a.src.row_pitch,
          a.src.slice_pitch, a.dst.row_pitch, a.dst.slice_pitch),
         two_buffers(a, t), src(kOperand), dst(kOperand), src(kRectangle), src(kCopySlices), dst(kRectangle),
         dst(kCopySlices), src(kRectangleBounds), dst(kRectangleBounds), kRegion, kOverlap, kTwoPitches);

RECORDER(clCommandCopyBufferToImageKHR, buffer_to_image,
         (TWO_OBJECTS, a.src.offset, a.dst.origin.pointer, a.region.pointer),
         image_and_buffer(a, t, a.dst, a.src), dst(kOperand), dst(kTexels), src(kOperand), src(kOffset),
         kRegion, kFlat, dst(kOwnBuffer));

RECORDER(clCommandCopyImageKHR, copy_image,
         (TWO_OBJECTS, a.src.origin.pointer, a.dst.origin.pointer, a.region.pointer), two_images(a, t),
         src(kOperand), src(kTexels), dst(kOperand), dst(kTexels), kRegion, kFlat, kImagePair);

RECORDER(clCommandCopyImageToBufferKHR, image_to_buffer,
         (TWO_OBJECTS, a.src.origin.pointer, a.region.pointer, a.dst.offset),
         image_and_buffer(a, t, a.src, a.dst), src(kOperand), src(kTexels), dst(kOperand), dst(kOffset),
         kRegion, kFlat, src(kOwnBuffer));

RECORDER(clCommandFillBufferKHR, fill, (SLOT, a.dst.memory, a.value, a.value_size, a.dst.offset, a.size),
         two_buffers(a, t), dst(kOperand), dst(kOffset), kPattern, kFillOffset);

RECORDER(clCommandFillImageKHR, fill_image,
         (SLOT, a.dst.memory, a.value, a.dst.origin.pointer, a.region.pointer), two_images(a, t),
         dst(kOperand), dst(kTexels), kRegion, kFlat, kColour);

RECORDER(clCommandSVMMemcpyKHR, svm_copy, (SLOT, a.dst.pointer, a.src.pointer, a.size),
         call(t).api.require(kBase, 4);
         t.require_svm(); two_allocations(a, t), src(kPointer), dst(kPointer), kPointerOverlap);

RECORDER(clCommandSVMMemFillKHR, svm_fill, (SLOT, a.dst.pointer, a.value, a.value_size, a.size),
         call(t).api.require(kBase, 4);
         t.require_svm(); two_allocations(a, t), dst(kPointer), kPattern, kFillPointer);

void place_kernel(Arguments& a, Objects& t) {
  const cl::Kernel& place = t.hold(t.kernel("commands.cl", "place"));
  t.set_arguments(place, cl::Buffer(t.buffer(), true));
  a.kernel = place();
}

void command_buffer_of_other_context(Arguments& /*a*/, Objects& t) {
  Call& c = call(t);
  c.queue_list[0] = t.own(t.OCLTST_CREATE(clCreateCommandQueue, t.foreign_context(), t.host().device,
                                          t.limit<cl_bitfield>(kRequiredQueueProperties)));
  c.begin();
}

// With no fields to update, the arguments cannot come later.
void no_argument_set(Arguments& a, Objects& t) {
  a.kernel = t.hold(t.kernel("commands.cl", "place"))();
  if (t.has_extension(kMutableDispatch)) a.properties = {kUpdatableFields, 0};
}

void unsupported_fields(Arguments& a, Objects& t) {
  call(t).api.require(kMutableDispatch);
  const cl_bitfield lacking = (2 * kExecInfoField - 1) & ~t.limit<cl_bitfield>(kMutableCapabilities);
  t.require(lacking != 0, "the device can update every field");
  a.properties = {kUpdatableFields, lacking};
}

void printf_unsupported(Arguments& a, Objects& t) {
  require_absent(t, kPrintf);
  const cl::Kernel& greet = t.hold(t.kernel("greet.cl", "greet"));
  t.set_arguments(greet, cl_int{1});
  a.kernel = greet();
}

// Version 0.9.1 of mutable dispatch brought the promise of no additional work-groups.
constexpr Action kLeaveGroups = GIVEN(c.api.require(kMutableDispatch, 1); a.local.pointer = nullptr);

cl_int record_launch(Arguments& a, Objects& t) {
  Slot slot = call(t).slot;
  if (a.properties[0] != 0) slot.properties = a.properties.data();
  return call(t).api.launch(slot, a.kernel, a.dimensions, a.global_offset.pointer, a.global.pointer,
                            a.local.pointer);
}

// Slow, since each crash costs another build of the kernel.
ENTRY_POINT_BY(clCommandNDRangeKernelKHR, record_launch(a, t), .needs = kCommandBuffers, .is_slow = true,
               .prepare = WITH(kBegin(a, t); place_kernel(a, t)),
               .shared = {kCommandBuffer, kFinalized, kRecording, kKernel, kRange},
               .own = {{"mutable_handle",
                        "a mutable handle is asked for a command that cannot have one",
                        {CL_INVALID_VALUE},
                        GIVEN(require_absent(t, kMutableDispatch); c.slot.command = &c.command)},
                       {"foreign_kernel",
                        "the kernel is of another context",
                        {CL_INVALID_CONTEXT},
                        command_buffer_of_other_context},
                       {"no_argument_set",
                        "an argument of the kernel is not set",
                        {CL_INVALID_KERNEL_ARGS},
                        no_argument_set},
                       {"printf_unsupported",
                        "the kernel calls printf and command buffers cannot",
                        {CL_INVALID_OPERATION},
                        printf_unsupported},
                       {"unsupported_fields",
                        "the launch asks for updatable fields that the device lacks",
                        {CL_INVALID_OPERATION},
                        unsupported_fields},
                       {"command_asserts_without_local_size",
                        "no additional work-groups are promised and the local size is NULL",
                        {CL_INVALID_VALUE},
                        WITH(kLeaveGroups(a, t); a.properties = {kCommandAsserts, kNoMoreGroups})},
                       {"buffer_asserts_without_local_size",
                        "no additional work-groups are promised and the local size is NULL",
                        {CL_INVALID_VALUE},
                        GIVEN(kLeaveGroups(a, t);
                              c.begin({kFlags, kMutable, kBufferAsserts, kNoMoreGroups, 0}))}});

#undef RECORDER
#undef SLOT
#undef TWO_OBJECTS

// "Mutable Commands". Starts a command buffer with a launch, which the update then names.
void begin_with_launch(Arguments& a, Objects& t, cl_bitfield fields, cl_bitfield flags = kMutable) {
  Call& c = call(t);
  c.api.require_updates(fields);
  c.begin({kFlags, flags, 0});
  place_kernel(a, t);
  a.properties = {kUpdatableFields, fields};
  c.slot.command = &c.update.command;
  t.check(record_launch(a, t), "clCommandNDRangeKernelKHR");
}

void updatable_in(Arguments& a, Objects& t, cl_bitfield fields) {
  begin_with_launch(a, t, fields);
  call(t).finalize();
}

void give_argument(Arguments& a, Objects& t, cl_bitfield fields = kArgumentsField) {
  Call& c = call(t);
  updatable_in(a, t, fields);
  a.objects.item = t.buffer();
  c.setting = {0, sizeof(cl_mem), a.objects.items};
  c.update.argument_count = 1;
  c.update.arguments = &c.setting;
}

void give_svm(Arguments& a, Objects& t, cl_bitfield fields = kArgumentsField) {
  t.require_svm();
  updatable_in(a, t, fields);
  call(t).update.svm_count = 1;
  call(t).update.svm_arguments = &t.hold(Setting{0, 0, t.svm()});
}

void give_exec_info(Arguments& a, Objects& t, cl_bitfield fields = kExecInfoField) {
  t.require_svm();
  updatable_in(a, t, fields);
  a.pointers.item = t.svm();
  call(t).update.exec_info_count = 1;
  call(t).update.exec_infos = &t.hold(Setting{CL_KERNEL_EXEC_INFO_SVM_PTRS, sizeof(void*), a.pointers.items});
}

void local_size_that_does_not_divide(Arguments& a, Objects& t) {
  updatable_in(a, t, kLocalField);
  a.local[0] = 3;
  call(t).update.local = a.local.pointer;
}

void command_of_other_buffer(Arguments& a, Objects& t) {
  Handle first = call(t).slot.buffer;
  updatable_in(a, t, 0);
  call(t).slot.buffer = first;
}

constexpr Feature kUpdates{kMutableDispatch, [](Objects& t) { return t.has_extension(kMutableDispatch); }};

// The valid update changes nothing, of a launch that has no field to update.
ENTRY_POINT_BY(clUpdateMutableCommandsKHR,
               call(t).api.update(call(t).slot.buffer, call(t).update_count, call(t).types.items,
                                  call(t).updates.items),
               .needs = kUpdates, .prepare = GIVEN(updatable_in(a, t, 0); c.updates.item = &c.update),
               .shared = {kCommandBuffer},
               .own = {
                   {"not_finalized",
                    "the command buffer is not finalized",
                    {CL_INVALID_OPERATION},
                    WITH(begin_with_launch(a, t, 0))},
                   {"not_mutable",
                    "the command buffer was not made mutable",
                    {CL_INVALID_OPERATION},
                    GIVEN(begin_with_launch(a, t, 0, 0); c.finalize())},
                   {"count_without_types",
                    "only some of the configs, their types and their number are given",
                    {CL_INVALID_VALUE},
                    GIVEN(c.types.clear())},
                   {"count_without_configs",
                    "only some of the configs, their types and their number are given",
                    {CL_INVALID_VALUE},
                    GIVEN(c.updates.clear())},
                   {"configs_without_count",
                    "only some of the configs, their types and their number are given",
                    {CL_INVALID_VALUE},
                    GIVEN(c.update_count = 0)},
                   {"unknown_type",
                    "a config's type is unknown",
                    {CL_INVALID_VALUE},
                    GIVEN(c.types.item = kUnknownName)},
                   {"null_config", "a config is NULL", {CL_INVALID_VALUE}, GIVEN(c.updates.item = nullptr)},
                   {"null_command",
                    "the mutable command is not valid",
                    {kInvalidMutableCommand},
                    GIVEN(c.update.command = nullptr)},
                   {"command_of_other_buffer",
                    "the command is of another command buffer",
                    {kInvalidMutableCommand},
                    command_of_other_buffer},
                   {"other_dimensions",
                    "work_dim is neither 0 nor the one that was recorded",
                    {CL_INVALID_OPERATION},
                    GIVEN(c.update.dimensions = 2)},
                   {"not_uniform",
                    "work-groups must be uniform and the local size does not divide the global one",
                    {CL_INVALID_OPERATION, CL_INVALID_WORK_GROUP_SIZE},
                    local_size_that_does_not_divide},
                   {"offset_not_updatable",
                    "it changes a field that was not recorded as updatable",
                    {CL_INVALID_OPERATION},
                    GIVEN(c.update.offset = a.global_offset.pointer)},
                   {"global_not_updatable",
                    "it changes a field that was not recorded as updatable",
                    {CL_INVALID_OPERATION},
                    GIVEN(c.update.global = a.global.pointer)},
                   {"local_not_updatable",
                    "it changes a field that was not recorded as updatable",
                    {CL_INVALID_OPERATION},
                    GIVEN(c.update.local = a.local.pointer)},
                   {"arguments_not_updatable",
                    "it changes a field that was not recorded as updatable",
                    {CL_INVALID_OPERATION},
                    WITH(give_argument(a, t, 0))},
                   {"svm_not_updatable",
                    "it changes a field that was not recorded as updatable",
                    {CL_INVALID_OPERATION},
                    WITH(give_svm(a, t, 0))},
                   {"exec_info_not_updatable",
                    "it changes a field that was not recorded as updatable",
                    {CL_INVALID_OPERATION},
                    WITH(give_exec_info(a, t, 0))},
                   {"count_without_arguments",
                    "a config has only one of a list and its length",
                    {CL_INVALID_VALUE},
                    GIVEN(give_argument(a, t); c.update.arguments = nullptr)},
                   {"arguments_without_count",
                    "a config has only one of a list and its length",
                    {CL_INVALID_VALUE},
                    GIVEN(give_argument(a, t); c.update.argument_count = 0)},
                   {"count_without_svm",
                    "a config has only one of a list and its length",
                    {CL_INVALID_VALUE},
                    GIVEN(give_svm(a, t); c.update.svm_arguments = nullptr)},
                   {"svm_without_count",
                    "a config has only one of a list and its length",
                    {CL_INVALID_VALUE},
                    GIVEN(give_svm(a, t); c.update.svm_count = 0)},
                   {"count_without_exec_infos",
                    "a config has only one of a list and its length",
                    {CL_INVALID_VALUE},
                    GIVEN(give_exec_info(a, t); c.update.exec_infos = nullptr)},
                   {"exec_infos_without_count",
                    "a config has only one of a list and its length",
                    {CL_INVALID_VALUE},
                    GIVEN(give_exec_info(a, t); c.update.exec_info_count = 0)},
                   {"index_past_last",
                    "the kernel has no argument with that index",
                    {CL_INVALID_ARG_INDEX},
                    GIVEN(give_argument(a, t); c.setting.index = 1)},
                   {"wrong_argument_size",
                    "arg_size is not the size of the parameter",
                    {CL_INVALID_ARG_SIZE},
                    GIVEN(give_argument(a, t); c.setting.size = 2)}});

ENTRY_POINT_BY(clGetMutableCommandInfoKHR, call(t).api.command_info(call(t).update.command, QUERY),
               .needs = kUpdates, .prepare = WITH(updatable_in(a, t, 0); a.choice = kCommandOwner),
               .shared = {kQuery},
               .own = {{"null_command",
                        "the mutable command is not valid",
                        {kInvalidMutableCommand},
                        GIVEN(c.update.command = nullptr)}});

// "Remapping Command-Buffers".
void ready_remap(Arguments& /*a*/, Objects& t) {
  Call& c = call(t);
  t.require(c.api.platform_capabilities() & kRemaps, "the platform cannot remap");
  c.begin_finalized();
  c.handles.clear();
  c.new_handles.clear();
}

cl_int remap(Arguments& a, Call& c) {
  return c.made(c.api.remap(c.slot.buffer, c.automatic, c.queue_count, c.queues, c.handles.count,
                            c.handles.items, c.new_handles.items, &a.code),
                a);
}

constexpr Feature kRemapping{kMultiDevice, [](Objects& t) { return t.has_extension(kMultiDevice); }};

ENTRY_POINT_BY(clRemapCommandBufferKHR, remap(a, call(t)), .needs = kRemapping, .prepare = ready_remap,
               .shared = {kCommandBuffer, kQueueList, kSecondQueue},
               .own = {{"foreign_queue",
                        "the queue is of another context",
                        {CL_INVALID_CONTEXT},
                        GIVEN(c.queue_list[0] = t.foreign_queue())},
                       {"count_without_handles",
                        "only some of the handles, the place for the new ones and their number are given",
                        {CL_INVALID_VALUE},
                        GIVEN(c.handles.count = 1)},
                       {"handles_without_count",
                        "only some of the handles, the place for the new ones and their number are given",
                        {CL_INVALID_VALUE},
                        GIVEN(c.new_handles.set(nullptr))},
                       {"null_handle",
                        "a mutable handle is not valid",
                        {CL_INVALID_VALUE},
                        GIVEN(c.handles.set(nullptr); c.new_handles.set(nullptr))},
                       {"automatic_unsupported",
                        "automatic remapping is asked for and the platform lacks it",
                        {CL_INVALID_OPERATION},
                        GIVEN(t.require(!(c.api.platform_capabilities() & kRemapsAutomatically),
                                        "the platform remaps automatically");
                              c.automatic = CL_TRUE)}});

#undef GIVEN

}  // namespace
}  // namespace ocltst::errors
