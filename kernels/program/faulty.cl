// Each macro turns on one mistake.
int not_defined_anywhere(int);

kernel void answer(global int* out) {
  *out = 42;
#if defined(SYNTAX)
  *out = = 1;
#elif defined(UNDECLARED)
  *out = not_declared_anywhere;
#elif defined(DIRECTIVE)
#error stopped_on_purpose
#elif defined(NO_HEADER)
#include "not_found_anywhere.h"
#elif defined(UNDEFINED)
  *out = not_defined_anywhere(*out);
#elif defined(WARNING)
#warning warned_on_purpose
#endif
}
