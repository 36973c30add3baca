// Translation units, each chosen by a macro. CALLER and CALLEE together answer 1234.
int hundreds(int count);
kernel void add_ones(global int* out);

#if defined(CALLER)
static int own(void) { return 1000; }

kernel void answer(global int* out) { *out = own() + hundreds(2) + 34; }

#elif defined(CALLEE)
static int own(void) { return 100; }

int hundreds(int count) { return count * own(); }

#elif defined(READER)
extern constant int tens[];

kernel void answer(global int* out) { *out = 1204 + tens[get_global_id(0) + 2]; }

#elif defined(TABLE)
constant int tens[] = {10, 20, 30};

#elif defined(KERNEL_CALLER)
kernel void answer(global int* out) {
  *out = 1230;
  add_ones(out);
}

#elif defined(KERNEL_CALLEE)
kernel void add_ones(global int* out) { *out += 4; }

// These two need nothing of OpenCL C 1.2.
#elif defined(OTHER_CALLER)
kernel void answer(global int* out) { *out = hundreds(*out); }

#elif defined(OTHER_CALLEE)
int hundreds(int count) { return count * 200; }

#elif defined(PRINTING_CALLER)
void report(int number);

kernel void greet(int number) {
  printf("first unit %d %s\n", number, "before");
  report(number + 1);
  printf("%s, first unit\n", "after");
}

#elif defined(PRINTING_CALLEE)
void report(int number) { printf("second unit %x %s\n", number, "between"); }

#elif defined(PRINTING_KERNEL)
kernel void part(int number) { printf("%s of another unit %d\n", "kernel", number); }
#endif
