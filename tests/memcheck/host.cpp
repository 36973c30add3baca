// A host that changes memory too soon, and commands that use what it has mapped.
#include <algorithm>

#include "session.hpp"

namespace {

void* map(Session& s, cl_mem buffer, cl_map_flags flags, size_t first, size_t count) {
  cl_int status = CL_SUCCESS;
  void* const mapped = clEnqueueMapBuffer(s.queue, buffer, CL_TRUE, flags, first * sizeof(int),
                                          count * sizeof(int), 0, nullptr, nullptr, &status);
  ok(status);
  return mapped;
}

void unmap(Session& s, cl_mem buffer, void* mapped) {
  ok(clEnqueueUnmapMemObject(s.queue, buffer, mapped, 0, nullptr, nullptr));
}

}  // namespace

Scenarios scenarios_of_host() {
  return {
      {"host_write",
       [](Session& s) {
         cl_mem a = s.unwritten();
         cl_event gate = s.gate();
         ok(clEnqueueWriteBuffer(s.queue, a, CL_FALSE, 0, s.size, s.host.data(), 1, &gate, nullptr));
         if (s.is_mistaken) std::ranges::fill(s.host, -1);
         ok(clSetUserEventStatus(gate, CL_COMPLETE));
         ok(clFinish(s.queue));
         std::ranges::fill(s.host, -2);
         s.show(a);
       }},
      {"host_write_in_rectangle",
       [](Session& s) {
         cl_mem a = s.numbers();
         const size_t corner[3] = {};
         const size_t region[3] = {8, 4, 1};
         ok(clEnqueueWriteBufferRect(s.queue, a, CL_FALSE, corner, corner, region, 0, 0, 40, 0, s.host.data(),
                                     0, nullptr, nullptr));
         s.host[s.is_mistaken ? 11 : 12] = -1;
         s.show(a);
       }},
      {"host_write_to_host_pointer",
       [](Session& s) {
         cl_mem sums = s.numbers();
         s.launch(s.kernel(adds, sums, s.unwritten(CL_MEM_USE_HOST_PTR, s.host.data()), 0));
         if (s.is_mistaken) s.host[3] = -1;
         s.show(sums);
       }},
      {"mapped",
       [](Session& s) {
         cl_mem a = s.numbers();
         void* const mapped = map(s, a, CL_MAP_WRITE, 0, s.count);
         if (!s.is_mistaken) unmap(s, a, mapped);
         s.launch(s.kernel(increments, a));
         ok(clFinish(s.queue));
         if (s.is_mistaken) unmap(s, a, mapped);
         s.show(a);
       }},
      {"mapped_in_part",
       [](Session& s) {
         cl_mem from = s.numbers();
         cl_mem to = s.numbers();
         void* const mapped = map(s, from, CL_MAP_WRITE, 100, 10);
         s.launch(s.kernel(copies, to, from), {.items = s.is_mistaken ? 101U : 100U});
         unmap(s, from, mapped);
         s.show(to);
       }},
      {"mapped_for_reading",
       [](Session& s) {
         cl_mem a = s.numbers();
         cl_mem b = s.numbers();
         void* const mapped = map(s, a, CL_MAP_READ, 10, 10);
         ok(clEnqueueCopyBuffer(s.queue, s.is_mistaken ? b : a, s.is_mistaken ? a : b, 0, 0, s.size, 0,
                                nullptr, nullptr));
         unmap(s, a, mapped);
         s.show(a);
       }},
      {"mapped_svm",
       [](Session& s) {
         const Pointer a = s.svm();
         ok(clEnqueueSVMMap(s.queue, CL_TRUE, CL_MAP_WRITE, a.address, s.size, 0, nullptr, nullptr));
         std::ranges::copy(s.host, a.address);
         if (s.is_mistaken) s.launch(s.kernel(increments, a));
         ok(clEnqueueSVMUnmap(s.queue, a.address, 0, nullptr, nullptr));
         if (!s.is_mistaken) s.launch(s.kernel(increments, a));
         s.show(a);
       }},
  };
}
