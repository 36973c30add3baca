#define FACTOR 1
#include "scale.clh"
kernel void broken(global int* out) { *out = no_such_name; }
