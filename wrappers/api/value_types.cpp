#include "value_types.hpp"

#include <CL/cl_icd.h>

#include <algorithm>
#include <map>

#include "names.hpp"

namespace ocltst::api {
namespace {

// By name, since the system's headers may lack these.
std::optional<ValueType> extension_value_type(int64_t key) {
  static const auto* const types = [] {
    auto* by_key = new std::map<int64_t, ValueType>;  // Programs call CL while they exit.
    const auto add = [&](std::string_view group, std::string_view name, ValueType type) {
      by_key->emplace(constant_value(group, name).value(), type);
    };
    const ValueType devices{Type::device, "", true};
    const ValueType allocations{Type::svm, "", true};
    const ValueType sizes{Type::size, "", true};
    add("mem_properties", "MEM_DEVICE_HANDLE_LIST_KHR", devices);
    add("mem_properties", "MEM_DEVICE_PRIVATE_ADDRESS_EXT", {Type::boolean});
    add("mem_info", "MEM_DEVICE_ADDRESS_EXT", {Type::device_address, "", true});
    add("kernel_exec_info", "KERNEL_EXEC_INFO_DEVICE_PTRS_EXT", {Type::device_address, "", true});
    add("kernel_exec_info", "KERNEL_EXEC_INFO_USM_PTRS_INTEL", allocations);
    add("kernel_exec_info", "KERNEL_EXEC_INFO_SVM_PTRS_ARM", allocations);
    for (const char* name : {"INDIRECT_HOST_ACCESS_INTEL", "INDIRECT_DEVICE_ACCESS_INTEL",
                             "INDIRECT_SHARED_ACCESS_INTEL", "SVM_INDIRECT_ACCESS_KHR"})
      add("kernel_exec_info", std::string("KERNEL_EXEC_INFO_") + name, {Type::boolean});
    add("mem_properties_intel", "MEM_ALLOC_FLAGS_INTEL", {Type::flags, "mem_alloc_flags_intel"});
    add("mem_alloc_info_intel", "MEM_ALLOC_TYPE_INTEL",
        {Type::enumeration, "unified_shared_memory_type_intel"});
    add("mem_alloc_info_intel", "MEM_ALLOC_BASE_PTR_INTEL", {Type::svm});
    add("mem_alloc_info_intel", "MEM_ALLOC_DEVICE_INTEL", {Type::device});
    add("svm_alloc_properties_khr", "SVM_ALLOC_ASSOCIATED_DEVICE_HANDLE_KHR", {Type::device});
    add("svm_alloc_properties_khr", "SVM_ALLOC_ACCESS_FLAGS_KHR",
        {Type::flags, "svm_alloc_access_flags_khr"});
    add("svm_pointer_info_khr", "SVM_INFO_CAPABILITIES_KHR", {Type::flags, "svm_capabilities_khr"});
    add("device_info", "DEVICE_SVM_TYPE_CAPABILITIES_KHR", {Type::flags, "svm_capabilities_khr", true});
    for (const char* name : {"HOST_MEM", "DEVICE_MEM", "SINGLE_DEVICE_SHARED_MEM", "CROSS_DEVICE_SHARED_MEM",
                             "SHARED_SYSTEM_MEM"}) {
      add("device_info", std::string("DEVICE_") + name + "_CAPABILITIES_INTEL",
          {Type::flags, "unified_shared_memory_capabilities_intel"});
    }
    add("device_info", "DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR",
        {Type::flags, "device_command_buffer_capabilities_khr"});
    add("device_info", "DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR",
        {Type::flags, "mutable_dispatch_fields_khr"});
    add("command_buffer_properties_khr", "COMMAND_BUFFER_FLAGS_KHR",
        {Type::flags, "command_buffer_flags_khr"});
    add("command_properties_khr", "MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR",
        {Type::flags, "mutable_dispatch_fields_khr"});
    add("command_buffer_info_khr", "COMMAND_BUFFER_QUEUES_KHR", {Type::queue, "", true});
    add("command_buffer_info_khr", "COMMAND_BUFFER_CONTEXT_KHR", {Type::context});
    add("command_buffer_info_khr", "COMMAND_BUFFER_STATE_KHR",
        {Type::enumeration, "command_buffer_state_khr"});
    add("command_buffer_info_khr", "COMMAND_BUFFER_PROPERTIES_ARRAY_KHR",
        {Type::properties, "command_buffer_properties_khr"});
    add("mutable_command_info_khr", "MUTABLE_COMMAND_COMMAND_QUEUE_KHR", {Type::queue});
    add("mutable_command_info_khr", "MUTABLE_COMMAND_COMMAND_BUFFER_KHR", {Type::handle, "command_buffer"});
    add("mutable_command_info_khr", "MUTABLE_COMMAND_COMMAND_TYPE_KHR", {Type::enumeration, "command_type"});
    add("mutable_command_info_khr", "MUTABLE_DISPATCH_KERNEL_KHR", {Type::kernel});
    for (const char* name : {"GLOBAL_WORK_OFFSET_KHR", "GLOBAL_WORK_SIZE_KHR", "LOCAL_WORK_SIZE_KHR"})
      add("mutable_command_info_khr", std::string("MUTABLE_DISPATCH_") + name, sizes);
    add("semaphore_info_khr", "SEMAPHORE_CONTEXT_KHR", {Type::context});
    add("semaphore_info_khr", "SEMAPHORE_TYPE_KHR", {Type::enumeration, "semaphore_type_khr"});
    add("semaphore_info_khr", "SEMAPHORE_PROPERTIES_KHR", {Type::properties, "semaphore_properties_khr"});
    add("semaphore_info_khr", "SEMAPHORE_DEVICE_HANDLE_LIST_KHR", devices);
    add("semaphore_info_khr", "SEMAPHORE_EXPORT_HANDLE_TYPES_KHR",
        {Type::enumeration, "external_semaphore_handle_type_khr", true});
    add("context_properties", "CONTEXT_VA_API_DISPLAY_INTEL", {Type::pointer});
    return by_key;
  }();
  const auto found = types->find(key);
  return found == types->end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::optional<ValueType> value_type(int64_t key) {
  const auto one = [](Type type, std::string_view group = "") { return ValueType{type, group}; };
  const auto many = [](Type type, std::string_view group = "") { return ValueType{type, group, true}; };
  // clang-format off
  switch (key) {
    case CL_PLATFORM_PROFILE: case CL_PLATFORM_VERSION: case CL_PLATFORM_NAME: case CL_PLATFORM_VENDOR:
    case CL_PLATFORM_EXTENSIONS: case CL_PLATFORM_ICD_SUFFIX_KHR: case CL_DEVICE_NAME: case CL_DEVICE_VENDOR:
    case CL_DRIVER_VERSION: case CL_DEVICE_PROFILE: case CL_DEVICE_VERSION: case CL_DEVICE_EXTENSIONS:
    case CL_DEVICE_OPENCL_C_VERSION: case CL_DEVICE_BUILT_IN_KERNELS: case CL_DEVICE_IL_VERSION:
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: case CL_PROGRAM_SOURCE: case CL_PROGRAM_KERNEL_NAMES:
    case CL_PROGRAM_BUILD_OPTIONS: case CL_PROGRAM_BUILD_LOG: case CL_KERNEL_FUNCTION_NAME:
    case CL_KERNEL_ATTRIBUTES: case CL_KERNEL_ARG_TYPE_NAME: case CL_KERNEL_ARG_NAME:
      return one(Type::string);
    case CL_DEVICE_IMAGE_SUPPORT: case CL_DEVICE_ERROR_CORRECTION_SUPPORT: case CL_DEVICE_ENDIAN_LITTLE:
    case CL_DEVICE_AVAILABLE: case CL_DEVICE_COMPILER_AVAILABLE: case CL_DEVICE_HOST_UNIFIED_MEMORY:
    case CL_DEVICE_LINKER_AVAILABLE: case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: case CL_DEVICE_PIPE_SUPPORT:
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT:
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT: case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT:
    case CL_DEVICE_LUID_VALID_KHR: case CL_CONTEXT_INTEROP_USER_SYNC: case CL_CONTEXT_TERMINATE_KHR:
    case CL_MEM_USES_SVM_POINTER: case CL_SAMPLER_NORMALIZED_COORDS:
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT: case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
    case CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM:
      return one(Type::boolean);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: case CL_PROGRAM_BINARY_SIZES: case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
    case CL_KERNEL_GLOBAL_WORK_SIZE: case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
      return many(Type::size);
    case CL_PLATFORM_NUMERIC_VERSION: case CL_DEVICE_NUMERIC_VERSION:
    case CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT:
      return one(Type::uint32, "version");
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION: case CL_DEVICE_EXTENSIONS_WITH_VERSION:
    case CL_DEVICE_ILS_WITH_VERSION: case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION:
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS: case CL_DEVICE_OPENCL_C_FEATURES:
      return many(Type::bytes, "name_version");
    case CL_PROFILING_COMMAND_QUEUED: case CL_PROFILING_COMMAND_SUBMIT: case CL_PROFILING_COMMAND_START:
    case CL_PROFILING_COMMAND_END: case CL_PROFILING_COMMAND_COMPLETE:
      return one(Type::uint64, "time");
    case CL_DEVICE_UUID_KHR: case CL_DRIVER_UUID_KHR: case CL_DEVICE_LUID_KHR: case CL_PROGRAM_IL:
    case CL_SAMPLER_LOD_MIN: case CL_SAMPLER_LOD_MAX:
      return one(Type::bytes);
    case CL_DEVICE_PCI_BUS_INFO_KHR: return many(Type::uint32);
    case CL_GL_MIPMAP_LEVEL: return one(Type::int32);
    case CL_IMAGE_FORMAT: return one(Type::image_format);

    case CL_MEM_HOST_PTR: case CL_GL_CONTEXT_KHR: case CL_EGL_DISPLAY_KHR: case CL_GLX_DISPLAY_KHR:
    case CL_WGL_HDC_KHR: case CL_CGL_SHAREGROUP_KHR:
      return one(Type::pointer);
    case CL_PROGRAM_BINARIES: return many(Type::pointer);
    case CL_KERNEL_EXEC_INFO_SVM_PTRS: return many(Type::svm);

    case CL_DEVICE_PLATFORM: case CL_CONTEXT_PLATFORM: return one(Type::platform);
    case CL_DEVICE_PARENT_DEVICE: case CL_DEVICE_PARENT_DEVICE_EXT: case CL_QUEUE_DEVICE:
    case CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR:
      return one(Type::device);
    case CL_CONTEXT_DEVICES: case CL_PROGRAM_DEVICES: case CL_DEVICES_FOR_GL_CONTEXT_KHR:
      return many(Type::device);
    case CL_QUEUE_CONTEXT: case CL_MEM_CONTEXT: case CL_SAMPLER_CONTEXT: case CL_PROGRAM_CONTEXT:
    case CL_KERNEL_CONTEXT: case CL_EVENT_CONTEXT:
      return one(Type::context);
    case CL_QUEUE_DEVICE_DEFAULT: case CL_EVENT_COMMAND_QUEUE: return one(Type::queue);
    case CL_MEM_ASSOCIATED_MEMOBJECT: case CL_IMAGE_BUFFER: return one(Type::mem);
    case CL_KERNEL_PROGRAM: return one(Type::program);

    case CL_DEVICE_TYPE: return one(Type::flags, "device_type");
    case CL_DEVICE_SINGLE_FP_CONFIG: case CL_DEVICE_DOUBLE_FP_CONFIG: case CL_DEVICE_HALF_FP_CONFIG:
      return one(Type::flags, "device_fp_config");
    case CL_DEVICE_EXECUTION_CAPABILITIES: return one(Type::flags, "device_exec_capabilities");
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES:
    case CL_QUEUE_PROPERTIES:
      return one(Type::flags, "queue_flags");
    case CL_DEVICE_PARTITION_AFFINITY_DOMAIN: case CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN:
      return one(Type::flags, "device_affinity_domain");
    case CL_DEVICE_SVM_CAPABILITIES: return one(Type::flags, "device_svm_capabilities");
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
      return one(Type::flags, "device_atomic_capabilities");
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: return one(Type::flags, "device_device_enqueue_capabilities");
    case CL_MEM_FLAGS: return one(Type::flags, "mem_flags");
    case CL_KERNEL_ARG_TYPE_QUALIFIER: return one(Type::flags, "kernel_arg_type_qualifier");
    case CL_DEVICE_PARTITION_PROPERTIES: return many(Type::flags, "device_partition_property");
    case CL_DEVICE_PARTITION_TYPES_EXT: return many(Type::flags, "device_partition_property_ext");
    case CL_DEVICE_AFFINITY_DOMAINS_EXT: return many(Type::uint64);

    case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: return one(Type::enumeration, "device_mem_cache_type");
    case CL_DEVICE_LOCAL_MEM_TYPE: return one(Type::enumeration, "device_local_mem_type");
    case CL_QUEUE_PRIORITY_KHR: return one(Type::enumeration, "queue_priority_khr");
    case CL_QUEUE_THROTTLE_KHR: return one(Type::enumeration, "queue_throttle_khr");
    case CL_MEM_TYPE: return one(Type::enumeration, "mem_object_type");
    case CL_SAMPLER_ADDRESSING_MODE: return one(Type::enumeration, "addressing_mode");
    case CL_SAMPLER_FILTER_MODE: case CL_SAMPLER_MIP_FILTER_MODE: return one(Type::enumeration, "filter_mode");
    case CL_PROGRAM_BUILD_STATUS: return one(Type::enumeration, "build_status");
    case CL_PROGRAM_BINARY_TYPE: return one(Type::enumeration, "program_binary_type");
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER: return one(Type::enumeration, "kernel_arg_address_qualifier");
    case CL_KERNEL_ARG_ACCESS_QUALIFIER: return one(Type::enumeration, "kernel_arg_access_qualifier");
    case CL_EVENT_COMMAND_TYPE: return one(Type::enumeration, "command_type");
    case CL_EVENT_COMMAND_EXECUTION_STATUS: return one(Type::enumeration, "execution_status");
    case CL_GL_TEXTURE_TARGET: return one(Type::enumeration, "gl_target");

    case CL_CONTEXT_PROPERTIES: return one(Type::properties, "context_properties");
    case CL_QUEUE_PROPERTIES_ARRAY: return one(Type::properties, "queue_properties");
    case CL_MEM_PROPERTIES: return one(Type::properties, "mem_properties");
    case CL_PIPE_PROPERTIES: return one(Type::properties, "pipe_properties");
    case CL_SAMPLER_PROPERTIES: return one(Type::properties, "sampler_properties");
    case CL_DEVICE_PARTITION_TYPE: return one(Type::properties, "device_partition_property");
    case CL_DEVICE_PARTITION_STYLE_EXT: return one(Type::properties, "device_partition_property_ext");
    default: return extension_value_type(key);
  }
  // clang-format on
}

std::optional<uint64_t> end_of_values(int64_t key) {
  switch (key) {
    case CL_DEVICE_PARTITION_BY_COUNTS:
    case CL_DEVICE_PARTITION_BY_COUNTS_EXT:
      return 0;
    case CL_DEVICE_PARTITION_BY_NAMES_EXT:
      return CL_PARTITION_BY_NAMES_LIST_END_EXT;
    default:
      const auto type = extension_value_type(key);
      return type && type->is_array ? std::optional<uint64_t>(0) : std::nullopt;
  }
}

bool is_foreign_handle(int64_t key) {
  return std::ranges::count(constants("external_memory_handle_type_khr"), key, &Constant::value) > 0 ||
         std::ranges::count(constants("external_semaphore_handle_type_khr"), key, &Constant::value) > 0;
}

}  // namespace ocltst::api
