#!/usr/bin/env bash
# A list of the Khronos CTS, run by ocltst and by the CTS's own script, on the first device of platform 0.
#   --peer cts-list=PATH/test_conformance/LIST.csv --peer cts-script=PATH/run_conformance.py
# CTS_DEVICE_TYPE=GPU tells the script the type of that device (CPU).
# The list stands in a ready build. Each side starts with an empty kernel cache, as a night with a new driver does.
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets seconds

has_peer cts-list "a list of the CTS beside its own script" || return 0
has_peer cts-script "a list of the CTS beside its own script" || return 0

# with_empty_cache MEASURER ARGUMENT...
with_empty_cache() {
  local cache
  cache=$(mktemp -d -p "$PWD")
  XDG_CACHE_HOME=$cache POCL_CACHE_DIR=$cache "$@"
}

device_type=CL_DEVICE_TYPE_${CTS_DEVICE_TYPE:-CPU}
with_empty_cache measure env -C "$(dirname "${peers[cts-list]}")" \
  python3 -W ignore "${peers[cts-script]}" "${peers[cts-list]}" "$device_type" "log=$PWD"
script_seconds=$seconds
if ! grep -q ' PASSED .*s, test ' output; then
  echo "cts-list: the script passed no row: $(tail -n 1 output)" >&2
  return 1
fi
figure "run_conformance.py: $(grep -c 's, test ' output) rows, $(grep -c ' FAILED .*s, test ' output) failed" "$script_seconds" s

for workers_and_target in 2:0.6 1:1.1; do
  workers=${workers_and_target%:*}
  with_empty_cache measure_run -m "${peers[cts-list]}" -p 0 -g 0 -j "$workers"
  figure "ocltst -j $workers: $(tail -n 1 output | sed 's/ in .*//')" "$seconds" s
  figure "  against the script" "$seconds / $script_seconds" times "at most ${workers_and_target#*:}"
done
