#include "flow.clh"

#define WIDE_IN(slot) ((ulong)IN(slot) << 32 | IN((slot) + 1))
#define WIDE_OUT(slot, value) (OUT(slot) = (uint)((value) >> 32), OUT((slot) + 1) = (uint)(value))

KERNEL(rotates) {
  const ulong x = WIDE_IN(0);
  const uint by = IN(2);
  WIDE_OUT(0, x << 41 | x >> 23);
  WIDE_OUT(2, x << 32 | x >> 32);
  WIDE_OUT(4, x >> (by & 63) | x << (-by & 63));
  OUT(6) = (uint)(x >> (by & 31));
}

KERNEL(products_and_quotients) {
  const ulong x = WIDE_IN(0);
  WIDE_OUT(0, x / 1000000007);
  WIDE_OUT(2, (ulong)IN(2) * IN(3) + IN(4));
  OUT(4) = (uint)((long)as_int(IN(2)) * as_int(IN(3)) >> 32);
  OUT(5) = (ulong)IN(2) * IN(3) > 0xffffffff;
  OUT(6) = (uint)(((ulong)IN(2) + IN(3)) >> 1);
  OUT(7) = (uint)(x % 10);
}
