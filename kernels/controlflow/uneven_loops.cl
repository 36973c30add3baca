#include "flow.clh"

KERNEL(by_id) {
  uint value = IN(0);
  for (int round = 0; round < (int)n + (int)ME; ++round) {
    MIX(value, round);
    if (round < (int)n) SYNC();
  }
  OUT(0) = value;
}

KERNEL(by_data) {
  uint value = IN(0);
  for (uint round = 0; round < 2 + IN(1) % 4; ++round) {
    if (ME % 3 == n) MIX(value, round);
    if (round < 2) EXCHANGE(value);
  }
  OUT(0) = value;
}

KERNEL(by_break) {
  uint value = IN(0);
  for (uint round = 0; round < 9; ++round) {
    if (round < n) {
      EXCHANGE(value);
    } else if ((value >> round) & 1) {
      break;
    }
    MIX(value, round);
  }
  OUT(0) = value;
}
