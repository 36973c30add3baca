kernel void sum(global const uint* values, global uint* total) {
  atomic_add(total, values[get_global_id(0)]);
}
