#!/usr/bin/env bash
# What it costs to find the first wrong launch, against one replay on each side, with a warm kernel cache.
#   --peer capture=DIR      the capture of a real program
#   --peer bug=LIBRARY      a wrapper that spoils one of its kernels
# shellcheck disable=SC2154 # scripts/bench sets peers, seconds and megabytes

# find_wrong_launch WHAT CAPTURE SUSPECT_OPTION...
find_wrong_launch() {
  local what=$1 capture=$2 plain=0
  shift 2
  measure_run replay "$capture" --reference 0 --out files "$@" # Fills the kernel cache.
  for _ in reference suspect; do
    measure_run replay "$capture"
    plain=$(jq -n "$plain + $seconds")
  done
  measure_run replay "$capture" --reference 0 --out files2 "$@"
  rm -rf files files2
  grep -q 'the worst first' output
  figure "first wrong launch: $what" "$seconds / $plain" times "at most 3"
}

for launches in 50 500; do
  tenth_megabytes=${megabytes:-}
  ocltst exec --wrap capture --out chain$launches -- chain_program $launches 2>errors
  find_wrong_launch "the last of $launches, each with 1 MB of output" chain$launches --build-options -DBUG
done
figure "  memory, against a tenth as many" "$megabytes / $tenth_megabytes" times "about 1"

has_peer capture "a real program" && has_peer bug "a real program" || return 0
find_wrong_launch "a real program" "${peers[capture]}" --wrap "${peers[bug]}"
