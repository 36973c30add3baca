// The host defines one of these names, and builds with -cl-std=CL3.1. No extension is enabled.
kernel void answer(global int* out) {
  const uint zero = get_global_id(0);
#if defined(VERSION_MACRO)
  *out = CL_VERSION_3_1;
#elif defined(BIT_OPERATIONS)
  *out = bit_reverse(bitfield_insert(zero, 3u, 28, 2)) + bitfield_extract_unsigned(zero + 0x700, 8, 4);
#elif defined(DOT_PRODUCT)
  *out = dot_4x8packed_ss_int(zero + 0x01ff0203, 0x05060708);
#elif defined(SUB_GROUPS)
  *out = sub_group_broadcast((short)1, zero) + sub_group_shuffle(2, zero) + sub_group_shuffle_up(4, zero) +
         sub_group_rotate(8, zero);
#elif defined(PRINT_SIZES)
  *out = 1;
  printf("%zu %zx %td", (size_t)zero + 12, (size_t)0xfedcba98, out - (out + 1));
#endif
}
