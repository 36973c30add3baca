// Every kernel strides over its data, so that one launch shape serves all sizes.
#define FOR_EACH(i, count) for (int i = get_global_id(0); i < (count); i += get_global_size(0))

kernel void add(global uchar* bytes, int count, uchar amount) {
  FOR_EACH(i, count) bytes[i] += amount;
}

kernel void copy(global const uchar* from, global uchar* to, int count) {
  FOR_EACH(i, count) to[i] = from[i];
}

#if defined(__IMAGE_SUPPORT__) && __OPENCL_VERSION__ >= 120

// These move texels between an image of any type and a plain 2D image that has its slices one below another.
#define FOR_EACH_TEXEL(statement)                     \
  FOR_EACH(i, size.x * size.y * size.z) {             \
    const int2 flat = (int2)(i % size.x, i / size.x); \
    const int4 at = (int4)(flat.x, flat.y % size.y, flat.y / size.y, 0); \
    statement;                                        \
  }

#define LOAD(name, image_t, place, type, f)                                                      \
  kernel void load_##name##_##type(read_only image_t image, write_only image2d_t plain, int4 size) { \
    FOR_EACH_TEXEL(write_image##f(plain, flat, read_image##f(image, place)))                     \
  }

#define STORE(name, image_t, place, type, f)                                                      \
  kernel void store_##name##_##type(write_only image_t image, read_only image2d_t plain, int4 size) { \
    FOR_EACH_TEXEL(write_image##f(image, place, read_image##f(plain, flat)))                      \
  }

#define EACH_TYPE(KERNEL, name, image_t, place) \
  KERNEL(name, image_t, place, float, f)        \
  KERNEL(name, image_t, place, int, i)          \
  KERNEL(name, image_t, place, uint, ui)

EACH_TYPE(LOAD, 1d, image1d_t, at.x)
EACH_TYPE(STORE, 1d, image1d_t, at.x)
EACH_TYPE(LOAD, 1d_buffer, image1d_buffer_t, at.x)
EACH_TYPE(STORE, 1d_buffer, image1d_buffer_t, at.x)
EACH_TYPE(LOAD, 1d_array, image1d_array_t, at.xy)
EACH_TYPE(STORE, 1d_array, image1d_array_t, at.xy)
EACH_TYPE(LOAD, 2d, image2d_t, at.xy)
EACH_TYPE(STORE, 2d, image2d_t, at.xy)
EACH_TYPE(LOAD, 2d_array, image2d_array_t, at)
EACH_TYPE(STORE, 2d_array, image2d_array_t, at)
EACH_TYPE(LOAD, 3d, image3d_t, at)

#ifdef cl_khr_3d_image_writes
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
EACH_TYPE(STORE, 3d, image3d_t, at)
#endif

#endif
