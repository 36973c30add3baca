// The first parameters of every kernel.
#define OUTPUTS global int *failure, global uint *out

// Notes the line and the code of a call that fails.
#define TRY(...)                  \
  do {                            \
    const int code = __VA_ARGS__; \
    if (code != CLK_SUCCESS) {    \
      failure[0] = __LINE__;      \
      failure[1] = code;          \
    }                             \
  } while (0)

#define AT_ONCE get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT
#define ONE_ITEM AT_ONCE, ndrange_1D(1)

// Enough for a command that fails to wait for the result to be caught.
#define LONG 500000

uint after_rounds(uint value, uint rounds) {
  for (; rounds > 0; --rounds) value = (value ^ value >> 7) * 0x9e3779b1u + 1;
  return value;
}
