#!/usr/bin/env bash
# The default run, with a kernel cache of its own.
# shellcheck disable=SC2154 # measure sets seconds

default_run() { POCL_CACHE_DIR=$PWD/cache$1 measure_run -j "$1"; }

default_run 2
cold=$seconds
figure "The default run of $(ocltst -l | wc -l) sub-tests, two workers, cold" "$seconds" s "under 180"
default_run 2
figure "  warm" "$seconds" s
default_run 1
figure "  one worker against two, cold" "$seconds / $cold" times "at least 1.7"
