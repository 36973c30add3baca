global atomic_int given = ATOMIC_VAR_INIT(-42);
global atomic_uint zeroed;
global atomic_float real = ATOMIC_VAR_INIT(1.5f);
global atomic_flag flag = ATOMIC_FLAG_INIT;

#define RELAXED memory_order_relaxed, memory_scope_work_group

kernel void change(global int* found) {
  found[0] = atomic_fetch_add_explicit(&given, 2, RELAXED);
  found[1] = atomic_fetch_or_explicit(&zeroed, 6, RELAXED);
  found[2] = 2 * atomic_exchange_explicit(&real, 4.0f, RELAXED);
  found[3] = atomic_flag_test_and_set_explicit(&flag, RELAXED);
}
