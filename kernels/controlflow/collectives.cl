#include "flow.clh"

// Each work-item gathers a share of the input, of which some have more than others. Then a tree joins them.
KERNEL(strided_loop_then_tree) {
  SHARED(uint, least);
  SHARED(uint, sums);
  uint low = 0xffffffff, sum = 0;
  for (uint i = ME; i < 50 * n + 3; i += ITEMS) {
    const uint value = in[i % 8] * (i + 1);
    low = min(low, value);
    sum += value;
  }
  least[ME] = low;
  sums[ME] = sum;
  SYNC();
  for (uint step = 1; step < ITEMS; step *= 2) {
    if (ME + step < ITEMS && ME % (2 * step) == 0) {
      least[ME] = min(least[ME], least[ME + step]);
      sums[ME] += sums[ME + step];
    }
    SYNC();
  }
  if (ME == 0) {
    OUT(0) = least[0];
    OUT(1) = sums[0];
  }
}

KERNEL(halving_tree) {
  scratch[ME] = IN(0);
  for (uint width = ITEMS; width > 1;) {
    const uint kept = (width + 1) / 2;
    SYNC();
    if (ME + kept < width) scratch[ME] = max(scratch[ME], scratch[ME + kept]) - n;
    width = kept;
  }
  if (ME == 0) OUT(0) = scratch[0];
}

KERNEL(doubling_scan) {
  scratch[ME] = IN(0);
  for (uint distance = 1; distance < ITEMS; distance <<= 1) {
    SYNC();
    const uint left = ME >= distance ? scratch[ME - distance] : 0;
    SYNC();
    scratch[ME] += left;
  }
  OUT(0) = scratch[ME];
}

KERNEL(tiled_product) {
  SHARED(float, tile);
  float sum = 0;
  for (uint t = 0; t < n; ++t) {
    tile[ME] = (float)(IN(t) % 16);
    SYNC();
    for (uint k = 0; k < ITEMS && k < 32; ++k) sum += tile[(ME + k) % ITEMS] * (float)(in[k] % 8);
    SYNC();
  }
  OUT(0) = (uint)sum;
}

KERNEL(histogram) {
  SHARED(uint, bins);
  for (uint bin = ME; bin < 13; bin += ITEMS) bins[bin] = 0;
  SYNC();
  for (uint i = ME; i < n * ITEMS + 3; i += ITEMS) atomic_inc(&bins[in[i] % 13]);
  SYNC();
  OUT(0) = bins[ME % 13];
}

KERNEL(scan_up_and_down) {
  uint step = 1;
  scratch[ME] = IN(0);
  for (; step < ITEMS; step *= 2) {
    SYNC();
    const uint at = (ME + 1) * 2 * step - 1;
    if (at < ITEMS) scratch[at] += scratch[at - step];
  }
  while (step /= 2) {
    SYNC();
    const uint at = (ME + 1) * 2 * step - 1;
    if (at + step < ITEMS) scratch[at + step] += scratch[at];
  }
  SYNC();
  OUT(0) = scratch[ME];
}

KERNEL(bitonic_sort) {
  scratch[ME] = IN(0);
  for (uint run = 2; run / 2 < ITEMS; run *= 2) {
    for (uint gap = run / 2; gap > 0; gap /= 2) {
      const uint other = ME ^ (gap == run / 2 ? run - 1 : gap);
      SYNC();
      if (other > ME && other < ITEMS && scratch[ME] > scratch[other]) {
        const uint larger = scratch[ME];
        scratch[ME] = scratch[other];
        scratch[other] = larger;
      }
    }
  }
  SYNC();
  OUT(0) = scratch[ME];
}

KERNEL(stencil_in_two_buffers) {
  SHARED(uint, spare);
  local uint* from = scratch;
  local uint* to = spare;
  from[ME] = IN(0);
  for (uint round = 0; round < n; ++round) {
    SYNC();
    to[ME] = (ME > 0 ? from[ME - 1] : 0) + 2 * from[ME] + (MIRROR > 0 ? from[ME + 1] : 0);
    local uint* const written = to;
    to = from;
    from = written;
  }
  OUT(0) = from[ME];
}
