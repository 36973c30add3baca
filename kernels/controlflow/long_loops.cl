#include "flow.clh"

// Each passes 2^16 rounds, where a 16-bit counter or a guard against endless shaders would stop it.

KERNEL(one_loop) {
  uint value = IN(0);
  for (uint i = 0; i < 66000 + n + ME; ++i) value = value * 5 ^ i;
  OUT(0) = value;
}

KERNEL(short_loops_in_a_nest) {
  uint value = IN(0);
  for (uint outer = 0; outer < 260 + n; ++outer) {
    for (uint inner = 0; inner < 260 + value % 2; ++inner) value = value * 5 ^ inner;
  }
  OUT(0) = value;
}

KERNEL(with_barriers) {
  uint value = IN(0);
  for (uint outer = 0; outer < 260 + n; ++outer) {
    for (uint inner = 0; inner < 260 + n; ++inner) value = value * 5 ^ inner;
    EXCHANGE(value);
  }
  OUT(0) = value;
}
