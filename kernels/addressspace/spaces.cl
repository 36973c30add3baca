// Built with the element type T, and DEAD, a scalar whose bits are 0xdeaddead.

kernel void through_private(global T* out, uint count) {
  const uint id = get_global_id(0);
  private T cells[8];
  for (int i = 0; i < 8; ++i) cells[i] = (T)(DEAD);

  private T* first = cells;
  private T* copy = first;
  copy += id % 7;
  *++copy = (T)(id);

  if (id < count) out[id] = cells[id % 7 + 1];
}

kernel void through_local(global T* out, uint count, local T* argument) {
  local T variable;
  local T* pointer = &variable;

  if (get_local_id(0) == 0) *pointer = (T)((uint)get_group_id(0));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == get_local_size(0) - 1) *argument = variable;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_global_id(0) < count) out[get_global_id(0)] = *argument;
}

void store_id(global T* place) { *place = (T)((uint)get_global_id(0)); }

kernel void through_global(global T* out, uint count) {
  if (get_global_id(0) < count) store_id(out + get_global_id(0));
}

T load_entry(constant T* table, uint entry) { return *(table + entry); }

kernel void through_constant(global T* out, uint count, constant T* table, uint entry) {
  if (get_global_id(0) < count) out[get_global_id(0)] = load_entry(table, entry);
}

constant T own_table[4] = {(T)(0), (T)(1), (T)(DEAD), (T)(3)};

kernel void through_constant_variable(global T* out, uint count, uint entry) {
  if (get_global_id(0) < count) out[get_global_id(0)] = load_entry(own_table, entry);
}
