#!/usr/bin/env bash
# How far and how fast a long program is reduced, and what capturing costs in time and memory. The program whose
# time is taken is clpeak: --peer clpeak=/usr/bin/clpeak
# shellcheck disable=SC2154 # scripts/bench sets peers, seconds and megabytes

ocltst exec --wrap capture --out long -- captured_program long_run 2>errors
bad_copy=fault:call=clEnqueueCopyBuffer,arg=size:52,action=
calls_left() { sed -nE 's/^wrote .*: ([0-9]+) calls.*/\1/p' output; }

measure ocltst reduce long --wrap "${bad_copy}crash" --emit bug.c
figure "reduce: 10,000 calls of which one crashes, calls left" "$(calls_left)" calls "at most 25"
figure "  time" "$seconds" s "under 60"
measure ocltst reduce long --wrap "${bad_copy}drop" --reference 0 --emit bug.c
figure "reduce: 10,000 calls of which one is lost, calls left" "$(calls_left)" calls "at most 25"
figure "  time" "$seconds" s "under 60"

for stream in long longer; do
  ocltst exec --wrap capture --out $stream-stream -- captured_program ${stream}_stream 2>errors
  tenth_seconds=$seconds tenth_megabytes=$megabytes
  measure ocltst reduce $stream-stream --wrap "${bad_copy}crash" --emit bug.c
done
figure "reduce: 100,000 calls that fill one buffer piece by piece" "$seconds" s
figure "  against a tenth as many" "$seconds / $tenth_seconds" times "about 10"
figure "  memory, against a tenth as many" "$megabytes / $tenth_megabytes" times "at most 10"

if has_peer clpeak "the time that capturing adds to clpeak"; then
  compute=("${peers[clpeak]}" --compute-sp --compute-dp --compute-integer)
  "${compute[@]}" >output # Fills the kernel cache.
  measure "${compute[@]}"
  bare=$seconds
  measure ocltst exec --wrap capture --out clpeak -- "${compute[@]}" 2>errors
  figure "capture / bare run: time of clpeak's compute tests" "$seconds / $bare" x "at most 1.2"
fi

measure captured_program gigabytes
bare=$megabytes
measure ocltst exec --wrap capture --out large -- captured_program gigabytes 2>errors
figure "capture: size of a large one" "$(du -sb large | cut -f1) / 1e9" GB
figure "  memory beyond the program's, to record it" "$megabytes - $bare" MB "under 200"
measure ocltst replay large
figure "  to replay it" "$megabytes - $bare" MB "under 200"
rm -r large
