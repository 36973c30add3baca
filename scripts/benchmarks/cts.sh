#!/usr/bin/env bash
# The tests of halves, sub-groups and relational functions beside the Khronos CTS's shortened ones, each in one process
# and with no kernel cache. It needs a driver that has all three, such as Intel's CPU runtime.
#   --peer cts-build=PATH/test_conformance
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets seconds

has_peer cts-build "halves, sub-groups and relational functions beside the CTS" || return 0

our_total=0
their_total=0
# beside AREA ARGUMENT...    The arguments select what the CTS has in that area.
beside() {
  local area=$1 ours
  shift
  measure_run --cold -j 1 "$@"
  ours=$seconds
  figure "$area: $(ocltst -l "$@" | wc -l) sub-tests" "$ours" s
  measure "${peers[cts-build]}/$area/test_$area" -w
  figure "  test_$area -w against that" "$seconds / $ours" times "at least 5"
  our_total+=" + $ours"
  their_total+=" + $seconds"
}

beside half -m half -m kernels -t 'half/Load/*' -t 'half/Store*' -t 'half/RoundTrip/*' -t 'kernels/StoreHalf/*'
beside subgroups -m subgroups -a 'subgroups/WorkGroup*' -a 'subgroups/Edge*' -a RequiredSize -a OneValue -a Predicates -a InFunction
beside relationals -m builtins -m half -t Relational -t 'builtins/Shuffle*' -t Swizzle
figure "The CTS against ocltst, all three" "($their_total) / ($our_total)" times "at least 5"
