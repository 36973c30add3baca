// Built like spaces.cl. Spaces are numbered: 0 private, 1 local, 2 global; with 3, work-items take turns.

void store_id(T* place) { *place = (T)((uint)get_global_id(0)); }

// Stores through a generic pointer, and loads through a cast back to the named space. `casts` gets a bit for
// each space that the pointer can be cast to.
kernel void through_generic(global T* out, uint count, local T* of_group, global T* of_all, uint wanted,
                            global uint* casts) {
  const uint id = get_global_id(0);
  if (id >= count) return;
  const uint space = wanted == 3 ? id % 3 : wanted;
  T own = (T)(DEAD);
  T* any = &own;
  if (space == 1) any = of_group + get_local_id(0);
  if (space == 2) any = of_all + id;

  store_id(any);

  private T* as_private = to_private(any);
  local T* as_local = to_local(any);
  global T* as_global = to_global(any);
  casts[id] = (as_private ? 1 : 0) | (as_local ? 2 : 0) | (as_global ? 4 : 0);
  if (space == 0 && as_private) out[id] = *as_private;
  if (space == 1 && as_local) out[id] = *as_local;
  if (space == 2 && as_global) out[id] = *as_global;
}
