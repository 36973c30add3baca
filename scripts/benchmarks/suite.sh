#!/usr/bin/env bash
# The default run less the fuzzer, with a kernel cache of its own.
# shellcheck disable=SC2154 # measure sets seconds

less_fuzzer=(-a 'fuzz/*' -a 'regressions/*')
default_run() { POCL_CACHE_DIR=$PWD/cache$1 measure_run -j "$1" "${less_fuzzer[@]}"; }

default_run 2
cold=$seconds
figure "The default run of $(ocltst -l "${less_fuzzer[@]}" | wc -l) sub-tests, two workers, cold" "$seconds" s "under 360"
default_run 2
figure "  warm" "$seconds" s "under 60"
default_run 1
figure "  one worker against two, cold" "$seconds / $cold" times "at least 1.7"
