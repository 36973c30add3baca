int not_a_kernel(int x) { return 2 * x; }

kernel void scaled(global int* out, int x) { *out = not_a_kernel(x); }

kernel __attribute__((reqd_work_group_size(4,2,1))) void fixed_group(global int* out) {
  if (get_global_id(0) + get_global_id(1) == 0) *out = 10 * get_local_size(0) + get_local_size(1);
}

kernel __attribute__((vec_type_hint(float4))) __attribute__((work_group_size_hint(8,1,1))) void hinted(void) {}

kernel void uses_local(global int* out, local int* given, int count) {
  local int own[256];
  for (int i = 0; i < count; ++i) {
    own[i] = i;
    given[i] = 2 * i;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = own[count - 1 - get_local_id(0)] + given[count - 1 - get_local_id(0)];
}
