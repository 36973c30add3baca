// Any number of work-items covers the range, so one launch shape serves every size.
#define FOR_EACH(i, count) for (uint i = get_global_id(0); i < (count); i += get_global_size(0))

// Changes every byte, and differently at each place.
uchar stirred(uchar value, uint place) { return value + 1 + place % 251; }

// The range starts `pages` times 4096 bytes, and then `offset` bytes, into the data.
kernel void stir(global uchar* data, uint pages, uint offset, uint count) {
  FOR_EACH(i, count) {
    const size_t at = (size_t)pages * 4096 + offset + i;
    data[at] = stirred(data[at], i);
  }
}

kernel void copy(global const uchar* from, global uchar* to, uint count) {
  FOR_EACH(i, count) to[i] = from[i];
}
