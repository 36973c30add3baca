global int counter = 100;

kernel void answer(global int* out) { *out = ++counter; }
