// USM, unified SVM and device addresses, all as fine-grained SVM; and memory from a file descriptor.
#include <sys/mman.h>
#include <unistd.h>

#include <mutex>

#include "layer.hpp"

namespace modern {
namespace {

std::mutex addresses_mutex;
std::map<cl_mem, void*> addresses;

void* allocate(cl_context context, size_t size, cl_int* error) {
  return made(driver().clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, size, 0), error,
              CL_INVALID_BUFFER_SIZE);
}

cl_int free_allocation(cl_context context, void* address) {
  driver().clSVMFree(context, address);
  return CL_SUCCESS;
}

cl_int set_pointer(cl_kernel kernel, cl_uint index, const void* address) {
  return driver().clSetKernelArgSVMPointer(kernel, index, address);
}

cl_int pass_ownership(cl_command_queue queue, cl_uint /*count*/, const cl_mem* /*objects*/, cl_uint waits,
                      const cl_event* awaited, cl_event* event) {
  return driver().clEnqueueMarkerWithWaitList(queue, waits, awaited, event);
}

}  // namespace

cl_mem create_buffer(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags, size_t size,
                     void* host, cl_int* error) {
  const cl_mem_properties key = properties ? properties[0] : 0;
  void* memory = nullptr;
  if (key == constant("mem_properties", "EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR")) {
    const auto file = static_cast<int>(properties[1]);
    memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (memory == MAP_FAILED) return made<cl_mem>(nullptr, error, CL_INVALID_PROPERTY);
    close(file);
  } else if (key == constant("mem_properties", "MEM_DEVICE_PRIVATE_ADDRESS_EXT")) {
    memory = allocate(context, size, error);
    if (!memory) return nullptr;
    if (host) std::memcpy(memory, host, size);
  } else {
    return driver().clCreateBufferWithProperties(context, properties, flags, size, host, error);
  }
  cl_mem buffer = driver().clCreateBuffer(context, (flags & ~CL_MEM_COPY_HOST_PTR) | CL_MEM_USE_HOST_PTR,
                                          size, memory, error);
  const std::lock_guard lock(addresses_mutex);
  addresses[buffer] = memory;
  return buffer;
}

cl_int get_memory_info(cl_mem memory, cl_mem_info name, size_t room, void* value, size_t* size) {
  if (name != constant("mem_info", "MEM_DEVICE_ADDRESS_EXT"))
    return driver().clGetMemObjectInfo(memory, name, room, value, size);
  const std::lock_guard lock(addresses_mutex);
  return addresses.contains(memory) ? answer(&addresses[memory], sizeof(void*), room, value, size)
                                    : CL_INVALID_OPERATION;
}

// Every allocation is the host's memory, so a kernel can reach it untold.
cl_int set_kernel_info(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void* value) {
  const bool is_core =
      name == CL_KERNEL_EXEC_INFO_SVM_PTRS || name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM;
  return is_core ? driver().clSetKernelExecInfo(kernel, name, size, value) : CL_SUCCESS;
}

void add_memory(Functions& functions) {
  add(functions, "clHostMemAllocINTEL", [](cl_context context, void*, size_t size, cl_uint, cl_int* error) {
    return allocate(context, size, error);
  });
  for (const char* name : {"clDeviceMemAllocINTEL", "clSharedMemAllocINTEL"}) {
    add(functions, name, [](cl_context context, void*, void*, size_t size, cl_uint, cl_int* error) {
      return allocate(context, size, error);
    });
  }
  add(functions, "clSVMAllocWithPropertiesKHR",
      [](cl_context context, void*, cl_uint, size_t size, cl_int* error) {
        return allocate(context, size, error);
      });
  add(functions, "clGetSVMSuggestedTypeIndexKHR",
      [](void*, cl_bitfield required, cl_bitfield, void*, size_t, cl_uint* kind) {
        *kind = (required & constant("svm_capabilities_khr", "SVM_CAPABILITY_HOST_WRITE_KHR")) != 0 ? 1 : 0;
        return CL_SUCCESS;
      });
  add(functions, "clMemFreeINTEL", free_allocation);
  add(functions, "clMemBlockingFreeINTEL", free_allocation);
  add(functions, "clSVMFreeWithPropertiesKHR", [](cl_context context, void*, cl_bitfield, void* address) {
    return free_allocation(context, address);
  });
  add(functions, "clSetKernelArgMemPointerINTEL", set_pointer);
  add(functions, "clSetKernelArgDevicePointerEXT", set_pointer);
  add(functions, "clEnqueueMemcpyINTEL",
      [](cl_command_queue queue, cl_bool blocking, void* to, const void* from, size_t size, cl_uint count,
         const cl_event* awaited, cl_event* event) {
        return driver().clEnqueueSVMMemcpy(queue, blocking, to, from, size, count, awaited, event);
      });
  add(functions, "clEnqueueMemFillINTEL",
      [](cl_command_queue queue, void* to, const void* pattern, size_t pattern_size, size_t size,
         cl_uint count, const cl_event* awaited, cl_event* event) {
        return driver().clEnqueueSVMMemFill(queue, to, pattern, pattern_size, size, count, awaited, event);
      });
  add(functions, "clEnqueueAcquireExternalMemObjectsKHR", pass_ownership);
  add(functions, "clEnqueueReleaseExternalMemObjectsKHR", pass_ownership);
}

}  // namespace modern
