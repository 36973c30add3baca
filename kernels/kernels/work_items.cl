// In two halves, since a device may lack long.
global uint* put(global uint* out, size_t value) {
  out[0] = (uint)value;
  out[1] = (uint)(value >> 16 >> 16);
  return out + 2;
}

#ifdef C20
#define SINCE_2_0(call) call
#else
#define SINCE_2_0(call) 0
#endif

#define PUT_DIMENSION(d)                                                          \
  out = put(put(put(out, get_global_size(d)), get_global_offset(d)), get_global_id(d)); \
  out = put(put(out, get_local_size(d)), get_local_id(d));                        \
  out = put(put(out, get_num_groups(d)), get_group_id(d));                        \
  out = put(out, SINCE_2_0(get_enqueued_local_size(d)));

size_t place_in(uint d) { return get_global_id(d) - get_global_offset(d); }

// Each work-item records what it is told. With `dimensions` 0 it asks by constants, else by a variable.
kernel void describe(global uint* out, uint items, uint record_size, uint dimensions) {
  const size_t item = (place_in(2) * get_global_size(1) + place_in(1)) * get_global_size(0) + place_in(0);
  if (item >= items) return;
  out = put(out + 2 * record_size * item, get_work_dim());
  out = put(put(out, SINCE_2_0(get_global_linear_id())), SINCE_2_0(get_local_linear_id()));
  if (dimensions == 0) {
    PUT_DIMENSION(0) PUT_DIMENSION(1) PUT_DIMENSION(2)
  }
  for (uint d = 0; d < dimensions; ++d) {
    PUT_DIMENSION(d)
  }
}

kernel void beyond(global uint* out, uint d) { PUT_DIMENSION(d) }

kernel void count_visit(global uint* visits) {
  visits[get_group_id(0) + get_group_id(1) + get_group_id(2)] += 1;
}
