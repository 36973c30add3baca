#include "flow.clh"

// `n` is never this large.
#define IMPOSSIBLE(value) (((value) | 64) < n)

void halt_unless(bool holds, uint place) {
  if (holds) return;
  printf("assertion failed at %u\n", place);
  for (;;) {
  }
}

KERNEL(in_assertion) {
  scratch[ME] = IN(0);
  SYNC();
  if (ME == 0) {
    for (uint i = 0; i < ITEMS; ++i) halt_unless(!IMPOSSIBLE(scratch[i]), i);
  }
  SYNC();
  OUT(0) = scratch[MIRROR];
}

KERNEL(before_barrier) {
  uint value = IN(0);
  if (IMPOSSIBLE(value)) {
    for (;;) OUT(1) = value++;
  }
  EXCHANGE(value);
  OUT(0) = value;
}

KERNEL(around_barrier) {
  uint value = IN(0);
  EXCHANGE(value);
  if (IMPOSSIBLE(GROUP)) {
    for (;;) EXCHANGE(OUT(1));
  }
  OUT(0) = value;
}
