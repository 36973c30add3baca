// The functions of cl_intel_unified_shared_memory and cl_ext_buffer_device_address, and the kinds of memory.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include <ocltst/hostapi/extensions.hpp>
#include <ocltst/sdk/test.hpp>

namespace ocltst::usm {

inline constexpr const char* kUsm = "cl_intel_unified_shared_memory";
inline constexpr const char* kDeviceAddresses = "cl_ext_buffer_device_address";

// Of cl_ext_buffer_device_address, which older headers lack.
using DeviceAddress = cl_ulong;
inline constexpr cl_mem_properties kPrivateAddress = 0x5000;
inline constexpr cl_mem_info kAddressOfBuffer = 0x5001;
inline constexpr cl_kernel_exec_info kDevicePointers = 0x5002;

struct Kind {
  bool is_allocated() const { return type != CL_MEM_TYPE_UNKNOWN_INTEL; }

  const char* label;
  cl_unified_shared_memory_type_intel type;
  cl_device_info capabilities;  // 0 for memory that only copies take.
  bool has_device = false;
  cl_kernel_exec_info indirect_flag = 0;
};
inline constexpr Kind kHost{"host", CL_MEM_TYPE_HOST_INTEL, CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL, false,
                            CL_KERNEL_EXEC_INFO_INDIRECT_HOST_ACCESS_INTEL};
inline constexpr Kind kOnDevice{"device", CL_MEM_TYPE_DEVICE_INTEL, CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL,
                                true, CL_KERNEL_EXEC_INFO_INDIRECT_DEVICE_ACCESS_INTEL};
inline constexpr Kind kShared{"shared", CL_MEM_TYPE_SHARED_INTEL,
                              CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, true,
                              CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL};
inline constexpr Kind kCrossDevice{"cross_device", CL_MEM_TYPE_SHARED_INTEL,
                                   CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL, false,
                                   CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL};
inline constexpr Kind kSystem{"system", CL_MEM_TYPE_UNKNOWN_INTEL,
                              CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL, false,
                              CL_KERNEL_EXEC_INFO_INDIRECT_SHARED_ACCESS_INTEL};
inline constexpr Kind kPlain{"plain", CL_MEM_TYPE_UNKNOWN_INTEL, 0};

inline constexpr Kind kAllocatedKinds[] = {kHost, kOnDevice, kShared, kCrossDevice};
inline constexpr Kind kAccessibleKinds[] = {kHost, kOnDevice, kShared, kCrossDevice, kSystem};

// Names and values with their closing 0. An empty list is passed as NULL.
using Properties = std::vector<cl_mem_properties_intel>;

class Api {
  using Owner = std::unique_ptr<void, std::function<void(void*)>>;

  Test& test_;
  std::map<void*, Owner*> owners_;

 public:
  explicit Api(Test& test) : test_(test) {}

  bool has_version(int minor);
  cl_bitfield capabilities(const Kind& kind);
  void require(const Kind& kind, cl_bitfield capability = CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL);
  // The size of the device's largest type, which limits alignments and patterns.
  size_t largest_type();

  // Skips if the device lacks the kind. The memory is freed once the queues are idle.
  uint8_t* allocate(const Kind& kind, size_t size, cl_uint alignment = 0, const Properties& properties = {},
                    Where where = Where::current());
  void* own(void* allocation);
  // For a test that frees it.
  void* disown(void* allocation);

  // A buffer with a device address.
  cl::Buffer addressed_buffer(size_t size, cl_mem_flags flags = 0, void* host = nullptr);
  DeviceAddress address_of(const cl::Buffer& buffer);

  hostapi::Function<decltype(clHostMemAllocINTEL)> host_alloc{test_, kUsm, "clHostMemAllocINTEL"};
  hostapi::Function<decltype(clDeviceMemAllocINTEL)> device_alloc{test_, kUsm, "clDeviceMemAllocINTEL"};
  hostapi::Function<decltype(clSharedMemAllocINTEL)> shared_alloc{test_, kUsm, "clSharedMemAllocINTEL"};
  hostapi::Function<decltype(clMemFreeINTEL)> free{test_, kUsm, "clMemFreeINTEL"};
  hostapi::Function<decltype(clMemBlockingFreeINTEL)> blocking_free{test_, kUsm, "clMemBlockingFreeINTEL"};
  hostapi::Function<decltype(clGetMemAllocInfoINTEL)> info{test_, kUsm, "clGetMemAllocInfoINTEL"};
  hostapi::Function<decltype(clSetKernelArgMemPointerINTEL)> set_argument{test_, kUsm,
                                                                          "clSetKernelArgMemPointerINTEL"};
  hostapi::Function<decltype(clEnqueueMemFillINTEL)> fill{test_, kUsm, "clEnqueueMemFillINTEL"};
  hostapi::Function<decltype(clEnqueueMemcpyINTEL)> copy{test_, kUsm, "clEnqueueMemcpyINTEL"};
  hostapi::Function<decltype(clEnqueueMigrateMemINTEL)> migrate{test_, kUsm, "clEnqueueMigrateMemINTEL"};
  hostapi::Function<decltype(clEnqueueMemAdviseINTEL)> advise{test_, kUsm, "clEnqueueMemAdviseINTEL"};
  hostapi::Function<cl_int(cl_kernel, cl_uint, DeviceAddress)> set_address{test_, kDeviceAddresses,
                                                                           "clSetKernelArgDevicePointerEXT"};
};

}  // namespace ocltst::usm
