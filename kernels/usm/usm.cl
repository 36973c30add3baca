uint stirred(uint word) { return word * 5 + get_global_id(0); }

kernel void stir(global const uint* from, global uint* to) { to[get_global_id(0)] = stirred(from[get_global_id(0)]); }

kernel void stir_constant(constant uint* from, global uint* to) {
  to[get_global_id(0)] = stirred(from[get_global_id(0)]);
}

// Each row of work-items stirs the words at one of the addresses.
kernel void stir_each(global const uintptr_t* addresses) {
  global uint* word = (global uint*)addresses[get_global_id(1)] + get_global_id(0);
  *word = stirred(*word);
}

// In two halves, since a device may lack 64-bit integers.
kernel void address_of(global const uint* pointer, global uint2* address) {
  const uint2 halves = (uint2)((uint)(uintptr_t)pointer, (uint)((uintptr_t)pointer >> 16 >> 16));
#ifdef __ENDIAN_LITTLE__
  *address = halves;
#else
  *address = halves.yx;
#endif
}

kernel void count(global uint* counter) { atomic_inc(counter); }

// Keeps the queue busy for some milliseconds.
kernel void dawdle(global uint* word) {
  uint value = *word;
  for (int round = 0; round < 4000000; ++round) value = (value ^ value >> 7) * 0x9e3779b1u + 1;
  *word = value;
}

kernel void three_kinds(global uint* out, uint number, local uint* scratch) { *out = *scratch = number; }
