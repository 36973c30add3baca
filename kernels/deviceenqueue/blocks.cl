#include "parent.h"

// Each form has a child of `items` work-items write seed + 3 * id.
#define FORM(name) kernel void name(OUTPUTS, uint items, uint seed, queue_t given)
#define CHILD AT_ONCE, ndrange_1D(items)
#define ID ((uint)get_global_id(0))

#if ALL || WANT_literal
FORM(literal) {
  TRY(enqueue_kernel(CHILD, ^{ out[ID] = seed + 3 * ID; }));
}
#endif

#if ALL || WANT_variable
FORM(variable) {
  void (^child)(void) = ^{ out[ID] = seed + 3 * ID; };
  TRY(enqueue_kernel(CHILD, child));
}
#endif

#if ALL || WANT_at_program_scope
uint (^const tripled)(uint) = ^(uint value) { return 3 * value; };

FORM(at_program_scope) {
  TRY(enqueue_kernel(CHILD, ^{ out[ID] = seed + tripled(ID); }));
}
#endif

#if ALL || WANT_calls_kernel
kernel void callee(global uint* out, uint seed) { out[ID] = seed + 3 * ID; }

FORM(calls_kernel) {
  TRY(enqueue_kernel(CHILD, ^{ callee(out, seed); }));
}
#endif

#if ALL || WANT_calls_block
FORM(calls_block) {
  TRY(enqueue_kernel(CHILD, ^{
    uint (^word)(uint) = ^(uint id) { return seed + 3 * id; };
    out[ID] = word(ID);
  }));
}
#endif

#if ALL || WANT_from_function
int start_child(global uint* out, uint items, uint seed) {
  return enqueue_kernel(CHILD, ^{ out[ID] = seed + 3 * ID; });
}

FORM(from_function) {
  TRY(start_child(out, items, seed));
}
#endif

#if ALL || WANT_in_loop
FORM(in_loop) {
  for (uint i = 0; i < items; ++i) TRY(enqueue_kernel(ONE_ITEM, ^{ out[i] = seed + 3 * i; }));
}
#endif

#if ALL || WANT_changed_later
FORM(changed_later) {
  void (^child)(void) = ^{ out[ID] = seed + 3 * ID; };
  ++seed;
  ++out;
  TRY(enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(items), child));
}
#endif

#if ALL || WANT_scalars
FORM(scalars) {
  const uchar low = seed;
  const float step = items / 8.0f;
  const ushort high = seed >> 8;
  const bool is_set = seed != 0;
  const size_t one = get_global_size(0);
  TRY(enqueue_kernel(CHILD, ^{ out[ID] = (high << 8 | low) * is_set * one + (uint)(step + 0.5f) * ID; }));
}
#endif

#if ALL || WANT_vectors
FORM(vectors) {
  const uchar3 bytes = as_uchar4(seed).xyz;
  const uint16 wide = (uint16)((uint8)(0), (uint4)(0), 0, 0, 0, items / 8);
  const uchar last = as_uchar4(seed).w;
  TRY(enqueue_kernel(CHILD, ^{ out[ID] = as_uint((uchar4)(bytes, last)) + wide.sf * ID; }));
}
#endif

#if ALL || WANT_structure
typedef struct {
  uchar step;
  uint words[3];
  global uint* to;
} Job;

FORM(structure) {
  const Job job = {items / 8, {0, 0, seed}, out};
  TRY(enqueue_kernel(CHILD, ^{ job.to[ID] = job.words[2] + job.step * ID; }));
}
#endif

#if ALL || WANT_queue_argument
FORM(queue_argument) {
  TRY(enqueue_kernel(given, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(items), ^{ out[ID] = seed + 3 * ID; }));
}
#endif

#if ALL || WANT_queue_in_block
FORM(queue_in_block) {
  TRY(enqueue_kernel(ONE_ITEM, ^{
    TRY(enqueue_kernel(given, CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(items), ^{ out[ID] = seed + 3 * ID; }));
  }));
}
#endif

// These need features of their own.
#if WANT_with_image
kernel void with_image(OUTPUTS, read_only image2d_t image, sampler_t sampler) {
  TRY(enqueue_kernel(AT_ONCE, ndrange_1D(get_image_width(image)),
                     ^{ vstore4(read_imageui(image, sampler, (int2)(ID, 0)), ID, out); }));
}
#endif

#if WANT_child_writes_pipe
kernel void child_writes_pipe(OUTPUTS, write_only pipe uint to, uint count, global const uint* words) {
  TRY(enqueue_kernel(ONE_ITEM, ^{
    for (uint i = 0; i < count; ++i) TRY(write_pipe(to, &words[i]));
  }));
}
#endif

#if WANT_child_reads_pipe
kernel void child_reads_pipe(OUTPUTS, read_only pipe uint from, uint count) {
  TRY(enqueue_kernel(ONE_ITEM, ^{
    for (uint i = 0; i < count; ++i) TRY(read_pipe(from, &out[i]));
  }));
}
#endif
