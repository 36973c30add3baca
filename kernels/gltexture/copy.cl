constant sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void copy_float(read_only image2d_t source, write_only image2d_t destination) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(destination, at, read_imagef(source, nearest, at));
}

kernel void copy_int(read_only image2d_t source, write_only image2d_t destination) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagei(destination, at, read_imagei(source, nearest, at));
}

kernel void copy_uint(read_only image2d_t source, write_only image2d_t destination) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imageui(destination, at, read_imageui(source, nearest, at));
}
