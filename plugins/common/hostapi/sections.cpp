#include "sections.hpp"

#include <fmt/core.h>

#include <ocltst/base/text.hpp>

namespace ocltst::hostapi {
namespace {

struct Section {
  const char* name;
  const char* functions;
};

constexpr Section kApiSections[] = {
    {"4.1", "clGetPlatformIDs clGetPlatformInfo"},
    {"4.2", "clGetDeviceAndHostTimer clGetDeviceIDs clGetDeviceInfo clGetHostTimer"},
    {"4.3", "clCreateSubDevices clReleaseDevice clRetainDevice"},
    {"4.4",
     "clCreateContext clCreateContextFromType clGetContextInfo clReleaseContext clRetainContext "
     "clSetContextDestructorCallback"},
    {"5.1",
     "clCreateCommandQueue clCreateCommandQueueWithProperties clGetCommandQueueInfo clReleaseCommandQueue "
     "clRetainCommandQueue clSetDefaultDeviceCommandQueue"},
    {"5.2.1", "clCreateBuffer clCreateBufferWithProperties clCreateSubBuffer"},
    {"5.2.2",
     "clEnqueueCopyBuffer clEnqueueCopyBufferRect clEnqueueReadBuffer clEnqueueReadBufferRect "
     "clEnqueueWriteBuffer clEnqueueWriteBufferRect"},
    {"5.2.3", "clEnqueueFillBuffer"},
    {"5.2.4", "clEnqueueMapBuffer"},
    {"5.2.6", "clCreateFromGLBuffer"},
    {"5.3.1", "clCreateImage clCreateImage2D clCreateImage3D clCreateImageWithProperties"},
    {"5.3.2", "clGetSupportedImageFormats"},
    {"5.3.4", "clEnqueueCopyImage clEnqueueReadImage clEnqueueWriteImage"},
    {"5.3.5", "clEnqueueFillImage"},
    {"5.3.6", "clEnqueueCopyBufferToImage clEnqueueCopyImageToBuffer"},
    {"5.3.7", "clEnqueueMapImage"},
    {"5.3.9", "clGetImageInfo"},
    {"5.3.13", "clCreateFromGLRenderbuffer clCreateFromGLTexture"},
    {"5.4.1", "clCreatePipe"},
    {"5.4.2", "clGetPipeInfo"},
    {"5.5.1", "clReleaseMemObject clRetainMemObject clSetMemObjectDestructorCallback"},
    {"5.5.3", "clEnqueueUnmapMemObject"},
    {"5.5.5", "clEnqueueMigrateMemObjects"},
    {"5.5.6", "clGetMemObjectInfo"},
    {"5.5.9", "clGetGLObjectInfo clGetGLTextureInfo"},
    {"5.5.13", "clEnqueueAcquireGLObjects clEnqueueReleaseGLObjects"},
    {"5.6.1",
     "clEnqueueSVMFree clEnqueueSVMMap clEnqueueSVMMemFill clEnqueueSVMMemcpy clEnqueueSVMMigrateMem "
     "clEnqueueSVMUnmap"},
    {"5.7.1", "clCreateSampler clCreateSamplerWithProperties clReleaseSampler clRetainSampler"},
    {"5.7.2", "clGetSamplerInfo"},
    {"5.8.1",
     "clCreateProgramWithBinary clCreateProgramWithBuiltInKernels clCreateProgramWithIL "
     "clCreateProgramWithSource"},
    {"5.8.2", "clReleaseProgram clRetainProgram"},
    {"5.8.3", "clSetProgramSpecializationConstant"},
    {"5.8.4", "clBuildProgram"},
    {"5.8.5", "clCompileProgram clLinkProgram"},
    {"5.8.9", "clGetProgramBuildInfo clGetProgramInfo"},
    {"5.9.1", "clCreateKernel clCreateKernelsInProgram clReleaseKernel clRetainKernel"},
    {"5.9.2", "clSetKernelArg clSetKernelArgDevicePointerEXT clSetKernelArgSVMPointer clSetKernelExecInfo"},
    {"5.9.3", "clCloneKernel"},
    {"5.9.4",
     "clGetKernelArgInfo clGetKernelInfo clGetKernelSubGroupInfo clGetKernelSuggestedLocalWorkSize "
     "clGetKernelSuggestedLocalWorkSizeKHR clGetKernelWorkGroupInfo"},
    {"5.10", "clEnqueueNDRangeKernel clEnqueueNativeKernel clEnqueueTask"},
    {"5.11.1",
     "clCreateUserEvent clGetEventInfo clReleaseEvent clRetainEvent clSetEventCallback clSetUserEventStatus "
     "clWaitForEvents"},
    {"5.11.1.2", "clCreateEventFromGLsyncKHR"},
    {"5.12",
     "clEnqueueBarrier clEnqueueBarrierWithWaitList clEnqueueMarker clEnqueueMarkerWithWaitList "
     "clEnqueueWaitForEvents"},
    {"5.15", "clGetEventProfilingInfo"},
    {"5.16", "clFinish clFlush"},
    {"5.17.3", "clCreateCommandBufferKHR clReleaseCommandBufferKHR clRetainCommandBufferKHR"},
    {"5.17.4", "clEnqueueCommandBufferKHR clFinalizeCommandBufferKHR"},
    {"5.17.5",
     "clCommandBarrierWithWaitListKHR clCommandCopyBufferKHR clCommandCopyBufferRectKHR "
     "clCommandCopyBufferToImageKHR clCommandCopyImageKHR clCommandCopyImageToBufferKHR "
     "clCommandFillBufferKHR clCommandFillImageKHR clCommandNDRangeKernelKHR clCommandSVMMemFillKHR "
     "clCommandSVMMemcpyKHR"},
    {"5.17.6", "clRemapCommandBufferKHR"},
    {"5.17.7", "clUpdateMutableCommandsKHR"},
    {"5.17.8", "clGetCommandBufferInfoKHR clGetMutableCommandInfoKHR"},
    {"5.18", "clGetGLContextInfoKHR"},
};

constexpr Section kUsmSections[] = {
    {"Host Allocations", "clHostMemAllocINTEL"},
    {"Device Allocations", "clDeviceMemAllocINTEL"},
    {"Shared Allocations", "clSharedMemAllocINTEL"},
    {"Freeing Allocations", "clMemFreeINTEL clMemBlockingFreeINTEL"},
    {"Unified Shared Memory Queries", "clGetMemAllocInfoINTEL"},
    {"Using Unified Shared Memory with Kernels", "clSetKernelArgMemPointerINTEL"},
    {"Filling and Copying Unified Shared Memory", "clEnqueueMemFillINTEL clEnqueueMemcpyINTEL"},
    {"Unified Shared Memory Hints", "clEnqueueMigrateMemINTEL clEnqueueMemAdviseINTEL"},
};

}  // namespace

std::string rule_of_function(std::string_view function, std::string_view requirement) {
  for (const auto& [number, functions] : kApiSections) {
    if (base::has_word(functions, function))
      return fmt::format("OpenCL API, section {}: {} {}.", number, function, requirement);
  }
  for (const auto& [title, functions] : kUsmSections) {
    if (base::has_word(functions, function))
      return fmt::format(R"(cl_intel_unified_shared_memory, section "{}": {} {}.)", title, function,
                         requirement);
  }
  return "";
}

}  // namespace ocltst::hostapi
