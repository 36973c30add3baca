kernel void add(global float* values, float amount) { values[get_global_id(0)] += amount; }

kernel void copy(global const uint* from, global uint* to, uint count) {
  for (size_t i = get_global_id(0); i < count; i += get_global_size(0)) to[i] = from[i];
}

// No two links commute, so the result tells whether a chain ran in order.
kernel void chain_link(global uint* values, uint number) {
  values[get_global_id(0)] = values[get_global_id(0)] * 31 + number;
}

// A xorshift never reaches 0, but a compiler cannot know, so every work-item does all the rounds.
kernel void spin(global uint* out, uint rounds) {
  uint state = (uint)get_global_id(0) + 1;
  for (uint i = 0; i < rounds; ++i) {
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
  }
  if (get_global_id(0) == 0 || state == 0) *out = state;
}
