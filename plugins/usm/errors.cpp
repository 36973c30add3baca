// The error conditions of each function, in the form of the module `errors`.
#include <ocltst/errors/copy_conditions.hpp>
#include <ocltst/errors/launch_conditions.hpp>

#include "api.hpp"

namespace ocltst::errors {
namespace {

usm::Api& api_of(Objects& t) { return t.extension<usm::Api>(); }

constexpr Feature kWithUsm{usm::kUsm, [](Objects& t) { return t.has_extension(usm::kUsm); }};
constexpr Feature kWithAddresses{usm::kDeviceAddresses,
                                 [](Objects& t) { return t.has_extension(usm::kDeviceAddresses); }};

// `a.choice` is the alignment.
#define ALLOCATION a.properties.data(), a.size, a.choice, &a.code

cl_int allocated(void* made, Arguments& a, Objects& t) {
  return outcome_of_creation(api_of(t).own(made), a, t);
}

constexpr cl_bitfield kFirstOnDevice = CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL;
constexpr cl_bitfield kFirstOnHost = CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL;

#define FLAGS(flags) WITH(a.properties = {CL_MEM_ALLOC_FLAGS_INTEL, flags})

constexpr Conditions kAllocation{
    {"alignment3", "the alignment is neither 0 nor a power of two", {CL_INVALID_VALUE}, WITH(a.choice = 3)},
    {"alignment_above_limit",
     "the alignment is above the size of the largest type",
     {CL_INVALID_VALUE},
     WITH(a.choice = 2 * sizeof(cl_long16))},
    {"size_zero", "the size is 0", {CL_INVALID_BUFFER_SIZE}, WITH(a.size = 0)},
    {"size_above_limit",
     "the size is above the device's limit",
     {CL_INVALID_BUFFER_SIZE},
     WITH(a.size = t.limit<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE) + 1)},
    {"unknown_flag", "the flags have an unknown bit", {CL_INVALID_PROPERTY}, FLAGS(kUnknownBit)},
    {"repeated_property",
     "a property is given twice",
     {CL_INVALID_PROPERTY},
     WITH(a.properties = {CL_MEM_ALLOC_FLAGS_INTEL, 0, CL_MEM_ALLOC_FLAGS_INTEL, 0})},
    {"both_placements",
     "the flags ask for both initial placements",
     {CL_INVALID_PROPERTY},
     FLAGS(kFirstOnDevice | kFirstOnHost)}};
constexpr Conditions kPlacement{{"first_on_device",
                                 "an allocation that is not shared is given an initial placement",
                                 {CL_INVALID_PROPERTY},
                                 FLAGS(kFirstOnDevice)},
                                {"first_on_host",
                                 "an allocation that is not shared is given an initial placement",
                                 {CL_INVALID_PROPERTY},
                                 FLAGS(kFirstOnHost)}};

ENTRY_POINT_BY(clHostMemAllocINTEL, allocated(api_of(t).host_alloc(a.context, ALLOCATION), a, t),
               .needs = kWithUsm, .prepare = WITH(api_of(t).require(usm::kHost)),
               .shared = {kContext, kMemoryProperties, kAllocation, kPlacement});

ENTRY_POINT_BY(clDeviceMemAllocINTEL,
               allocated(api_of(t).device_alloc(a.context, a.devices.item, ALLOCATION), a, t),
               .needs = kWithUsm,
               .shared = {kContext, kDevice, kForeignDevice, kMemoryProperties, kAllocation, kPlacement});

ENTRY_POINT_BY(clSharedMemAllocINTEL,
               allocated(api_of(t).shared_alloc(a.context, a.devices.item, ALLOCATION), a, t),
               .needs = kWithUsm, .prepare = WITH(api_of(t).require(usm::kShared)),
               .shared = {kContext, kForeignDevice, kMemoryProperties, kAllocation});

#undef ALLOCATION
#undef FLAGS

void two_on_device(Arguments& a, Objects& t) {
  a.src.pointer = api_of(t).allocate(usm::kOnDevice, kBufferSize);
  a.dst.pointer = api_of(t).allocate(usm::kOnDevice, kBufferSize);
}

// The valid call frees the source, and the second call has the other allocation.
constexpr Action kReadyToFree = WITH(two_on_device(a, t); api_of(t).disown(a.src.pointer));
constexpr Action kFreed = WITH(a.src.pointer = a.dst.pointer);
constexpr Conditions kFree{{"inside_allocation",
                            "the pointer is not one that an allocation returned",
                            {CL_INVALID_VALUE},
                            WITH(a.src.pointer = one_byte_after(a.src.pointer))},
                           {"host_memory",
                            "the pointer is not one that an allocation returned",
                            {CL_INVALID_VALUE},
                            WITH(a.src.pointer = a.answer)}};

ENTRY_POINT_BY(clMemFreeINTEL, api_of(t).free(a.context, a.src.pointer), .needs = kWithUsm,
               .prepare = kReadyToFree, .after_success = kFreed, .shared = {kContext, kFree});

ENTRY_POINT_BY(clMemBlockingFreeINTEL, api_of(t).blocking_free(a.context, a.src.pointer), .needs = kWithUsm,
               .prepare = kReadyToFree, .after_success = kFreed, .shared = {kContext, kFree});

ENTRY_POINT_BY(clGetMemAllocInfoINTEL, api_of(t).info(a.context, a.src.pointer, QUERY), .needs = kWithUsm,
               .prepare = WITH(two_on_device(a, t); a.choice = CL_MEM_ALLOC_SIZE_INTEL),
               .shared = {kContext, kQuery});

ENTRY_POINT_BY(clEnqueueMemFillINTEL,
               api_of(t).fill(a.queue, a.dst.pointer, a.value, a.value_size, a.size, WAITS),
               .needs = kWithUsm, .prepare = two_on_device,
               .shared = {COMMAND, dst(kPointer), kPattern, kFillPointer});

ENTRY_POINT_BY(clEnqueueMemcpyINTEL,
               api_of(t).copy(a.queue, CL_TRUE, a.dst.pointer, a.src.pointer, a.size, WAITS),
               .needs = kWithUsm, .prepare = two_on_device,
               .shared = {COMMAND, src(kPointer), dst(kPointer), kPointerOverlap},
               .own = {{"overlap_downwards",
                        "the memory at the two pointers overlaps",
                        {CL_MEM_COPY_OVERLAP},
                        WITH(a.src.pointer = one_byte_after(a.dst.pointer))}});

constexpr Action kOneShared = WITH(a.src.pointer = api_of(t).allocate(usm::kShared, kBufferSize));

ENTRY_POINT_BY(
    clEnqueueMigrateMemINTEL, api_of(t).migrate(a.queue, a.src.pointer, a.size, a.flags, WAITS),
    .needs = kWithUsm, .prepare = WITH(kOneShared(a, t); a.flags = CL_MIGRATE_MEM_OBJECT_HOST),
    .shared = {COMMAND},
    .own = {
        {"unknown_flag", "the flags have an unknown bit", {CL_INVALID_VALUE}, WITH(a.flags |= kUnknownBit)}});

// The extension defines no advice, so a device need take none.
void ready_to_advise(Arguments& a, Objects& t) {
  kOneShared(a, t);
  t.require(api_of(t).advise(a.queue, a.src.pointer, a.size, 0, WAITS) != CL_INVALID_VALUE,
            "the device takes no advice of 0");
}

ENTRY_POINT_BY(clEnqueueMemAdviseINTEL, api_of(t).advise(a.queue, a.src.pointer, a.size, 0, WAITS),
               .needs = kWithUsm, .prepare = ready_to_advise, .shared = {COMMAND});

// The kernel's arguments are a pointer to global memory, a number, and a pointer to local memory.
constexpr Action kThreeKinds = WITH(a.kernel = t.hold(t.kernel("usm.cl", "three_kinds"))());
constexpr Conditions kPastLast{{"index_past_last",
                                "the kernel has no argument with that index",
                                {CL_INVALID_ARG_INDEX},
                                WITH(a.choice = 3)}};

// For a parameter that takes no such pointer, the extension names no error of its own.
ENTRY_POINT_BY(clSetKernelArgMemPointerINTEL, api_of(t).set_argument(a.kernel, a.choice, a.src.pointer),
               .needs = kWithUsm, .prepare = WITH(kThreeKinds(a, t); two_on_device(a, t)),
               .shared = {kKernel, kPastLast},
               .own = {{"number",
                        "the parameter is not a pointer to global or constant memory",
                        {CL_INVALID_ARG_VALUE, CL_INVALID_ARG_INDEX},
                        WITH(a.choice = 1)},
                       {"local_pointer",
                        "the parameter is not a pointer to global or constant memory",
                        {CL_INVALID_ARG_VALUE, CL_INVALID_ARG_INDEX},
                        WITH(a.choice = 2)}});

// cl_ext_buffer_device_address.
constexpr Action kAddressed = WITH(a.src.memory = t.hold(api_of(t).addressed_buffer(kBufferSize))());

ENTRY_POINT_BY(clSetKernelArgDevicePointerEXT, api_of(t).set_address(a.kernel, a.choice, a.flags),
               .needs = kWithAddresses,
               .prepare = WITH(kThreeKinds(a, t); kAddressed(a, t);
                               a.flags = api_of(t).address_of(cl::Buffer(a.src.memory, true))),
               .shared = {kKernel, kPastLast},
               .own = {{"number",
                        "the parameter is not a pointer to global or constant memory",
                        {CL_INVALID_ARG_INDEX},
                        WITH(a.choice = 1)},
                       {"local_pointer",
                        "the parameter is not a pointer to global or constant memory",
                        {CL_INVALID_ARG_INDEX},
                        WITH(a.choice = 2)}});

void property_set_to_false(Arguments& a, Objects& t) {
  a.properties = {usm::kPrivateAddress, CL_FALSE};
  a.src.memory = t.own(
      t.OCLTST_CREATE(clCreateBufferWithProperties, a.context, a.properties.data(), 0, kBufferSize, nullptr));
}

ENTRY_POINT(clGetMemObjectInfo, (a.src.memory, QUERY), .needs = kWithAddresses,
            .prepare = WITH(kAddressed(a, t); a.choice = usm::kAddressOfBuffer), .shared = {kQuery},
            .own = {{"address_of_plain_buffer",
                     "the device address is asked of a buffer that has none",
                     {CL_INVALID_OPERATION},
                     WITH(a.src.memory = t.buffer())},
                    {"address_with_property_false",
                     "the device address is asked of a buffer that has none",
                     {CL_INVALID_OPERATION},
                     property_set_to_false}});

}  // namespace
}  // namespace ocltst::errors
