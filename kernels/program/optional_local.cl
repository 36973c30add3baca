kernel void answer(global int* out, local int* before, local int* optional, local int* after, int count) {
  *before = 1;
  *after = 2;
  for (int i = 0; i < count; ++i) optional[i] = 10;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = *before + *after;
  for (int i = 0; i < count; ++i) *out += optional[i];
}
