kernel void count_up(global atomic_uint* counter, uint rounds) {
  for (uint i = 0; i < rounds; ++i) {
    atomic_fetch_add_explicit(counter, 1, memory_order_relaxed, memory_scope_all_svm_devices);
  }
}
