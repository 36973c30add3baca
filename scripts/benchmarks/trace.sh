#!/usr/bin/env bash
# What tracing adds to a cheap call, beside the call logging of Intel's intercept layer, and the memory that
# ten million calls need. The peer is that layer's library: --peer intercept=PATH/libOpenCL.so
# shellcheck disable=SC2154 # scripts/bench sets peers, seconds and megabytes

trace_calls=2000000

# best_of THREADS COMMAND...    Prints the least processor time of one call in five runs, in nanoseconds. The
# last run's files stay in the folder `out`.
best_of() {
  local threads=$1
  shift
  for _ in 1 2 3 4 5; do
    rm -rf out
    "$@" traced_program calls "$trace_calls" "$threads" 2>errors
  done | sort -g | sed -n 1p
}

bytes_a_call() { echo "$(du -sb out | cut -f1) / $trace_calls"; }

for threads in 1 4; do
  what="clSetKernelArg from $threads thread(s)"
  bare=$(best_of "$threads" env)
  added="($(best_of "$threads" ocltst exec --wrap trace --out out --) - $bare)"
  bytes=$(bytes_a_call)
  figure "trace: time added to $what" "$added" ns
  figure "trace: bytes for $what" "$bytes" B
  has_peer intercept "trace beside Intel's intercept layer" || continue
  peer_added="($(best_of "$threads" env LD_PRELOAD="${peers[intercept]}" CLI_CallLogging=1 CLI_LogToFile=1 \
    CLI_DumpDir="$PWD/out") - $bare)"
  peer_bytes=$(bytes_a_call)
  figure "intercept layer: time added to $what" "$peer_added" ns
  figure "intercept layer: bytes for $what" "$peer_bytes" B
  figure "trace / intercept layer: time, $threads thread(s)" "$added / $peer_added" x "at most 0.1"
  figure "trace / intercept layer: bytes, $threads thread(s)" "($bytes) / ($peer_bytes)" x "at most 0.5"
done

rm -rf out
measure traced_program calls 10000000 4
bare=$megabytes
measure ocltst exec --wrap trace --out out -- traced_program calls 10000000 4 2>errors
figure "trace: memory added by recording ten million calls" "$megabytes - $bare" MB "under 100"
for format in text jsonl chrome summary; do
  measure bash -c "ocltst trace out --format $format >/dev/null"
  figure "trace: memory to print them as $format" "$megabytes" MB "under 100"
  figure "trace: time to print them as $format" "$seconds" s
done
