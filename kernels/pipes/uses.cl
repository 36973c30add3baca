// One work-item passes `count` packets on, and counts the calls that fail.
#define RELAY(manner)                                                                                     \
  kernel void relay_##manner(read_only pipe uint from, write_only pipe uint to, uint count, global uint* scratch, \
                             global uint* failures)
#define TRY(call) *failures += (call) != 0
#define PASS_ON_THROUGH(pointer)      \
  for (uint i = 0; i < count; ++i) {  \
    TRY(read_pipe(from, pointer));    \
    TRY(write_pipe(to, pointer));     \
  }

#if ALL || WANT_relay_private
RELAY(private) {
  uint word;
  PASS_ON_THROUGH(&word)
}
#endif

#if ALL || WANT_relay_local
RELAY(local) {
  local uint word;
  PASS_ON_THROUGH(&word)
}
#endif

#if ALL || WANT_relay_global
RELAY(global) { PASS_ON_THROUGH(scratch) }
#endif

#if ALL || WANT_relay_function
int pass_one_on(pipe uint from, write_only pipe uint to, uint* generic_word) {
  return read_pipe(from, generic_word) || write_pipe(to, generic_word);
}

RELAY(function) {
  uint word;
  for (uint i = 0; i < count; ++i) TRY(pass_one_on(from, to, i % 2 ? (uint*)&word : (uint*)scratch));
}
#endif

// The second read must give the same, and the second write must win.
#if ALL || WANT_relay_indices_twice
RELAY(indices_twice) {
  reserve_id_t in = reserve_read_pipe(from, count);
  reserve_id_t out = reserve_write_pipe(to, count);
  TRY(!is_valid_reserve_id(in) || !is_valid_reserve_id(out));
  if (*failures) return;
  for (uint i = 0; i < 2 * count; ++i) {
    uint word;
    TRY(read_pipe(from, in, i % count, &word));
    if (i < count) word = ~word;
    TRY(write_pipe(to, out, i % count, &word));
  }
  commit_read_pipe(from, in);
  commit_write_pipe(to, out);
}
#endif

// With a reservation for each of up to 32 packets, all active at once.
#if ALL || WANT_relay_all_reserved
RELAY(all_reserved) {
  reserve_id_t in[32];
  reserve_id_t out[32];
  for (uint i = 0; i < count; ++i) {
    in[i] = reserve_read_pipe(from, 1);
    out[i] = reserve_write_pipe(to, 1);
    TRY(!is_valid_reserve_id(in[i]) || !is_valid_reserve_id(out[i]));
  }
  if (*failures) return;
  for (uint i = count; i-- > 0;) {
    uint word;
    TRY(read_pipe(from, in[i], 0, &word));
    TRY(write_pipe(to, out[i], 0, &word));
  }
  for (uint i = 0; i < count; ++i) {
    commit_read_pipe(from, in[i]);
    commit_write_pipe(to, out[i]);
  }
}
#endif

#if ALL || WANT_in_turn
kernel void in_turn(write_only pipe uint to) {
  for (uint turn = get_local_size(0); turn-- > 0;) {
    if (turn == get_local_id(0)) {
      reserve_id_t id = reserve_write_pipe(to, 1);
      if (is_valid_reserve_id(id)) {
        const uint word = turn;
        write_pipe(to, id, 0, &word);
        commit_write_pipe(to, id);
      }
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}
#endif

#define ASK(name, access)                                         \
  kernel void name(access pipe uint p, global uint* answers) {    \
    answers[0] = get_pipe_max_packets(p);                         \
    answers[1] = get_pipe_num_packets(p);                         \
  }
#if ALL || WANT_ask_reader
ASK(ask_reader, read_only)
#endif
#if ALL || WANT_ask_writer
ASK(ask_writer, write_only)
#endif

// Alone, since the macro crashes a compiler.
#if WANT_null_id
kernel void null_id(global uint* is_valid) { *is_valid = is_valid_reserve_id(CLK_NULL_RESERVE_ID); }
#endif
