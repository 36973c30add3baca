// PIPES is EACH(0) EACH(1) and so on.
kernel void many(
#define EACH(n) write_only pipe uint p##n,
    PIPES uint first) {
#undef EACH
  uint word;
#define EACH(n)     \
  word = first + n; \
  write_pipe(p##n, &word);
  PIPES
}
