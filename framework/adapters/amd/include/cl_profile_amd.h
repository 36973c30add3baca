// The types of AMD's extension for performance counters and clock modes. OCLWrapper has its functions.
#pragma once

#include <CL/cl_platform.h>

using cl_perfcounter_amd = struct _cl_perfcounter_amd*;
using cl_perfcounter_property = cl_ulong;
using cl_perfcounter_info = cl_uint;

enum PerfcounterInfo {
  CL_PERFCOUNTER_NONE,
  CL_PERFCOUNTER_REFERENCE_COUNT,
  CL_PERFCOUNTER_DATA,
  CL_PERFCOUNTER_GPU_BLOCK_INDEX,
  CL_PERFCOUNTER_GPU_COUNTER_INDEX,
  CL_PERFCOUNTER_GPU_EVENT_INDEX,
};

enum cl_DeviceClockMode_AMD {
  CL_DEVICE_CLOCK_MODE_DEFAULT_AMD,
  CL_DEVICE_CLOCK_MODE_QUERY_AMD,
  CL_DEVICE_CLOCK_MODE_PROFILING_AMD,
  CL_DEVICE_CLOCK_MODE_MINIMUMMEMORY_AMD,
  CL_DEVICE_CLOCK_MODE_MINIMUMENGINE_AMD,
  CL_DEVICE_CLOCK_MODE_PEAK_AMD,
  CL_DEVICE_CLOCK_MODE_QUERYPROFILING_AMD,
  CL_DEVICE_CLOCK_MODE_QUERYPEAK_AMD,
};

struct cl_set_device_clock_mode_input_amd {
  cl_DeviceClockMode_AMD clock_mode;
};

struct cl_set_device_clock_mode_output_amd {
  cl_float memory_clock_ratio_to_peak;
  cl_float engine_clock_ratio_to_peak;
};
