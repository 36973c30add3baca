#include "flow.clh"

uint exchanged(uint value, local uint* scratch) {
  EXCHANGE(value);
  return value;
}

KERNEL(in_conditions) {
  uint value = IN(0);
  if (n > 1 && (exchanged(value, scratch) & 1)) MIX(value, 1);
  value = n == GROUP ? exchanged(value, scratch) : ~value;
  for (uint round = 0; (value = exchanged(value, scratch)), round < n; ++round) MIX(value, ME);
  OUT(0) = value;
}

uint exchanged_unless(bool early, uint value, local uint* scratch) {
  if (early) return value + 1;
  value = exchanged(value, scratch);
  if (value & 1) return value >> 1;
  return ~value;
}

KERNEL(with_several_returns) {
  OUT(0) = exchanged_unless(n == 1, exchanged_unless(n == GROUP, IN(0), scratch), scratch);
}

__attribute__((noinline)) void exchange_in_place(uint* value, uint times, local uint* scratch) {
  for (uint i = 0; i < times; ++i) EXCHANGE(*value);
}

KERNEL(not_inlined) {
  uint first = IN(0), second = IN(1);
  exchange_in_place(&first, n, scratch);
  exchange_in_place(ME & 1 ? &first : &second, GROUP, scratch);
  OUT(0) = first;
  OUT(1) = second;
}
