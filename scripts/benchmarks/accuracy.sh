#!/usr/bin/env bash
# libaccuracy.so beside the Khronos CTS, on as many scalar floats and cores, with the kernel cache warm.
#   --peer cts=PATH/test_bruteforce
# ACCURACY_BITS=N tries 2^N inputs of each function, from 22 to 29 (28).
# On a GPU (OCL_ICD_VENDORS=nvidia.icd) it also tries sin on every float.
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets seconds

# accuracy FUNCTION INPUTS
accuracy() {
  rm -rf run
  measure_run -m accuracy -t "accuracy/Scalar/$1-float*" --param "inputs=$2" --out run
  if grep 'of the first\|^CRASH\|^TIMEOUT\|^SKIP' output >&2; then
    echo "accuracy: $1 did not try all its inputs" >&2
    return 1
  fi
}

if ocltst devices | grep -qw GPU; then
  accuracy sin $((1 << 22))
  accuracy sin all
  figure "sin on all 2^32 floats" "$seconds" s "under 5"
else
  echo "Left out: sin on all 2^32 floats (needs a GPU)"
fi

has_peer cts "math functions beside test_bruteforce" || return 0

bits=${ACCURACY_BITS:-28}
# bruteforce FUNCTION BITS    Scalar floats only, without relaxed math. It tries one input in 8 times its factor.
bruteforce() { measure "${peers[cts]}" -1 -d -r -w "-[$((1 << (29 - $2)))]" "$1"; }

product=1
for function in sin cos exp log tanh; do
  accuracy $function $((1 << 22))
  bruteforce $function 20
  accuracy $function $((1 << bits))
  ours=$seconds
  bruteforce $function "$bits"
  figure "$function on 2^$bits floats" "$ours" s
  figure "  test_bruteforce against that" "$seconds / $ours" times "at least 1"
  product+=" * $seconds / $ours"
done
figure "test_bruteforce against ocltst, the geometric mean of the five" "pow($product; 1 / 5)" times "at least 3"
