#include "image.h"

#if __OPENCL_C_VERSION__ >= 120
#define LOAD(image, at) READ_WITH((image, at))
#else
constant sampler_t kExact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
#define LOAD(image, at) READ_WITH((image, kExact, at))
#endif

kernel void load(read_only IMAGE image, global const int4* places, global uint4* colours, uint count, int kind) {
  FOR_EACH(i, count) colours[i] = LOAD(image, AT(places[i]));
}

#ifdef WRITABLE
kernel void store(write_only IMAGE image, global const int4* places, global const uint4* colours, uint count,
                  int kind) {
  FOR_EACH(i, count) { WRITE(image, AT(places[i]), colours[i]); }
}
#endif

#ifndef TYPE_1D_BUFFER
kernel void sample_at_ints(read_only IMAGE image, global const int4* places, global uint4* colours, uint count,
                           int kind, sampler_t sampler) {
  FOR_EACH(i, count) colours[i] = READ_WITH((image, sampler, AT(places[i])));
}

kernel void sample_at_floats(read_only IMAGE image, global const float4* places, global uint4* colours,
                             uint count, int kind, sampler_t sampler) {
  FOR_EACH(i, count) colours[i] = READ_WITH((image, sampler, AT(places[i])));
}
#endif

// Gives the extent from the single queries and from get_image_dim, and which of three orders and types it has.
kernel void describe(read_only IMAGE image, global int4* out) {
  int4 extent = (int4)(get_image_width(image), 1, 1, 0);
  int4 dimensions = extent;
#if defined(TYPE_2D) || defined(TYPE_2D_ARRAY)
  extent.y = get_image_height(image);
  dimensions.xy = get_image_dim(image);
#elif defined(TYPE_3D)
  extent.yz = (int2)(get_image_height(image), get_image_depth(image));
  dimensions = get_image_dim(image);
#endif
#if defined(TYPE_1D_ARRAY) || defined(TYPE_2D_ARRAY)
  extent.z = dimensions.z = (int)get_image_array_size(image);
#endif
  out[0] = extent;
  out[1] = dimensions;
  const int order = get_image_channel_order(image);
  const int type = get_image_channel_data_type(image);
  out[2] = (int4)(order == CLK_R, order == CLK_RGBA, order == CLK_BGRA, 0);
  out[3] = (int4)(type == CLK_UNORM_INT8, type == CLK_SIGNED_INT16, type == CLK_FLOAT, 0);
}
