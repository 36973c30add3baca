#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif

kernel void count_sub_groups(global uint* out) {
  if (get_global_id(0) == 0) vstore2((uint2)(get_num_sub_groups(), get_max_sub_group_size()), 0, out);
}
