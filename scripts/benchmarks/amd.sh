#!/usr/bin/env bash
# The same sub-tests in ocltst and in AMD's, with the kernel cache warm.
#   --peer amd=PATH/ocltst          AMD's runner, in a build that starts on a CPU device
#   --peer amd-twins=PATH/lib.so    tests/bench/amd_twins.cpp, as a module of that build
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets seconds

has_peer amd "the runner beside AMD's ocltst" && has_peer amd-twins "the runner beside AMD's ocltst" || return 0

# beside WHAT TARGET ROUNDS THEIR_TEST OUR_ARGUMENT...    Takes turns, and gives the medians after a first round.
beside() {
  local what=$1 target=$2 rounds=$3 their_test=$4 ours=() theirs=()
  shift 4
  for ((round = 0; round <= rounds; ++round)); do
    measure "${peers[amd]}" -c -p 0 -m "${peers[amd-twins]}" -t "$their_test"
    # Its exit code is always 0.
    grep -qE 'Total Passed Tests: +1 ' output || { tail output >&2; return 1; }
    theirs+=("$seconds")
    rm -rf run
    measure ocltst --out run "$@"
    ours+=("$seconds")
  done
  figure "$what" "$(median "${ours[@]:1}")" s
  figure "  against AMD's ocltst" "$(median "${ours[@]:1}") / $(median "${theirs[@]:1}")" times "at most $target"
}

beside "200 sub-tests that build and launch the same kernel" 0.1 3 SameKernel -m small_kernels -t SameKernel
beside "200 sub-tests that build and launch a kernel of their own" 1 3 OwnKernel -m small_kernels -t OwnKernel
beside "100,000 trivial sub-tests" 1 5 Trivial -m trivial --param count=100000
beside "Start to exit, with one trivial sub-test" 1.2 31 OneTrivial -m trivial --param count=1
