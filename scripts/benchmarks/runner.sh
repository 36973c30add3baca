#!/usr/bin/env bash
# What the runner costs for each sub-test, and what dispatch adds to a call.
# shellcheck disable=SC2154 # measure sets seconds and megabytes

measure ocltst -m trivial --param count=1000000 --out run
figure "A trivial sub-test, of 1,000,000 in one worker, journalled" "$seconds" us "at most 25"
figure "  the largest process of that run" "$megabytes" MB "under 300"
ours=$seconds
measure dd if=run/results.jsonl of=copy bs=$(($(stat -c %s run/results.jsonl) / 1000000)) status=none
figure "  against copying its journal line by line" "$ours / $seconds" times

dispatch_cost --benchmark_format=json >calls.json 2>/dev/null
median_ns() { jq ".benchmarks[] | select(.name == \"$1_median\") | .cpu_time" calls.json; }
figure "What dispatch and the flight recorder add to clSetKernelArg" \
  "$(median_ns dispatch) - $(median_ns loader)" ns "at most 10"
figure "  against the loader alone" "$(median_ns dispatch) / $(median_ns loader)" times
