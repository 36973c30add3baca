kernel ATTRIBUTE void group_size(global uint* out, local uint* scratch) {
  for (uint d = 0; d < get_work_dim(); ++d) {
    if (get_global_id(d) != get_global_offset(d)) return;
  }
  scratch[0] = get_local_size(0);
  vstore3((uint3)(scratch[0], get_local_size(1), get_local_size(2)), 0, out);
}
