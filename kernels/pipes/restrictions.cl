// Valid as it is. Each option adds one misuse.
#if WITH_read_write
kernel void both_ends(read_write pipe uint p) {}
#elif WITH_member
struct Holder { read_only pipe uint p; };
#elif WITH_pointer
kernel void by_pointer(read_only pipe uint* global* p) {}
#elif WITH_program_scope
global pipe uint everywhere;
#elif WITH_returned
pipe uint same(pipe uint p) { return p; }
#endif

kernel void ends(read_only pipe uint from, write_only pipe uint to, pipe uint unqualified) {
  uint word = 0;
  read_pipe(from, &word);
  read_pipe(unqualified, &word);
  write_pipe(to, &word);
#if WITH_write_to_read_only
  write_pipe(from, &word);
#elif WITH_write_to_unqualified
  write_pipe(unqualified, &word);
#elif WITH_read_from_write_only
  read_pipe(to, &word);
#elif WITH_operator
  word = from + 1;
#elif WITH_variable
  pipe uint variable;
#endif
}
