kernel void sample(read_only image2d_t from, write_only image2d_t to, sampler_t sampler) {
  write_imageui(to, (int2)(0), read_imageui(from, sampler, (int2)(0)));
}
