typedef int counter;
struct pair {
  int first, second;
};

kernel void plain(global float4* vectors, global const int* restrict read_only_data,
                  global volatile unsigned int * changing, global int* const fixed_pointer, constant uchar* table,
                  local short* scratch, const unsigned short by_value, counter named, struct pair whole) {}

#ifdef __IMAGE_SUPPORT__
kernel void images(image2d_t by_default, read_only image3d_t source, write_only image2d_t target,
                   sampler_t sampler) {}
#endif
