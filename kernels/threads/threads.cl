#ifndef FACTOR
#define FACTOR 3
#endif

// Not atomic: two launches that overlap lose a step, and two in the wrong order give another value.
kernel void advance(global uint* to, global const uint* from, uint amount) {
  to[get_global_id(0)] = from[get_global_id(0)] * FACTOR + amount;
}
