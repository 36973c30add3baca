#include "flow.clh"

// The memory changes after each load, so the value cannot be loaded again.
KERNEL(load_then_own_store) {
  OUT(0) = IN(0);
  SYNC_GLOBAL();
  const uint before = OUT(0);
  OUT(0) = n;
  SYNC_GLOBAL();
  OUT(1) = before;
}

KERNEL(load_then_store_by_another) {
  SHARED(uint, cells);
  const uint from_global = OUT(0);
  cells[ME] = IN(0);
  const uint from_local = cells[ME];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  cells[MIRROR] = n;
  OUT_OF(MIRROR, 0) = ME;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  OUT(1) = from_global;
  OUT(2) = from_local;
  OUT(3) = cells[ME] + OUT(0);
}

// The whole group loads from one address, which changes from round to round.
KERNEL(uniform_load) {
  uint sum = 0;
  for (uint round = 0; round <= n; ++round) {
    if (ME == round % ITEMS) OUT_OF(0, 0) = IN(round);
    SYNC_GLOBAL();
    const uint seen = OUT_OF(0, 0);
    SYNC_GLOBAL();
    MIX(sum, seen);
  }
  OUT(1) = sum;
}

// Each starts the same for the whole group, and stops being so.
KERNEL(constants_and_truths) {
  uint chosen = 3, counted = 0;
  bool flag = false;
  if (IN(0) & 1) chosen = 4;
  if (ME == n) flag = true;
  while (counted < IN(1) % 4) ++counted;
  SYNC();
  OUT(0) = chosen;
  OUT(1) = flag ? 10 : 20;
  OUT(2) = counted;
}

KERNEL(values_changing_places) {
  uint a = IN(0), b = ME, c = n, previous = 0;
  for (uint round = 0; round < n + GROUP; ++round) {
    previous = a;
    a = b;
    b = c;
    c = previous;
    SYNC();
  }
  OUT(0) = a;
  OUT(1) = b;
  OUT(2) = c;
  OUT(3) = previous;
}

KERNEL(pointers) {
  uint first = IN(0), second = IN(1);
  uint* to_private = first & 1 ? &first : &second;
  local uint* to_local = scratch + MIRROR;
  global uint* to_global = &OUT(second % 3);
  scratch[ME] = IN(2);
  SYNC();
  *to_private += *to_local;
  SYNC();
  *to_global = n;
  OUT(3) = first;
  OUT(4) = second;
}

typedef struct {
  uchar tag;
  uint words[3];
  ushort tail;
} Record;

KERNEL(structs) {
  Record kept = {(uchar)ME, {IN(0), IN(1), IN(2)}, (ushort)IN(3)};
  for (uint round = 0; round < n; ++round) {
    const Record old = kept;
    kept.words[(ME + round) % 3] += kept.tag++;
    SYNC();
    if (old.words[round % 3] & 1) kept = old;
  }
  for (uint i = 0; i < 3; ++i) OUT(i) = kept.words[i];
  OUT(3) = kept.tag * 65536U + kept.tail;
}

// Its initial value is the same for the whole group, and it is written only through an index.
KERNEL(initialized_array) {
  uint counts[6] = {5, 4, 3, 2, 1, 0};
  for (uint round = 0; round < n; ++round) {
    ++counts[IN(round) % 6];
    SYNC();
  }
  for (uint i = 0; i < 6; ++i) OUT(i) = counts[i];
}
