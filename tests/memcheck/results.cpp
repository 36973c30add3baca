// Results that are not finite, or that depend on the order of work-items.
#include <cmath>

#include "session.hpp"

namespace {

cl_mem floats(Session& s, float first) {
  std::vector<float> values(s.count, 1);
  values[0] = first;
  values[5] = s.is_mistaken ? 0 : 2;
  return s.unwritten(CL_MEM_COPY_HOST_PTR, values.data());
}

constexpr const char* inverts = "kernel void k(global float* a) { a[I] = 1 / a[I]; }";

}  // namespace

Scenarios scenarios_of_results() {
  return {
      {"infinity",
       [](Session& s) {
         // The first launch is given a NaN, and the third is not the first to make one.
         for (const float first : {NAN, 1.0F, 1.0F}) s.launch(s.kernel(inverts, floats(s, first)));
         s.show(s.numbers());
       }},
      {"nan_in_image",
       [](Session& s) {
         s.launch(s.kernel("kernel void k(write_only image2d_t to, float top) {"
                           "  write_imagef(to, (int2)(I % 16, I / 16), sqrt(top - I));"
                           "}",
                           s.image(), s.is_mistaken ? 17.5F : 64.0F),
                  {.items = 64});
         s.show(s.numbers());
       }},
      {"tickets",
       [](Session& s) {
         cl_mem a = s.numbers();
         s.launch(
             s.kernel(s.is_mistaken
                          ? "kernel void k(global int* a, global int* next) { a[I] = atomic_inc(next); }"
                          : "kernel void k(global int* a, global int* next) { a[atomic_inc(next)] = 1; }",
                      a, s.numbers()),
             {.group = 10});
         s.show(a);
       }},
      {"neighbours",
       [](Session& s) {
         cl_mem a = s.numbers();
         s.launch(s.kernel(adds, a, s.is_mistaken ? a : s.numbers(), -1), {.first = 1, .items = s.count - 1});
         s.show(a);
       }},
      {"barrier",
       [](Session& s) {
         cl_mem a = s.numbers();
         s.launch(s.kernel("kernel void k(global int* a, local int* shared, int waits) {"
                           "  const int id = get_local_id(0);"
                           "  shared[id] = 0;"
                           "  barrier(CLK_LOCAL_MEM_FENCE);"
                           "  if (waits) shared[id] = a[I];"
                           "  barrier(CLK_LOCAL_MEM_FENCE);"
                           "  if (!waits) ((volatile local int*)shared)[0] = id;"
                           "  barrier(CLK_LOCAL_MEM_FENCE);"
                           "  a[I] = shared[9 - id] + get_group_id(0);"
                           "}",
                           a, Local{40}, s.is_mistaken ? 0 : 1),
                  {.group = 10});
         s.show(a);
       }},
  };
}
