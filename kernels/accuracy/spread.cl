// Makes on the device the floats that Spread makes on the host, which saves sending them.
kernel void spread(global uint* floats, uint first, uint shift, uint seed) {
  const uint index = first + get_global_id(0);
  floats[get_global_id(0)] = index << shift | ((index ^ seed) * 0x9e3779b9u >> 7 & ((1u << shift) - 1));
}
