// T is uint or a vector of WIDTH uints. Word i of a written buffer holds i * STRIDE + salt.
// UNROLL is 16 / WIDTH. A work-group takes FETCHES rows of adjacent elements.

#define FIRST (get_group_id(0) * get_local_size(0) * FETCHES + get_local_id(0))

typedef union {
  T whole;
  uint lanes[WIDTH];
} Element;

kernel void write_words(global T* words, uint salt, global uint* launches) {
  Element ramp;
  for (uint lane = 0; lane < WIDTH; ++lane) ramp.lanes[lane] = lane * STRIDE + salt;
#pragma unroll
  for (uint row = 0; row < FETCHES; ++row) {
    const size_t at = FIRST + row * get_local_size(0);
    words[at] = ramp.whole + (uint)at * WIDTH * STRIDE;
  }
  if (get_global_id(0) == 0) ++*launches;
}

kernel void sum_words(global const T* restrict words, global uint* restrict sums, global uint* launches) {
  global const T* first = words + FIRST;
  T total = 0;
  // Sixteen words at a time. More wide loads at once are slower on NVIDIA.
#pragma unroll UNROLL
  for (uint row = 0; row < FETCHES; ++row) total += first[row * get_local_size(0)];
  const Element parts = {total};
  uint sum = 0;
  for (uint lane = 0; lane < WIDTH; ++lane) sum += parts.lanes[lane];
  sums[get_global_id(0)] = sum;
  if (get_global_id(0) == 0) ++*launches;
}
