// `_wrapper->clFinish(queue)` is `clFinish(queue)`: the dispatch library sees both.
#pragma once

#include <CL/cl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>
// In angle brackets, so that AMD's own is used if it comes first in the include path.
#include <cl_profile_amd.h>

// AMD's copy of cl_ext.h has these, and the one from Khronos does not.
#ifndef CL_MEM_BUS_ADDRESSABLE_AMD
#define CL_MEM_BUS_ADDRESSABLE_AMD (1 << 30)
#define CL_MEM_EXTERNAL_PHYSICAL_AMD (1 << 31)
struct cl_bus_address_amd {
  cl_ulong surface_bus_address;
  cl_ulong marker_bus_address;
};
#endif
#ifndef CL_DEVICE_NUM_P2P_DEVICES_AMD
#define CL_DEVICE_NUM_P2P_DEVICES_AMD 0x4088
#define CL_DEVICE_P2P_DEVICES_AMD 0x4089
using clEnqueueCopyBufferP2PAMD_fn = decltype(&clEnqueueCopyBuffer);
#endif
#ifndef CL_QUEUE_THREAD_HANDLE_AMD
#define CL_QUEUE_THREAD_HANDLE_AMD 0x403E
#endif

// clang-format off
#define OCLTST_AMD_PLAIN_FUNCTIONS(X) \
  X(clBuildProgram) X(clCompileProgram) X(clCreateBuffer) X(clCreateCommandQueue) \
  X(clCreateCommandQueueWithProperties) X(clCreateContext) X(clCreateContextFromType) \
  X(clCreateFromGLBuffer) X(clCreateFromGLRenderbuffer) X(clCreateFromGLTexture) \
  X(clCreateFromGLTexture2D) X(clCreateImage) X(clCreateImage2D) X(clCreateImage3D) X(clCreateKernel) \
  X(clCreateKernelsInProgram) X(clCreatePipe) X(clCreateProgramWithBinary) X(clCreateProgramWithSource) \
  X(clCreateSampler) X(clCreateSubBuffer) X(clEnqueueAcquireGLObjects) X(clEnqueueBarrier) \
  X(clEnqueueCopyBuffer) X(clEnqueueCopyBufferRect) X(clEnqueueCopyBufferToImage) X(clEnqueueCopyImage) \
  X(clEnqueueCopyImageToBuffer) X(clEnqueueFillImage) X(clEnqueueMapBuffer) X(clEnqueueMapImage) \
  X(clEnqueueMarker) X(clEnqueueMarkerWithWaitList) X(clEnqueueMigrateMemObjects) \
  X(clEnqueueNDRangeKernel) X(clEnqueueNativeKernel) X(clEnqueueReadBuffer) X(clEnqueueReadBufferRect) \
  X(clEnqueueReadImage) X(clEnqueueReleaseGLObjects) X(clEnqueueSVMMap) X(clEnqueueSVMMemFill) \
  X(clEnqueueSVMUnmap) X(clEnqueueTask) X(clEnqueueUnmapMemObject) X(clEnqueueWaitForEvents) \
  X(clEnqueueWriteBuffer) X(clEnqueueWriteBufferRect) X(clEnqueueWriteImage) X(clFinish) X(clFlush) \
  X(clGetCommandQueueInfo) X(clGetContextInfo) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetEventInfo) \
  X(clGetEventProfilingInfo) X(clGetExtensionFunctionAddress) X(clGetGLObjectInfo) X(clGetGLTextureInfo) \
  X(clGetImageInfo) X(clGetKernelInfo) X(clGetKernelWorkGroupInfo) X(clGetMemObjectInfo) X(clGetPipeInfo) \
  X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetProgramBuildInfo) X(clGetProgramInfo) \
  X(clGetSamplerInfo) X(clGetSupportedImageFormats) X(clLinkProgram) X(clReleaseCommandQueue) \
  X(clReleaseContext) X(clReleaseEvent) X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) \
  X(clReleaseSampler) X(clRetainCommandQueue) X(clRetainContext) X(clRetainEvent) X(clRetainKernel) \
  X(clRetainMemObject) X(clRetainProgram) X(clRetainSampler) X(clSVMAlloc) X(clSVMFree) \
  X(clSetEventCallback) X(clSetKernelArg) X(clSetKernelArgSVMPointer) X(clUnloadCompiler) \
  X(clWaitForEvents)
// clang-format on

// An extension's function that gives a status: CL_INVALID_OPERATION if the driver lacks it.
template <class... Parameters>
struct OCLExtension {
  cl_int operator()(Parameters... arguments) const {
    const auto function = reinterpret_cast<cl_int (*)(Parameters...)>(clGetExtensionFunctionAddress(name));
    return function != nullptr ? function(arguments...) : CL_INVALID_OPERATION;
  }

  const char* name;
};

class OCLWrapper {
  // Most commands end with a wait list and an event.
  template <class... Parameters>
  using Command = OCLExtension<cl_command_queue, Parameters..., cl_uint, const cl_event*, cl_event*>;

 public:
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define OCLTST_AMD_MEMBER(function) static constexpr auto function = &::function;
  OCLTST_AMD_PLAIN_FUNCTIONS(OCLTST_AMD_MEMBER)
#undef OCLTST_AMD_MEMBER

#define OCLTST_AMD_MEMBER(function, ...) const __VA_ARGS__ function{#function};
  OCLTST_AMD_MEMBER(clGetGLContextInfoKHR,
                    OCLExtension<const cl_context_properties*, cl_gl_context_info, size_t, void*, size_t*>)
  OCLTST_AMD_MEMBER(clUnloadPlatformAMD, OCLExtension<cl_platform_id>)
  OCLTST_AMD_MEMBER(clEnqueueWaitSignalAMD, Command<cl_mem, cl_uint>)
  OCLTST_AMD_MEMBER(clEnqueueWriteSignalAMD, Command<cl_mem, cl_uint, cl_ulong>)
  OCLTST_AMD_MEMBER(clEnqueueMakeBuffersResidentAMD, Command<cl_uint, cl_mem*, cl_bool, cl_bus_address_amd*>)
  OCLTST_AMD_MEMBER(clEnqueueBeginPerfCounterAMD, Command<cl_uint, cl_perfcounter_amd*>)
  OCLTST_AMD_MEMBER(clEnqueueEndPerfCounterAMD, Command<cl_uint, cl_perfcounter_amd*>)
  OCLTST_AMD_MEMBER(clGetPerfCounterInfoAMD,
                    OCLExtension<cl_perfcounter_amd, cl_perfcounter_info, size_t, void*, size_t*>)
  OCLTST_AMD_MEMBER(clRetainPerfCounterAMD, OCLExtension<cl_perfcounter_amd>)
  OCLTST_AMD_MEMBER(clReleasePerfCounterAMD, OCLExtension<cl_perfcounter_amd>)
  OCLTST_AMD_MEMBER(
      clSetDeviceClockModeAMD,
      OCLExtension<cl_device_id, cl_set_device_clock_mode_input_amd, cl_set_device_clock_mode_output_amd*>)
#undef OCLTST_AMD_MEMBER

  static cl_perfcounter_amd clCreatePerfCounterAMD(cl_device_id device, cl_perfcounter_property* properties,
                                                   cl_int* error);
};
