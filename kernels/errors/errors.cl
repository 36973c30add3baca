// One argument of each kind, so that each can be given a wrong value. No launch, even one that should have been
// refused, reaches outside its buffer.
kernel void scale(global int* data, int factor, local int* scratch) {
  scratch[0] = factor;
  data[0] *= scratch[0];
}

kernel __attribute__((reqd_work_group_size(2, 1, 1))) void pairs(global int* data) { data[0] = 2; }
