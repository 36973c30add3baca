// A layer that gives PoCL 3.1 the extensions that it lacks, as far as the tests use them. Load it through
// OPENCL_LAYERS, so that it also lies beneath a replay and a reproducer.
#pragma once

#include <cstring>
#include <map>
#include <string>

#include <ocltst/api/names.hpp>
#include <ocltst/api/wrapper.hpp>

namespace modern {

using Functions = std::map<std::string, void*, std::less<>>;

void add_command_buffers(Functions& functions);
void add_memory(Functions& functions);
void add_semaphores(Functions& functions);

cl_mem create_buffer(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags, size_t size,
                     void* host, cl_int* error);
cl_int get_memory_info(cl_mem memory, cl_mem_info name, size_t room, void* value, size_t* size);
cl_int set_kernel_info(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void* value);

inline const cl_icd_dispatch& driver() { return ocltst::api::Wrapper::next(); }

inline cl_ulong constant(std::string_view group, std::string_view name) {
  return ocltst::api::constant_value(group, name).value();
}

template <typename Lambda>
void add(Functions& functions, const char* name, Lambda lambda) {
  functions[name] = reinterpret_cast<void*>(+lambda);
}

inline cl_int answer(const void* bytes, size_t count, size_t room, void* value, size_t* size) {
  if (value && room < count) return CL_INVALID_VALUE;
  if (value) std::memcpy(value, bytes, count);
  if (size) *size = count;
  return CL_SUCCESS;
}

template <typename Made>
Made made(Made object, cl_int* error, cl_int otherwise = CL_INVALID_VALUE) {
  if (error) *error = object ? CL_SUCCESS : otherwise;
  return object;
}

// Never freed, so that a handle that is used too late does no harm.
struct Counted {
  int references = 1;
};

inline cl_int retain(Counted* object) { return object->references++ > 0 ? CL_SUCCESS : CL_INVALID_VALUE; }
inline cl_int release(Counted* object) { return object->references-- > 0 ? CL_SUCCESS : CL_INVALID_VALUE; }

}  // namespace modern
