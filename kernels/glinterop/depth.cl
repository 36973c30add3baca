#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#pragma OPENCL EXTENSION cl_khr_gl_depth_images : enable

// A work-item for each texel.
#define AT ((int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0))
#define MINE depths[(AT.z * get_global_size(1) + AT.y) * get_global_size(0) + AT.x]

constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

// Every other row is read through a sampler.
#define LOAD_AND_STORE(name, image_t, place)                                                 \
  kernel void load_##name(read_only image_t image, global float* depths) {                   \
    MINE = AT.y % 2 ? read_imagef(image, nearest, place) : read_imagef(image, place);        \
  }                                                                                          \
  kernel void store_##name(write_only image_t image, global const float* depths) {           \
    write_imagef(image, place, MINE);                                                        \
  }

LOAD_AND_STORE(2d, image2d_depth_t, AT.xy)
LOAD_AND_STORE(2d_array, image2d_array_depth_t, AT)
