#include "image.h"

// Stores each colour, and gives back the pixel as it was before and as it is after.
kernel void exchange(read_write IMAGE image, global const int4* places, global const uint4* colours, uint count,
                     int kind, global uint4* before, global uint4* after) {
  FOR_EACH(i, count) {
    before[i] = READ_WITH((image, AT(places[i])));
    WRITE(image, AT(places[i]), colours[i]);
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    after[i] = READ_WITH((image, AT(places[i])));
  }
}
