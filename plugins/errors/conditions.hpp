// Conditions that entry points of several files share. Of invalid objects a driver must detect only NULL, so
// every other object here is valid, though it may be of the wrong kind or context. A condition that a later
// version of the specification added requires that version.
#pragma once

#include <cstdint>

#include "table.hpp"

namespace ocltst::errors {

// Neither Khronos nor a vendor has assigned these.
inline constexpr cl_uint kUnknownName = 0x0bad;
inline constexpr cl_bitfield kUnknownBit = cl_bitfield{1} << 61;

// "Appendix H: OpenCL 3.0 Backwards Compatibility": the device lacks what the entry point needs.
inline constexpr Conditions kUnsupported{
    {"unsupported", "the device lacks what it needs", {CL_INVALID_OPERATION}, nullptr}};

inline constexpr Feature kImages{"images",
                                 [](Objects& t) { return t.limit<cl_bool>(CL_DEVICE_IMAGE_SUPPORT) != 0; }};
inline constexpr Feature kSvm{"SVM", [](Objects& t) { return t.has_svm(); }};

inline constexpr Conditions kContext{
    {"null_context", "the context is not valid", {CL_INVALID_CONTEXT}, WITH(a.context = nullptr)}};
inline constexpr Conditions kQueue{
    {"null_queue", "a queue is not valid", {CL_INVALID_COMMAND_QUEUE}, WITH(a.queue = nullptr)}};
inline constexpr Conditions kDevice{
    {"null_device", "a device is not valid", {CL_INVALID_DEVICE}, WITH(a.devices.item = nullptr)}};
inline constexpr Conditions kForeignDevice{{"foreign_device",
                                            "a device is not among those of the context or the program",
                                            {CL_INVALID_DEVICE},
                                            WITH(a.devices.item = t.foreign_device())}};
inline constexpr Conditions kDeviceList{{"count_without_devices",
                                         "only one of the list of devices and its length is given",
                                         {CL_INVALID_VALUE},
                                         WITH(a.devices.items = nullptr)},
                                        {"devices_without_count",
                                         "only one of the list of devices and its length is given",
                                         {CL_INVALID_VALUE},
                                         WITH(a.devices.count = 0)}};
inline constexpr Conditions kUserData{{"user_data_without_callback",
                                       "user_data is given without a callback",
                                       {CL_INVALID_VALUE},
                                       WITH(a.user_data = a.answer)}};
inline constexpr Conditions kCallback{
    {"null_callback", "the callback is NULL", {CL_INVALID_VALUE}, WITH(a.callback.is_given = false)}};

inline constexpr Conditions kQuery{
    {"unknown_name",
     "param_name is not one of its queries",
     {CL_INVALID_VALUE},
     WITH(a.choice = kUnknownName)},
    {"size_too_small",
     "param_value_size is too small for the answer",
     {CL_INVALID_VALUE},
     WITH(a.capacity = a.answer_size - 1)},
    {"size_zero", "param_value_size is too small for the answer", {CL_INVALID_VALUE}, WITH(a.capacity = 0)}};

inline constexpr Conditions kWaitList{{"count_without_events",
                                       "only one of the wait list and its length is given",
                                       {CL_INVALID_EVENT_WAIT_LIST},
                                       WITH(a.waits.count = 1)},
                                      {"events_without_count",
                                       "only one of the wait list and its length is given",
                                       {CL_INVALID_EVENT_WAIT_LIST},
                                       WITH(a.waits.set(t.complete_event()); a.waits.count = 0)},
                                      {"null_event",
                                       "an event of the wait list is not valid",
                                       {CL_INVALID_EVENT_WAIT_LIST},
                                       WITH(a.waits.set(nullptr))}};
inline constexpr Conditions kForeignEvent{{"foreign_event",
                                           "an event of the wait list is of another context",
                                           {CL_INVALID_CONTEXT},
                                           WITH(a.waits.set(t.foreign_event()))}};

// What nearly every clEnqueue function has.
#define COMMAND kQueue, kWaitList, kForeignEvent

inline constexpr Conditions kMemory{
    {"null", "a memory object is not valid", {CL_INVALID_MEM_OBJECT}, WITH(a.side->memory = nullptr)}};
inline constexpr Conditions kOperand{
    {"null", "a memory object is not valid", {CL_INVALID_MEM_OBJECT}, WITH(a.side->memory = nullptr)},
    {"wrong_kind",
     "a buffer is given for an image, or an image for a buffer",
     {CL_INVALID_MEM_OBJECT},
     WITH(a.side->memory = a.side->is_image ? t.buffer() : t.image())},
    {"foreign",
     "a memory object is of another context",
     {CL_INVALID_CONTEXT},
     WITH(t.remake(*a.side, 0, t.foreign_context()))}};
inline constexpr Conditions kPointer{
    {"null_pointer", "a pointer is NULL", {CL_INVALID_VALUE}, WITH(a.side->pointer = nullptr)}};

// Of `a.size` bytes in a buffer.
inline constexpr Conditions kOffset{{"past_end",
                                     "a range ends past its buffer",
                                     {CL_INVALID_VALUE},
                                     WITH(a.side->offset = kBufferSize - a.size + 4)},
                                    {"offset_wraps",
                                     "a range ends past its buffer and past SIZE_MAX",
                                     {CL_INVALID_VALUE},
                                     WITH(a.side->offset = SIZE_MAX - 3)}};

inline constexpr Conditions kRegion{
    {"null_region",
     "the region is NULL",
     {CL_INVALID_VALUE},
     WITH(t.require_version(3, 0); a.region.pointer = nullptr)},
    {"width_zero", "an element of the region is 0", {CL_INVALID_VALUE}, WITH(a.region[0] = 0)},
    {"height_zero", "an element of the region is 0", {CL_INVALID_VALUE}, WITH(a.region[1] = 0)},
    {"depth_zero", "an element of the region is 0", {CL_INVALID_VALUE}, WITH(a.region[2] = 0)}};

inline constexpr Conditions kHostReads{{"host_write_only",
                                        "the host may not read the memory object",
                                        {CL_INVALID_OPERATION},
                                        WITH(t.remake(a.src, CL_MEM_HOST_WRITE_ONLY))},
                                       {"host_no_access",
                                        "the host may not read the memory object",
                                        {CL_INVALID_OPERATION},
                                        WITH(t.remake(a.src, CL_MEM_HOST_NO_ACCESS))}};
inline constexpr Conditions kHostWrites{{"host_read_only",
                                         "the host may not write the memory object",
                                         {CL_INVALID_OPERATION},
                                         WITH(t.remake(a.dst, CL_MEM_HOST_READ_ONLY))},
                                        {"host_no_access",
                                         "the host may not write the memory object",
                                         {CL_INVALID_OPERATION},
                                         WITH(t.remake(a.dst, CL_MEM_HOST_NO_ACCESS))}};

inline constexpr Conditions kMapFlags{
    {"unknown_flag", "the map flags have an unknown bit", {CL_INVALID_VALUE}, WITH(a.flags |= kUnknownBit)},
    {"read_and_invalidate",
     "the map flags ask both to read and to invalidate",
     {CL_INVALID_VALUE},
     WITH(a.flags = CL_MAP_READ | CL_MAP_WRITE_INVALIDATE_REGION)}};
inline constexpr Conditions kMapWrites{
    {"write_host_read_only",
     "the map is for writing and the host may not write",
     {CL_INVALID_OPERATION},
     WITH(a.flags = CL_MAP_WRITE; t.remake(a.src, CL_MEM_HOST_READ_ONLY))},
    {"invalidate_host_no_access",
     "the map is for writing and the host may not write",
     {CL_INVALID_OPERATION},
     WITH(a.flags = CL_MAP_WRITE_INVALIDATE_REGION; t.remake(a.src, CL_MEM_HOST_NO_ACCESS))}};

inline constexpr Conditions kPattern{
    {"null_pattern", "the pattern is NULL", {CL_INVALID_VALUE}, WITH(a.value = nullptr)},
    {"pattern_size_zero",
     "the pattern's size is not a power of two from 1 to 128",
     {CL_INVALID_VALUE},
     WITH(a.value_size = 0)},
    {"pattern_size3",
     "the pattern's size is not a power of two from 1 to 128",
     {CL_INVALID_VALUE},
     WITH(a.value_size = 3; a.size = 300)},
    {"pattern_size256",
     "the pattern's size is not a power of two from 1 to 128",
     {CL_INVALID_VALUE},
     WITH(a.value_size = 256)},
    {"size_not_a_multiple",
     "the size is no multiple of the pattern's",
     {CL_INVALID_VALUE},
     WITH(a.size += 2)}};

// Of a new buffer or image, whose host pointer is `a.user_data`.
inline constexpr Conditions kMemoryFlags{
    {"unknown_flag", "the memory flags have an unknown bit", {CL_INVALID_VALUE}, WITH(a.flags = kUnknownBit)},
    {"read_only_and_write_only",
     "two access flags exclude each other",
     {CL_INVALID_VALUE},
     WITH(a.flags = CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)},
    {"read_write_and_read_only",
     "two access flags exclude each other",
     {CL_INVALID_VALUE},
     WITH(a.flags = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY)},
    {"two_host_flags",
     "two access flags exclude each other",
     {CL_INVALID_VALUE},
     WITH(a.flags = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)}};
inline constexpr Conditions kHostPointer{
    {"use_and_alloc",
     "CL_MEM_USE_HOST_PTR comes with a flag that excludes it",
     {CL_INVALID_VALUE},
     WITH(a.flags = CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR; a.user_data = a.answer)},
    {"use_and_copy",
     "CL_MEM_USE_HOST_PTR comes with a flag that excludes it",
     {CL_INVALID_VALUE},
     WITH(a.flags = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR; a.user_data = a.answer)},
    {"use_without_pointer",
     "the flags ask for a host pointer and it is NULL",
     {CL_INVALID_HOST_PTR},
     WITH(a.flags = CL_MEM_USE_HOST_PTR)},
    {"copy_without_pointer",
     "the flags ask for a host pointer and it is NULL",
     {CL_INVALID_HOST_PTR},
     WITH(a.flags = CL_MEM_COPY_HOST_PTR)},
    {"pointer_without_flag",
     "a host pointer is given and no flag asks for one",
     {CL_INVALID_HOST_PTR},
     WITH(a.user_data = a.answer)}};
inline constexpr Conditions kMemoryProperties{{"unknown_property",
                                               "a memory property is unknown",
                                               {CL_INVALID_PROPERTY},
                                               WITH(a.properties = {kUnknownName, 1})}};

// clRetainKIND and clReleaseKIND. `make` sets `handle`.
#define REFERENCES(Kind, handle, conditions, make)                                                   \
  ENTRY_POINT(clRetain##Kind, (handle), .prepare = WITH(make), .after_success = WITH(t.own(handle)), \
              .shared = {conditions});                                                               \
  ENTRY_POINT(clRelease##Kind, (handle),                                                             \
              .prepare = WITH(make; t.check(clRetain##Kind(handle), "clRetain" #Kind)),              \
              .shared = {conditions})

}  // namespace ocltst::errors
