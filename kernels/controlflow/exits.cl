#include "flow.clh"

// The usual guard against a rounded-up size, which here stops nobody.
KERNEL(return_not_taken) {
  if (ID >= TOTAL + n) return;
  uint value = IN(0);
  EXCHANGE(value);
  if ((IN(1) | 1) < min(n, 1U)) return;
  EXCHANGE(value);
  OUT(0) = value;
}

KERNEL(return_of_a_group) {
  uint value = IN(0);
  for (uint round = 0; round < 3; ++round) {
    OUT(round) = value;
    if (round + GROUP == n) return;
    EXCHANGE(value);
  }
  OUT(3) = value;
}

KERNEL(return_after_last_barrier) {
  uint value = IN(0);
  if (n != 1) EXCHANGE(value);
  if (ME % 4 == 0) return;
  OUT(0) = value;
  for (uint i = 1; i < 4; ++i) {
    if ((value >> i) & 1) return;
    OUT(i) = i;
  }
}

KERNEL(loop_not_entered) {
  uint value = IN(0);
  for (uint round = ME; round < n / 64; ++round) EXCHANGE(value);
  OUT(0) = value;
  EXCHANGE(value);
  OUT(1) = value;
}
