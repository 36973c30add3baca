#include "lanes.clh"

// The chars push the vectors off their natural places.
#define BY_VALUE(T)                                                                                       \
  kernel void values_##T(global T* out, char first, T v1, T##2 v2, char second, T##3 v3, T##4 v4, T##8 v8, \
                         char third, T##16 v16) {                                                         \
    out[0] = v1;                                                                                          \
    vstore2(v2, 0, out + 1);                                                                              \
    vstore3(v3, 0, out + 3);                                                                              \
    vstore4(v4, 0, out + 6);                                                                              \
    vstore8(v8, 0, out + 10);                                                                             \
    vstore16(v16, 0, out + 18);                                                                           \
    vstore3((char3)(first, second, third), 0, (global char*)(out + 34));                                  \
  }

EACH_TYPE(BY_VALUE)

typedef struct { uchar a, b, c; } Tiny;
typedef struct { uchar a; uint b; ushort c; } Padded;
typedef struct __attribute__((packed)) { uchar a; uint b; ushort c; } Packed;
typedef struct { uchar a; uint4 b; ushort c; } Aligned;
typedef struct { uchar a; Padded b[9]; ushort c; } Nested;
typedef union { uchar a; uint b; ushort c; } Overlaid;

// A work-item changes its own copy, which no other may see.
#define BY_STRUCT(name, T, B)                                           \
  kernel void name(global uint4* out, uchar before, T s, uchar after) { \
    const size_t i = get_global_id(0);                                  \
    const uint b = B, c = s.c;                                          \
    s.a += i;                                                           \
    out[i] = (uint4)(s.a, b, c, before << 8 | after);                   \
  }

BY_STRUCT(struct_tiny, Tiny, s.b)
BY_STRUCT(struct_padded, Padded, s.b)
BY_STRUCT(struct_packed, Packed, s.b)
BY_STRUCT(struct_aligned, Aligned, s.b.w)
BY_STRUCT(struct_nested, Nested, s.b[before].b)
BY_STRUCT(struct_union, Overlaid, s.b)

// A null pointer counts as 1000.
kernel void add(global uint* out, global const uint* a, constant uint* b, uint amount) {
  const size_t i = get_global_id(0);
  out[i] = (a ? a[i] : 1000) + (b ? b[i] : 1000) + amount;
}

// Fills three local arguments and a local variable, then sums each. The last result tells misalignment.
kernel void fill_locals(global uint* out, local uchar* bytes, local uint16* vectors, local ushort* shorts,
                        uint count) {
  local uint variable[3];
  for (uint i = 0; i < count; ++i) {
    variable[i % 3] = 7;
    bytes[i] = 1;
    vectors[i] = (uint16)(2);
    shorts[i] = 3;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  uint4 sums = (uint4)(0, 0, 0, 0);
  for (uint i = 0; i < count; ++i) {
    sums += (uint4)(bytes[i], vectors[i].s0 + vectors[i].sf, shorts[i], variable[i % 3]);
  }
  vstore4(sums, 0, out);
  out[4] = (size_t)vectors % sizeof(uint16) + (size_t)shorts % sizeof(ushort);
}

kernel void fill_local(global uint* out, local uint* words, uint count) {
  for (uint i = 0; i < count; ++i) words[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint sum = 0;
  for (uint i = 0; i < count; ++i) sum += words[count - 1 - i];
  *out = sum;
}

#ifdef __IMAGE_SUPPORT__
// Reads one pixel to the left of each image.
kernel void sample(read_only image2d_t a, uchar between, sampler_t for_a, write_only image2d_t out,
                   sampler_t for_b, read_only image2d_t b) {
  const int2 left = (int2)(-1, 0);
  write_imageui(out, (int2)(0, 0), read_imageui(a, for_a, left) + between);
  write_imageui(out, (int2)(1, 0), read_imageui(b, for_b, left) + between);
}
#endif
