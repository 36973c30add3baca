#!/usr/bin/env bash
# The default run, with a kernel cache of its own.
# shellcheck disable=SC2154 # measure sets seconds

# The driver's bugs are work like any other here.
default_run() {
  # shellcheck disable=SC2016 # the inner shell expands it
  POCL_CACHE_DIR=$PWD/cache$1 measure sh -c 'ocltst -j "$0"; [ $? -le 1 ]' "$1"
}

default_run 2
cold=$seconds
figure "The default run of $(ocltst -l | wc -l) sub-tests, two workers, cold" "$seconds" s "under 360"
default_run 2
figure "  warm" "$seconds" s "under 60"
default_run 1
figure "  one worker against two, cold" "$seconds / $cold" times "at least 1.7"
