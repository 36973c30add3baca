// The first work-item goes through `rounds` dependent steps, so that its word comes late.
kernel void add(global const uint* from, global uint* to, uint salt, uint rounds) {
  const size_t i = get_global_id(0);
  uint term = from[i];
  for (uint left = i == 0 ? rounds : 0; left > 0; --left) term = (term ^ term >> 7) * 0x9e3779b1u + 1;
  atomic_add(&to[i], term ^ salt);
}

// `places` is 32 by 8 by 8.
kernel void place(global uint* places) {
  places[(get_global_id(2) * 8 + get_global_id(1)) * 32 + get_global_id(0)] =
      get_work_dim() | get_local_size(0) << 8 | get_local_size(1) << 16 | get_local_size(2) << 24;
}

typedef struct {
  uint first, second, last;
} Words;

#define ECHO_PARAMETERS                                                                                    \
  global uint* out, uint scalar, uint4 vector, Words words, global const uint* buffer, constant uint* table, \
      global const uint* optional, global const uint* svm, global const uintptr_t* link, uint length,      \
      volatile local uint* ones, volatile local uint* twos
#define ECHO_ARGUMENTS out, scalar, vector, words, buffer, table, optional, svm, link, length, ones, twos

// One work-item writes something of each argument at the argument's index.
kernel void echo(ECHO_PARAMETERS) {
  out[1] = scalar;
  out[2] = vector.w;
  out[3] = words.last;
  out[4] = *buffer;
  out[5] = *table;
  out[6] = optional ? *optional : 0;
  out[7] = svm ? *svm : 0;
  out[8] = link ? *(global const uint*)*link : 0;
  out[9] = length;

  // Local arguments that are too small overlap.
  for (uint i = 0; i < length; ++i) ones[i] = 1;
  for (uint i = 0; i < length; ++i) twos[i] = 2;
  out[10] = out[11] = 0;
  for (uint i = 0; i < length; ++i) {
    out[10] += ones[i];
    out[11] += twos[i];
  }
}

#ifdef __IMAGE_SUPPORT__
kernel void echo_image(ECHO_PARAMETERS, read_only image2d_t image) {
  echo(ECHO_ARGUMENTS);
  out[12] = read_imageui(image, (int2)(0, 0)).x;
}

kernel void echo_sampler(ECHO_PARAMETERS, read_only image2d_t image, sampler_t sampler) {
  echo_image(ECHO_ARGUMENTS, image);
  // Whether the sampler gives the border, and not the edge.
  out[13] = read_imageui(image, sampler, (int2)(-1, 0)).x == 0;
}
#endif
