// 5.2, "Buffer Objects", 5.4, "Pipes", and 5.5, "Querying, Unmapping, Migrating, Retaining and Releasing
// Memory Objects".
#include <ocltst/sdk/mapping.hpp>

#include "copy_conditions.hpp"

namespace ocltst::errors {

constexpr Conditions kNewSize{
    {"size_zero", "a new buffer's size is 0", {CL_INVALID_BUFFER_SIZE}, WITH(a.size = 0)},
    {"size_above_limit",
     "a new buffer's size is above CL_DEVICE_MAX_MEM_ALLOC_SIZE",
     {CL_INVALID_BUFFER_SIZE},
     WITH(a.size = t.limit<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1)}};

ENTRY_POINT(clCreateBuffer, (a.context, a.flags, a.size, a.user_data, &a.code),
            .shared = {kContext, kMemoryFlags, kHostPointer, kNewSize});

ENTRY_POINT(clCreateBufferWithProperties,
            (a.context, a.properties.data(), a.flags, a.size, a.user_data, &a.code), .since = 30,
            .shared = {kContext, kMemoryFlags, kHostPointer, kNewSize, kMemoryProperties});

static void against_parent(Arguments& a, Objects& t, cl_mem_flags parent, cl_mem_flags own) {
  t.remake(a.src, parent);
  a.flags = own;
}

ENTRY_POINT(
    clCreateSubBuffer, (a.src.memory, a.flags, a.choice, a.range.items, &a.code), .since = 11,
    .prepare = WITH(a.src.memory = t.buffer(); a.choice = CL_BUFFER_CREATE_TYPE_REGION;
                    a.range.item = {0, 256}),
    .shared = {src(kMemory)},
    .own = {
        {"of_sub_buffer",
         "the parent is itself a sub-buffer",
         {CL_INVALID_MEM_OBJECT},
         WITH(a.src.memory = t.sub_buffer(a.src.memory))},
        {"of_image", "the parent is not a buffer", {CL_INVALID_MEM_OBJECT}, WITH(a.src.memory = t.image())},
        {"reads_write_only",
         "the flags give kernels an access that the parent's deny",
         {CL_INVALID_VALUE},
         WITH(against_parent(a, t, CL_MEM_WRITE_ONLY, CL_MEM_READ_ONLY))},
        {"writes_read_only",
         "the flags give kernels an access that the parent's deny",
         {CL_INVALID_VALUE},
         WITH(against_parent(a, t, CL_MEM_READ_ONLY, CL_MEM_READ_WRITE))},
        {"reads_host_write_only",
         "the flags give the host an access that the parent's deny",
         {CL_INVALID_VALUE},
         WITH(against_parent(a, t, CL_MEM_HOST_WRITE_ONLY, CL_MEM_HOST_READ_ONLY))},
        {"writes_host_read_only",
         "the flags give the host an access that the parent's deny",
         {CL_INVALID_VALUE},
         WITH(against_parent(a, t, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY))},
        {"reads_host_no_access",
         "the flags give the host an access that the parent's deny",
         {CL_INVALID_VALUE},
         WITH(against_parent(a, t, CL_MEM_HOST_NO_ACCESS, CL_MEM_HOST_READ_ONLY))},
        {"host_pointer_flag",
         "the flags have one of the host-pointer flags",
         {CL_INVALID_VALUE},
         WITH(a.flags = CL_MEM_ALLOC_HOST_PTR)},
        {"unknown_type", "buffer_create_type is unknown", {CL_INVALID_VALUE}, WITH(a.choice = kUnknownName)},
        {"null_region", "buffer_create_info is NULL", {CL_INVALID_VALUE}, WITH(a.range.clear())},
        {"past_end",
         "the region ends past the parent",
         {CL_INVALID_VALUE},
         WITH(a.range.item.size = kBufferSize + 1)},
        {"origin_wraps",
         "the region ends past the parent and past SIZE_MAX",
         {CL_INVALID_VALUE},
         WITH(a.range.item = {0 - kBufferSize, kBufferSize + 256})},
        {"size_zero", "the size is 0", {CL_INVALID_BUFFER_SIZE}, WITH(a.range.item.size = 0)},
        {"misaligned",
         "the origin is not aligned to CL_DEVICE_MEM_BASE_ADDR_ALIGN",
         {CL_MISALIGNED_SUB_BUFFER_OFFSET},
         WITH(a.range.item.origin = 1)}});

ENTRY_POINT(clEnqueueReadBuffer, (a.queue, a.src.memory, CL_TRUE, a.src.offset, a.size, a.dst.pointer, WAITS),
            .prepare = two_buffers,
            .shared = {COMMAND, src(kOperand), src(kOffset), dst(kPointer), kHostReads});

ENTRY_POINT(clEnqueueWriteBuffer,
            (a.queue, a.dst.memory, CL_TRUE, a.dst.offset, a.size, a.src.pointer, WAITS),
            .prepare = two_buffers,
            .shared = {COMMAND, dst(kOperand), dst(kOffset), src(kPointer), kHostWrites});

ENTRY_POINT(clEnqueueCopyBuffer,
            (a.queue, a.src.memory, a.dst.memory, a.src.offset, a.dst.offset, a.size, WAITS),
            .prepare = two_buffers,
            .shared = {COMMAND, src(kOperand), dst(kOperand), src(kOffset), dst(kOffset), kOverlap});

// Before OpenCL 3.1, a read or a write must refuse only a pitch that is also too short.
constexpr Conditions kTransferSlices{{"slice_pitch_not_a_multiple",
                                      "a slice pitch is no multiple of its row pitch",
                                      {CL_INVALID_VALUE},
                                      WITH(t.require_version(3, 1); kOddSlicePitch(a, t))}};

#define PITCHES(first, second) \
  a.first.row_pitch, a.first.slice_pitch, a.second.row_pitch, a.second.slice_pitch

ENTRY_POINT(clEnqueueReadBufferRect,
            (a.queue, a.src.memory, CL_TRUE, a.src.origin.pointer, a.dst.origin.pointer, a.region.pointer,
             PITCHES(src, dst), a.dst.pointer, WAITS),
            .since = 11, .prepare = two_buffers,
            .shared = {COMMAND, src(kOperand), src(kRectangle), src(kTransferSlices), src(kRectangleBounds),
                       dst(kRectangle), dst(kTransferSlices), dst(kPointer), kRegion, kHostReads});

ENTRY_POINT(clEnqueueWriteBufferRect,
            (a.queue, a.dst.memory, CL_TRUE, a.dst.origin.pointer, a.src.origin.pointer, a.region.pointer,
             PITCHES(dst, src), a.src.pointer, WAITS),
            .since = 11, .prepare = two_buffers,
            .shared = {COMMAND, dst(kOperand), dst(kRectangle), dst(kTransferSlices), dst(kRectangleBounds),
                       src(kRectangle), src(kTransferSlices), src(kPointer), kRegion, kHostWrites});

ENTRY_POINT(clEnqueueCopyBufferRect,
            (a.queue, a.src.memory, a.dst.memory, a.src.origin.pointer, a.dst.origin.pointer,
             a.region.pointer, PITCHES(src, dst), WAITS),
            .since = 11, .prepare = two_buffers,
            .shared = {COMMAND, src(kOperand), dst(kOperand), src(kRectangle), src(kCopySlices),
                       dst(kRectangle), dst(kCopySlices), src(kRectangleBounds), dst(kRectangleBounds),
                       kRegion, kOverlap, kTwoPitches});

#undef PITCHES

ENTRY_POINT(clEnqueueFillBuffer, (a.queue, a.dst.memory, a.value, a.value_size, a.dst.offset, a.size, WAITS),
            .since = 12, .prepare = two_buffers,
            .shared = {COMMAND, dst(kOperand), dst(kOffset), kPattern, kFillOffset});

ENTRY_POINT(
    clEnqueueMapBuffer, (a.queue, a.src.memory, CL_TRUE, a.flags, a.src.offset, a.size, WAITS, &a.code),
    .prepare = WITH(a.src.memory = t.buffer(); a.flags = CL_MAP_READ),
    .shared = {COMMAND, src(kOperand), src(kOffset), kMapFlags, kHostReads, kMapWrites},
    .own = {{"size_zero", "the size is 0", {CL_INVALID_VALUE}, WITH(t.require_version(1, 2); a.size = 0)}});

// An unmap that succeeds takes the mapping from its owner, and a new one is made.
static void map_source(Arguments& a, Objects& t) {
  if (a.user_data != nullptr) static_cast<Mapping*>(a.user_data)->release();
  const cl::Buffer buffer(a.src.memory = t.buffer(), true);
  a.src.pointer = t.queue().enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, a.size);
  auto mapping = std::make_unique<Mapping>(t.queue(), buffer, a.src.pointer);
  a.user_data = t.hold(std::move(mapping)).get();
}

ENTRY_POINT(clEnqueueUnmapMemObject, (a.queue, a.src.memory, a.src.pointer, WAITS), .prepare = map_source,
            .after_success = map_source, .shared = {COMMAND, src(kMemory), src(kPointer)},
            .own = {{"foreign_queue",
                     "the queue is of another context",
                     {CL_INVALID_CONTEXT},
                     WITH(a.queue = t.foreign_queue())},
                    {"never_mapped",
                     "the pointer is not one that a map of the object returned",
                     {CL_INVALID_VALUE},
                     WITH(a.src.memory = t.buffer())},
                    {"inside_the_mapping",
                     "the pointer is not one that a map of the object returned",
                     {CL_INVALID_VALUE},
                     WITH(a.src.pointer = static_cast<char*>(a.src.pointer) + 1)}});

ENTRY_POINT(
    clEnqueueMigrateMemObjects, (a.queue, a.objects.count, a.objects.items, a.flags, WAITS), .since = 12,
    .prepare = WITH(a.objects.item = t.buffer()), .shared = {COMMAND},
    .own = {
        {"null_object",
         "a memory object is not valid",
         {CL_INVALID_MEM_OBJECT},
         WITH(a.objects.item = nullptr)},
        {"foreign_object",
         "a memory object is of another context",
         {CL_INVALID_CONTEXT},
         WITH(a.objects.item = t.buffer(0, t.foreign_context()))},
        {"count_zero", "the list is NULL or its length is 0", {CL_INVALID_VALUE}, WITH(a.objects.count = 0)},
        {"null_list",
         "the list is NULL or its length is 0",
         {CL_INVALID_VALUE},
         WITH(a.objects.items = nullptr)},
        {"unknown_flag", "the flags have an unknown bit", {CL_INVALID_VALUE}, WITH(a.flags = kUnknownBit)}});

constexpr Conditions kObject{
    {"null_object", "a memory object is not valid", {CL_INVALID_MEM_OBJECT}, WITH(a.src.memory = nullptr)}};

REFERENCES(MemObject, a.src.memory, kObject, a.src.memory = t.buffer());

ENTRY_POINT(clSetMemObjectDestructorCallback, (a.src.memory, a.callback, nullptr), .since = 11,
            .prepare = WITH(a.src.memory = t.buffer(); a.callback.is_given = true),
            .shared = {kObject, kCallback});

ENTRY_POINT(clGetMemObjectInfo, (a.src.memory, QUERY),
            .prepare = WITH(a.src.memory = t.buffer(); a.choice = CL_MEM_SIZE), .shared = {kObject, kQuery});

constexpr Feature kPipes{"pipes", [](Objects& t) { return t.has_feature("__opencl_c_pipes"); }};

ENTRY_POINT(clCreatePipe, (a.context, a.flags, a.value_size, a.entries, nullptr, &a.code), .since = 20,
            .needs = kPipes, .shared = {kUnsupported, kContext},
            .own = {
                {"host_pointer_flag",
                 "the flags have one that a pipe cannot have",
                 {CL_INVALID_VALUE},
                 WITH(a.flags = CL_MEM_ALLOC_HOST_PTR)},
                {"packet_size_zero",
                 "the packet size is 0 or above the device's limit",
                 {CL_INVALID_PIPE_SIZE},
                 WITH(a.value_size = 0)},
                {"packet_above_limit",
                 "the packet size is 0 or above the device's limit",
                 {CL_INVALID_PIPE_SIZE},
                 WITH(a.value_size = t.limit<cl_uint>(CL_DEVICE_PIPE_MAX_PACKET_SIZE) + 1)},
                {"no_packets", "the number of packets is 0", {CL_INVALID_PIPE_SIZE}, WITH(a.entries = 0)}});

ENTRY_POINT(clGetPipeInfo, (a.src.memory, QUERY), .since = 20, .needs = kPipes,
            .prepare = WITH(a.src.memory = t.own(t.OCLTST_CREATE(clCreatePipe, a.context, 0, 4, 4, nullptr));
                            a.choice = CL_PIPE_PACKET_SIZE),
            .shared = {kObject, kQuery},
            .own = {{"buffer",
                     "the memory object is not a pipe",
                     {CL_INVALID_MEM_OBJECT},
                     WITH(a.src.memory = t.buffer())}});

}  // namespace ocltst::errors
