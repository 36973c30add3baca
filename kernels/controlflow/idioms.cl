#include "flow.clh"

KERNEL(rotates) {
  const uint x = IN(0), by = IN(1);
  const ushort word = x;
  const uchar byte = x;
  OUT(0) = x << 13 | x >> 19;
  OUT(1) = x >> 1 ^ x << 31;
  OUT(2) = x << (by & 31) | x >> (-by & 31);
  OUT(3) = x >> (n & 31) | x << (-n & 31);
  OUT(4) = (ushort)(word << 5 | word >> 11);
  OUT(5) = (uchar)(byte >> (by & 7) | byte << (-by & 7));
  OUT(6) = x << 9 | by >> 23;
  OUT(7) = n == 0 ? x : x >> n | by << (32 - n);
}

KERNEL(reversals) {
  uint x = IN(0);
  const ushort word = IN(1);
  OUT(0) = x << 24 | (x & 0xff00) << 8 | (x >> 8 & 0xff00) | x >> 24;
  OUT(1) = (ushort)(word << 8 | word >> 8);
  x = (x & 0x55555555) << 1 | (x >> 1 & 0x55555555);
  x = (x & 0x33333333) << 2 | (x >> 2 & 0x33333333);
  x = (x & 0x0f0f0f0f) << 4 | (x >> 4 & 0x0f0f0f0f);
  x = (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff);
  OUT(2) = x << 16 | x >> 16;
}

KERNEL(bit_counts) {
  uint ones = 0, length = 0, zeros = 0, x = IN(3);
  for (uint rest = IN(0); rest; rest &= rest - 1) ++ones;
  for (uint rest = IN(1); rest; rest >>= 1) ++length;
  for (uint rest = IN(2); rest; rest <<= 1) ++zeros;
  OUT(0) = ones;
  OUT(1) = length;
  OUT(2) = 32 - zeros;
  OUT(3) = x != 0 && (x & (x - 1)) == 0;
  x -= x >> 1 & 0x55555555;
  x = (x & 0x33333333) + (x >> 2 & 0x33333333);
  OUT(4) = ((x + (x >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

KERNEL(selections) {
  const uint x = IN(0), y = IN(1);
  const int a = as_int(x) / 2, b = as_int(y) / 2;
  OUT(0) = x < y ? x : y;
  OUT(1) = a > b ? a : b;
  OUT(2) = a < 0 ? -a : a;
  OUT(3) = x > y ? x - y : y - x;
  OUT(4) = (a > b) - (a < b);
  OUT(5) = a < -100 ? -100 : a > 100 ? 100 : a;
  OUT(6) = (x & IN(2)) | (y & ~IN(2));
  OUT(7) = ((x & 0x7ff) ^ 0x400) - 0x400;
}

KERNEL(saturations_and_carries) {
  const uint x = IN(0), y = IN(1);
  const int sum = (short)x + (short)y, bytes = (uchar)x + (uchar)y;
  OUT(0) = x + y < x ? 0xffffffff : x + y;
  OUT(1) = x > y ? x - y : 0;
  OUT(2) = sum > 32767 ? 32767 : sum < -32768 ? -32768 : sum;
  OUT(3) = bytes > 255 ? 255 : bytes;
  OUT(4) = IN(2) + IN(3) + (x + y < y);
  OUT(5) = x != 0 && x * y / x != y;
  OUT(6) = (x & y) + ((x ^ y) >> 1);
  OUT(7) = (bytes + 1) >> 1;
}

KERNEL(divisions_by_constants) {
  const uint x = IN(0);
  const int a = as_int(IN(1));
  OUT(0) = x / 7;
  OUT(1) = x % 1000;
  OUT(2) = x / 0x80000001;
  OUT(3) = x % 6 == 0;
  OUT(4) = a / 8;
  OUT(5) = a % 16;
  OUT(6) = a / -7;
  OUT(7) = (ushort)x / 255 + (short)a % 3;
}

// A compiler may put a formula in the place of each loop.
KERNEL(counted_loops) {
  const uint count = IN(0) % 50;
  uint sum = 0, squares = 0, steps = 0, last = 77;
  for (uint i = 0; i < count; ++i) sum += i * n;
  for (uint i = 1; i <= count; ++i) squares += i * i;
  for (uchar i = IN(1); i != (uchar)count; i += 3) ++steps;
  for (int i = count; i > (int)n; i -= 4) last = i;
  OUT(0) = sum;
  OUT(1) = squares;
  OUT(2) = steps;
  OUT(3) = last;
}

// A compiler may put memset, memcpy or memmove in the place of each loop.
KERNEL(fills_and_copies) {
  const uint count = IN(0) % 8;
  uint words[9], copy[9];
  for (uint i = 0; i < 9; ++i) words[i] = IN(i % 8) + i;
  for (uint i = 0; i < 9; ++i) copy[i] = 0x01010101;
  for (uint i = 0; i < count; ++i) copy[i] = words[i];
  for (uint i = count; i > 0; --i) words[i] = words[i - 1];
  for (uint i = 0; i < n; ++i) words[i] = words[i + 1];
  for (uint i = 0; i < n; ++i) copy[i + 1] = copy[i];
  for (uint i = 0; i < 8; ++i) out[ID * 8 + i] = words[i] * 3 + copy[i];
  for (uint i = 0; i < IN(1) % 3; ++i) out[ID * 8 + i] = 0;
}

// A compiler may put a table, a bit mask or a narrower type in the place of each switch.
KERNEL(switches) {
  uint looked_up = 1;
  switch (IN(0) % 8) {
    case 0: looked_up = 40; break;
    case 1: looked_up = 7; break;
    case 2: looked_up = 1000; break;
    case 3: looked_up = 12; break;
    case 5: looked_up = 99; break;
  }
  OUT(0) = looked_up;
  switch (IN(1) & 3) {
    case 0: OUT(1) = n; break;
    case 2: OUT(2) = ME; break;
    case 3: OUT(3) = 3; break;
  }
  const uint letter = IN(2) % 40;
  OUT(4) = letter == 9 || letter == 10 || letter == 13 || letter == 32;
}

KERNEL(floats) {
  const float x = (float)(as_int(IN(0)) % 1000) + 0.5f, y = (float)(as_int(IN(1)) % 1000) + 0.25f;
  OUT(0) = as_uint(x < y ? x : y);
  OUT(1) = as_uint(x < 0 ? -x : x);
  OUT(2) = as_uint((float)(int)x);
  OUT(3) = as_uint(x * 0.125f + y);
  OUT(4) = (as_uint(x) & 0x7fffffff) | (as_uint(y) & 0x80000000);
  OUT(5) = as_uint(x < 0 ? 0.0f : x > 1 ? 1.0f : x);
  // Neither of these gives its input back.
  OUT(6) = (uint)(float)(IN(2) >> 1 | 0x1000000);
  OUT(7) = as_uint(y + 12582912.0f - 12582912.0f);
}
