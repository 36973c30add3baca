// Each work-item fills an array of its own before a barrier, and follows a path through it afterwards.
#define KEEP(WORDS)                                                             \
  kernel void keep_##WORDS(global uint* out, global const uint* in) {           \
    const uint seed = in[get_global_id(0)];                                     \
    uint words[WORDS], value = seed;                                            \
    for (uint i = 0; i < WORDS; ++i) words[i] = seed * (2 * i + 1) + i;         \
    barrier(CLK_LOCAL_MEM_FENCE);                                               \
    for (uint hop = 0; hop < 4; ++hop) value += words[(value >> 8) % WORDS];    \
    out[get_global_id(0)] = value;                                              \
  }

KEEP(19)
KEEP(1500)
