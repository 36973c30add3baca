#pragma OPENCL EXTENSION cl_khr_gl_depth_images : enable
#pragma OPENCL EXTENSION cl_khr_gl_msaa_sharing : enable

// A work-item for each texel.
#define AT ((int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0))
#define INDEX ((AT.z * get_global_size(1) + AT.y) * get_global_size(0) + AT.x)

#define LOAD(name, image_t, place, type, read)                                                          \
  kernel void load_##name(read_only image_t image, global type* values, int sample, global int* shape) { \
    values[INDEX] = read(image, place, sample);                                                         \
    if (INDEX != 0) return;                                                                             \
    shape[0] = get_image_width(image);                                                                  \
    shape[1] = get_image_height(image);                                                                 \
    vstore2(get_image_dim(image), 1, shape);                                                            \
    shape[4] = get_image_num_samples(image);                                                            \
  }

LOAD(2d_float, image2d_msaa_t, AT.xy, float4, read_imagef)
LOAD(2d_int, image2d_msaa_t, AT.xy, int4, read_imagei)
LOAD(2d_uint, image2d_msaa_t, AT.xy, uint4, read_imageui)
LOAD(2d_depth, image2d_msaa_depth_t, AT.xy, float, read_imagef)
LOAD(2d_array_float, image2d_array_msaa_t, AT, float4, read_imagef)
LOAD(2d_array_int, image2d_array_msaa_t, AT, int4, read_imagei)
LOAD(2d_array_uint, image2d_array_msaa_t, AT, uint4, read_imageui)
LOAD(2d_array_depth, image2d_array_msaa_depth_t, AT, float, read_imagef)
