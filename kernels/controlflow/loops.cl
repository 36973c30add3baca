#include "flow.clh"

KERNEL(do_while) {
  uint value = IN(0), left = n;
  do {
    EXCHANGE(value);
    if (value & 2) OUT(left % 4) = value;
  } while (left-- > 0);
  OUT(4) = value;
}

KERNEL(break_and_continue) {
  uint value = IN(0), round = 0;
  for (;; ++round) {
    scratch[ME] = value;
    SYNC();
    if (round == n + GROUP) break;
    MIX(value, scratch[MIRROR]);
    SYNC();
    if ((value + round) % 3 == 0) continue;
    MIX(value, round);
  }
  OUT(0) = value;
  OUT(1) = round;
}

KERNEL(uneven_inner_loop) {
  uint value = IN(0);
  for (uint round = 0; round < n; ++round) {
    for (uint i = value % 4; i < ME % 5; ++i) MIX(value, i);
    EXCHANGE(value);
  }
  OUT(0) = value;
}

KERNEL(uneven_loop_after) {
  uint value = IN(0);
  EXCHANGE(value);
  for (uint outer = 0; outer < n; ++outer) {
    for (uint inner = 0; inner < (ME + outer) % 3; ++inner) MIX(value, IN(inner));
  }
  OUT(0) = value;
}

// Goes on for as long as any work-item has something to do.
KERNEL(until_all_agree) {
  SHARED(uint, busy);
  uint value = IN(0), rounds = 0, again;
  do {
    if (ME == 0) busy[0] = 0;
    SYNC();
    if (value > n) {
      value /= 16;
      atomic_inc(&busy[0]);
    }
    SYNC();
    again = busy[0];
    MIX(rounds, again);
    SYNC();
  } while (again);
  OUT(0) = value;
  OUT(1) = rounds;
}

KERNEL(some_rounds) {
  uint value = IN(0);
  for (uint round = 0; round < 2 * n; ++round) {
    if (round % 3 == 1) EXCHANGE(value);
    if (ME % 4 == round) MIX(value, round);
  }
  OUT(0) = value;
}

KERNEL(leaving_two_loops) {
  uint value = IN(0);
  for (uint outer = 0; outer < 3; ++outer) {
    for (uint inner = outer; inner < 3; ++inner) {
      EXCHANGE(value);
      if (outer + inner == n + GROUP) goto found;
    }
    OUT(outer) = value;
  }
  MIX(value, 1);
found:
  OUT(3) = value;
}
