#include "parent.h"

// `form` is the number of the descriptor's arguments. With 1, the groups are the device's choice.
#define FORM(name) kernel void name(OUTPUTS, uint form, uint4 offset, uint4 total, uint4 group)
#define ENQUEUE(descriptor, offset, total, group)                                                    \
  if (form == 1) TRY(enqueue_kernel(AT_ONCE, descriptor(total), ^{ note_place(out, false); }));      \
  if (form == 2) TRY(enqueue_kernel(AT_ONCE, descriptor(total, group), ^{ note_place(out, true); })); \
  if (form == 3) TRY(enqueue_kernel(AT_ONCE, descriptor(offset, total, group), ^{ note_place(out, true); }))
#define ENQUEUE_ARRAYS(descriptor)                          \
  const size_t offsets[] = {offset.x, offset.y, offset.z};  \
  const size_t totals[] = {total.x, total.y, total.z};      \
  const size_t groups[] = {group.x, group.y, group.z};      \
  ENQUEUE(descriptor, offsets, totals, groups)

// `out` has four words for each place in a cube of side 12.
void note_place(global uint* out, bool with_groups) {
  global uint* notes = out + ((get_global_id(2) * 12 + get_global_id(1)) * 12 + get_global_id(0)) * 4;
  for (uint d = 0; d < 3; ++d) {
    notes[d] = get_global_size(d) << 24 | get_global_offset(d) << 16;
    if (with_groups) notes[d] |= get_local_size(d) << 8 | get_group_id(d);
  }
  notes[3] = get_work_dim();
}

#if ALL || WANT_range_1d
FORM(range_1d) {
  ENQUEUE(ndrange_1D, offset.x, total.x, group.x);
}
#endif

#if ALL || WANT_range_2d
FORM(range_2d) {
  ENQUEUE_ARRAYS(ndrange_2D);
}
#endif

#if ALL || WANT_range_3d
FORM(range_3d) {
  ENQUEUE_ARRAYS(ndrange_3D);
}
#endif
