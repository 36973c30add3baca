#include "scale.clh"

kernel void scale(global const int* in, global int* out, int add, local int* scratch) {
  const size_t i = get_global_id(0);
  scratch[get_local_id(0)] = scaled(in[i]);
  out[i] = scratch[get_local_id(0)] + add;
}
