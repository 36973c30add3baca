// The host defines TYPES(DO) as DO(T, row) for each type. A row of `facts` is a Facts of layout.cpp.
#include "types.clh"

// A byte before each variable tempts the compiler to misplace it.
#define AT_PROGRAM_SCOPE(T, row)                                          \
  typedef T named##row;                                                   \
  typedef struct { char before; T member; char after; } plain##row;       \
  typedef struct __attribute__((packed)) { char before; T member; } packed##row; \
  constant char constant_byte##row = 1;                                   \
  constant T constant##row = (T)(2);

#define AT_KERNEL_SCOPE(T, row) \
  local char local_byte##row;   \
  local T local##row;           \
  char private_byte##row;       \
  T private##row;

#define DISTANCE(from, to) (uint)((global char*)(to) - (global char*)(from))
#define PLACE(space, row)               \
  *fact++ = (uint)(size_t)&space##row; \
  *fact++ = (size_t)&space##_byte##row - (size_t)&space##row < sizeof(space##row);

#define TELL(T, row)                                        \
  {                                                         \
    global uint* fact = facts + 20 * row;                   \
    global T* array = (global T*)facts;                     \
    global plain##row* plain = (global plain##row*)facts;   \
    global packed##row* tight = (global packed##row*)facts; \
    uint evaluations = 0;                                   \
    *fact++ = sizeof(T);                                    \
    *fact++ = sizeof(private##row);                         \
    *fact++ = DISTANCE(array, array + 1);                   \
    *fact++ = vec_step(T);                                  \
    *fact++ = vec_step(named##row);                         \
    *fact++ = vec_step(private##row);                       \
    *fact++ = vec_step(array[evaluations++]);               \
    *fact++ = evaluations;                                  \
    *fact++ = DISTANCE(plain, &plain->member);              \
    *fact++ = DISTANCE(plain, &plain->after);               \
    *fact++ = DISTANCE(plain, plain + 1);                   \
    *fact++ = DISTANCE(tight, &tight->member);              \
    *fact++ = DISTANCE(tight, &tight[2].member);            \
    *fact++ = sizeof(packed##row);                          \
    PLACE(private, row)                                     \
    PLACE(local, row)                                       \
    PLACE(constant, row)                                    \
  }

TYPES(AT_PROGRAM_SCOPE)

kernel void tell_layout(global uint* facts) {
  TYPES(AT_KERNEL_SCOPE)
  TYPES(TELL)
}
