// Each program is built for one type of image, with -DTYPE_1D, -DTYPE_2D_ARRAY or the like, and -DDEPTH for a
// depth image. A place is (x, y, z) for every type, with an array's layer in z.
#if defined(TYPE_1D)
#define IMAGE image1d_t
#define AT(place) (place).x
#elif defined(TYPE_1D_BUFFER)
#define IMAGE image1d_buffer_t
#define AT(place) (place).x
#elif defined(TYPE_1D_ARRAY)
#define IMAGE image1d_array_t
#define AT(place) (place).xz
#elif defined(TYPE_2D) && defined(DEPTH)
#define IMAGE image2d_depth_t
#define AT(place) (place).xy
#elif defined(TYPE_2D)
#define IMAGE image2d_t
#define AT(place) (place).xy
#elif defined(TYPE_2D_ARRAY) && defined(DEPTH)
#define IMAGE image2d_array_depth_t
#define AT(place) (place)
#elif defined(TYPE_2D_ARRAY)
#define IMAGE image2d_array_t
#define AT(place) (place)
#else
#define IMAGE image3d_t
#define AT(place) (place)
#endif

#if defined(DEPTH) && defined(cl_khr_depth_images)
#pragma OPENCL EXTENSION cl_khr_depth_images : enable
#endif
#if defined(TYPE_3D) && defined(cl_khr_3d_image_writes)
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#endif

// A colour travels as its bits. `kind` is 'f', 'i' or 'u', so that one kernel serves every format.
#ifdef DEPTH
#define READ_WITH(arguments) as_uint4((float4)(read_imagef arguments, 0.0f, 0.0f, 1.0f))
#define WRITE(image, at, bits) write_imagef(image, at, as_float4(bits).x)
#else
#define READ_WITH(arguments)                       \
  (kind == 'f'   ? as_uint4(read_imagef arguments) \
   : kind == 'i' ? as_uint4(read_imagei arguments) \
                 : read_imageui arguments)
#define WRITE(image, at, bits)                \
  if (kind == 'f') {                          \
    write_imagef(image, at, as_float4(bits)); \
  } else if (kind == 'i') {                   \
    write_imagei(image, at, as_int4(bits));   \
  } else {                                    \
    write_imageui(image, at, bits);           \
  }
#endif

// Any number of work-items covers the places, so one launch shape serves every size.
#define FOR_EACH(i, count) for (uint i = get_global_id(0); i < (count); i += get_global_size(0))
