// Kernels that use bytes outside their memory, bytes that nothing wrote, or memory that is read-only.
#include "session.hpp"

namespace {

// So that a mistake stays inside the driver's allocation.
constexpr size_t margin = 1024;

cl_mem inner_part(Session& s, cl_mem whole) { return s.part(whole, margin, s.size - 2 * margin); }
size_t inner_count(const Session& s) { return s.count - 2 * margin / sizeof(int); }

void write_in_part(Session& s, int shift, int value) {
  cl_mem whole = s.numbers();
  s.launch(s.kernel(sets, inner_part(s, whole), s.is_mistaken ? shift : 0, value), {.items = inner_count(s)});
  s.show(whole);
}

void read_in_part(Session& s, int shift) {
  cl_mem sums = s.numbers();
  s.launch(s.kernel(adds, sums, inner_part(s, s.numbers()), s.is_mistaken ? shift : 0),
           {.items = inner_count(s)});
  s.show(sums);
}

void write_past_pointer(Session& s, Pointer memory) {
  s.fill(memory, 1);
  s.launch(s.kernel(sets, Pointer{memory.address + 1, memory.is_usm}, 0, 7),
           {.items = s.count - (s.is_mistaken ? 0 : 1)});
  s.show(memory);
}

void read_pointer(Session& s, Pointer memory, bool is_filled, int shift) {
  if (is_filled) s.fill(memory, 1);
  cl_mem sums = s.numbers();
  s.launch(s.kernel(adds, sums, memory, shift));
  s.show(sums);
}

void add_to_numbers(Session& s, cl_mem terms) {
  cl_mem sums = s.numbers();
  s.launch(s.kernel(adds, sums, terms, 0));
  s.show(sums);
}

}  // namespace

Scenarios scenarios_of_writes() {
  return {
      {"write_past_behind_gates",
       [](Session& s) {
         cl_mem whole = s.numbers();
         cl_mem terms = s.unwritten();
         cl_event first = s.gate();
         cl_event second = s.gate();
         s.launch(s.kernel(adds, whole, terms, 0), {.after = first});
         s.launch(s.kernel(sets, inner_part(s, whole), s.is_mistaken ? 1 : 0, 7),
                  {.items = inner_count(s), .after = second});
         cl_command_queue other = s.new_queue();
         s.fill(terms, 3, {.queue = other});
         ok(clFinish(other));
         ok(clSetUserEventStatus(first, CL_COMPLETE));
         ok(clSetUserEventStatus(second, CL_COMPLETE));
         s.show(whole);
       }},
      {"write_past",
       [](Session& s) {
         cl_mem a = s.numbers();
         s.launch(s.kernel(sets, a, s.is_mistaken ? 1 : 0, 7));
         s.show(a);
       }},
      {"write_before", [](Session& s) { write_in_part(s, -1, 7); }},
      {"write_past_part", [](Session& s) { write_in_part(s, 1, 7); }},
      {"write_zero_past", [](Session& s) { write_in_part(s, 1, 0); }},
      {"write_far_past",
       [](Session& s) {
         // A part, so that the launch itself harms nothing.
         cl_mem whole = s.numbers();
         s.launch(s.kernel(sets, s.part(whole, 0, s.is_mistaken ? s.count : s.size), 0, 7));
         s.show(whole);
       }},
      {"write_past_svm", [](Session& s) { write_past_pointer(s, s.svm()); }},
      {"write_past_usm", [](Session& s) { write_past_pointer(s, s.usm()); }},
      {"write_past_and_print",
       [](Session& s) {
         cl_mem a = s.numbers();
         s.launch(s.kernel(
             R"(kernel void k(global int* a, int shift) { a[I + shift] = 7; if (I == 0) printf("once\n"); })",
             a, s.is_mistaken ? 1 : 0));
         s.show(a);
       }},
      {"write_past_from_binary",
       [](Session& s) {
         s.loads_binaries = true;
         write_in_part(s, 1, 7);
       }},
      {"write_past_late",
       [](Session& s) {
         cl_mem a = s.numbers();
         cl_kernel kernel = s.kernel(sets, a, 0, 7);
         for (int turn = 0; turn < 20; ++turn) {
           const int shift = s.is_mistaken && turn == 19 ? 1 : 0;
           ok(clSetKernelArg(kernel, 1, sizeof shift, &shift));
           s.launch(kernel);
         }
         s.show(a);
       }},
      {"write_read_only",
       [](Session& s) {
         cl_mem a = s.numbers(s.is_mistaken ? CL_MEM_READ_ONLY : CL_MEM_HOST_READ_ONLY);
         s.launch(s.kernel(increments, a), {.first = 2, .items = 1});
         s.show(a);
       }},
  };
}

Scenarios scenarios_of_reads() {
  return {
      {"read_past", [](Session& s) { read_in_part(s, 1); }},
      {"read_before", [](Session& s) { read_in_part(s, -1); }},
      {"read_past_svm", [](Session& s) { read_pointer(s, s.svm(), true, s.is_mistaken ? 1 : 0); }},
      {"read_past_usm", [](Session& s) { read_pointer(s, s.usm(), true, s.is_mistaken ? 1 : 0); }},
      {"read_unwritten", [](Session& s) { add_to_numbers(s, s.is_mistaken ? s.unwritten() : s.numbers()); }},
      {"read_unwritten_svm", [](Session& s) { read_pointer(s, s.svm(), !s.is_mistaken, 0); }},
      {"read_unwritten_usm", [](Session& s) { read_pointer(s, s.usm(), !s.is_mistaken, 0); }},
      {"read_hole",
       [](Session& s) {
         cl_mem terms = s.unwritten();
         s.launch(s.kernel("kernel void k(global int* a, int gap) { if (I != gap) a[I] = 0; }", terms,
                           s.is_mistaken ? 77 : -1));
         add_to_numbers(s, terms);
       }},
      {"read_copied_hole",
       [](Session& s) {
         cl_mem source = s.unwritten();
         cl_mem terms = s.numbers();
         s.fill(source, 1, {.items = 10});
         ok(clEnqueueCopyBuffer(s.queue, source, terms, 0, 400, s.is_mistaken ? 44 : 40, 0, nullptr,
                                nullptr));
         add_to_numbers(s, terms);
       }},
      {"read_hole_of_rectangle",
       [](Session& s) {
         cl_mem terms = s.unwritten();
         const size_t corner[3] = {};
         const size_t region[3] = {s.is_mistaken ? 36U : 40U, s.count / 10, 1};
         ok(clEnqueueWriteBufferRect(s.queue, terms, CL_TRUE, corner, corner, region, 40, 0, 40, 0,
                                     s.host.data(), 0, nullptr, nullptr));
         add_to_numbers(s, terms);
       }},
      {"copy_unwritten",
       [](Session& s) {
         cl_mem to = s.unwritten();
         s.launch(s.kernel(copies, to, s.is_mistaken ? s.unwritten() : s.numbers()));
         s.show(to);
       }},
      {"count_from_unwritten",
       [](Session& s) {
         cl_mem counter = s.unwritten();
         if (!s.is_mistaken) s.fill(counter, 0, {});
         s.launch(s.kernel("kernel void k(global int* counter) { atomic_inc(counter); }", counter));
         s.show(counter);
       }},
      {"read_unwritten_image",
       [](Session& s) {
         cl_mem image = s.image();
         cl_mem a = s.numbers();
         s.launch(
             s.kernel(
                 "kernel void k(write_only image2d_t to) { write_imagef(to, (int2)(I % 16, I / 16), I); }",
                 image),
             {.items = s.is_mistaken ? 35U : 64U});
         s.launch(s.kernel("kernel void k(global int* a, read_only image2d_t from) {"
                           "  a[I] = as_int(read_imagef(from, (int2)(I % 16, I / 16)).x);"
                           "}",
                           a, image),
                  {.items = 64});
         s.show(a);
       }},
      {"read_unwritten_image_of_buffer",
       [](Session& s) {
         cl_mem buffer = s.unwritten();
         s.fill(buffer, 0, {.items = s.is_mistaken ? 5 : s.count});
         cl_mem a = s.numbers();
         s.launch(s.kernel("kernel void k(global int* a, read_only image1d_buffer_t from) { a[I] = "
                           "as_int(read_imagef(from, I).x); }",
                           a, s.image(buffer)),
                  {.items = 64});
         s.show(a);
       }},
  };
}
