// A work-item has VALUES values of type LANE, and a window of WINDOW halves that it keeps in the address space
// HOME. With GENERIC the host chooses that at run time. The STATEMENTS move the i-th vector between the two.
#if LANE_SIZE == 2
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#elif LANE_SIZE == 8 && defined(cl_khr_fp64)
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define IN_GLOBAL 0
#define IN_LOCAL 1
#define IN_PRIVATE 2

// Windows are copied as bytes, which may alias halves. `pieces` is this again, which keeps the loops rolled.
#define PIECES (WINDOW / 8)

#if defined(GENERIC)
#define SPACE
#elif HOME == IN_GLOBAL
#define SPACE global
#define OWN_WINDOW window
#elif HOME == IN_LOCAL
#define SPACE local
#define OWN_WINDOW local_window
#elif HOME == IN_PRIVATE
#define SPACE private
#define OWN_WINDOW private_window
#else
#define SPACE constant
#define OWN_WINDOW (constant_windows + item * WINDOW)
#endif

#define STATEMENT(number, text) \
  case number: text; break;

kernel void run_statement(uint statement, global uchar16* windows, constant half* constant_windows,
                          local ushort16* group_windows, global LANE* all_values, global half* source_windows,
                          uint home, uint shift, uint width, uint pieces) {
  const size_t item = get_global_id(0);
  global uchar16* const window = windows + item * PIECES;
  local uchar16* const local_window = (local uchar16*)group_windows + get_local_id(0) * PIECES;
  uchar16 private_window[PIECES] __attribute__((aligned(32)));
  for (uint i = 0; i < pieces; ++i) {
    if (HOME == IN_LOCAL) local_window[i] = window[i];
    if (HOME == IN_PRIVATE) private_window[i] = window[i];
  }

#if defined(GENERIC)
  half* halves = (global half*)window;
  if (home == IN_LOCAL) halves = (local half*)local_window;
  if (home == IN_PRIVATE) halves = (private half*)private_window;
#else
  SPACE half* halves = (SPACE half*)OWN_WINDOW;
#endif
  halves += shift;
  global LANE* const values = all_values + item * VALUES;
  global half* const sources = source_windows + item * WINDOW + shift;

  for (uint i = 0; i < VALUES / width; ++i) {
    switch (statement) { STATEMENTS }
  }

  for (uint i = 0; i < pieces; ++i) {
    if (HOME == IN_LOCAL) window[i] = local_window[i];
    if (HOME == IN_PRIVATE) window[i] = private_window[i];
  }
}
