// 5.6, "Shared Virtual Memory". clSVMAlloc has no error codes.
#include "copy_conditions.hpp"

namespace ocltst::errors {

// With a callback the driver frees nothing.
ENTRY_POINT(clEnqueueSVMFree,
            (a.queue, a.pointers.count, const_cast<void**>(a.pointers.items), a.callback, nullptr, WAITS),
            .since = 20, .needs = kSvm,
            .prepare = WITH(a.pointers.item = t.svm(); a.callback.is_given = true),
            .shared = {kUnsupported, kQueue, kWaitList},
            .own = {{"pointers_without_count",
                     "only one of the list of pointers and its length is given",
                     {CL_INVALID_VALUE},
                     WITH(a.pointers.count = 0)},
                    {"count_without_pointers",
                     "only one of the list of pointers and its length is given",
                     {CL_INVALID_VALUE},
                     WITH(a.pointers.items = nullptr)}});

ENTRY_POINT(clEnqueueSVMMemcpy, (a.queue, CL_TRUE, a.dst.pointer, a.src.pointer, a.size, WAITS), .since = 20,
            .needs = kSvm, .prepare = two_allocations,
            .shared = {kUnsupported, COMMAND, src(kPointer), dst(kPointer), kPointerOverlap});

ENTRY_POINT(clEnqueueSVMMemFill, (a.queue, a.dst.pointer, a.value, a.value_size, a.size, WAITS), .since = 20,
            .needs = kSvm, .prepare = two_allocations,
            .shared = {kUnsupported, COMMAND, dst(kPointer), kPattern, kFillPointer});

ENTRY_POINT(clEnqueueSVMMap, (a.queue, CL_TRUE, a.flags, a.src.pointer, a.size, WAITS), .since = 20,
            .needs = kSvm, .prepare = WITH(a.src.pointer = t.svm(); a.flags = CL_MAP_READ),
            .after_success = WITH(clEnqueueSVMUnmap(a.queue, a.src.pointer, 0, nullptr, nullptr)),
            .shared = {kUnsupported, COMMAND, src(kPointer), kMapFlags},
            .own = {{"size_zero", "the size is 0", {CL_INVALID_VALUE}, WITH(a.size = 0)}});

// Freeing the allocation ends the last mapping.
static void map_allocation(Arguments& a, Objects& t) {
  a.src.pointer = t.svm();
  if (t.has_svm())
    t.OCLTST_CHECK(
        clEnqueueSVMMap(t.queue()(), CL_TRUE, CL_MAP_READ, a.src.pointer, a.size, 0, nullptr, nullptr));
}

ENTRY_POINT(clEnqueueSVMUnmap, (a.queue, a.src.pointer, WAITS), .since = 20, .needs = kSvm,
            .prepare = map_allocation, .after_success = map_allocation,
            .shared = {kUnsupported, COMMAND, src(kPointer)});

ENTRY_POINT(
    clEnqueueSVMMigrateMem, (a.queue, a.pointers.count, a.pointers.items, &a.size, a.flags, WAITS),
    .since = 21, .needs = kSvm, .prepare = WITH(a.pointers.item = t.svm()), .shared = {kUnsupported, COMMAND},
    .own = {
        {"count_zero", "the list is NULL or its length is 0", {CL_INVALID_VALUE}, WITH(a.pointers.count = 0)},
        {"null_list",
         "the list is NULL or its length is 0",
         {CL_INVALID_VALUE},
         WITH(a.pointers.items = nullptr)},
        {"unknown_flag",
         "the flags have an unknown bit",
         {CL_INVALID_VALUE},
         WITH(t.require_version(3, 1); a.flags = kUnknownBit)},
        {"past_end",
         "a range ends past its allocation",
         {CL_INVALID_VALUE},
         WITH(a.size = kBufferSize + 1)}});

}  // namespace ocltst::errors
