// A little of what compilers spend time on: a loop, a branch and built-in functions. NONCE is defined above.
kernel void work(global uint* out, uint rounds) {
  uint state = NONCE;
  for (uint round = 0; round < rounds; ++round) {
    state = state & 1 ? rotate(state, 7u) + round : mul_hi(state, 0x9e3779b9u) ^ state;
  }
  *out = state;
}
