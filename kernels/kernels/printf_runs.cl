kernel void print_ids(global int* results, uint tag) {
  const uint id = get_global_id(0);
  if (id % 3 != 1) results[id] = printf("<%u:%u>\n", tag, id);
}

kernel void print_in_turn(uint count) {
  printf("first,");
  for (uint i = 0; i < count; ++i) printf("%u,", i);
  printf("%s\n", "last");
}
