#!/usr/bin/env bash
# What users stored with a release opens whole in every later one. Each folder here was written by a release, in that
# version of the formats, and is never changed.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

PATH=$build/bin:$PATH

declare -A callbacks=([1]='1 callback' [2]='2 callbacks')

for stored in "$source"/tests/released/*/; do
  ocltst report "$stored/run" --format csv | grep -oE '^[^ ,]+/[^ ,]+,[a-z]+' | diff -u "$stored/statuses" -
  expect 0 pocl_abort_on_pthread_error ocltst report "$stored/run" --format html
  rm -rf run
  cp -r "$stored/run" .
  # A run resumes only on its own device and builds of the driver and the modules, so the copy gets this machine's.
  rm -rf here
  ocltst -m events -m addressspace -t 'CallbackAtStatus[0]' -t 'Private[0]' --out here >/dev/null || true
  for field in 'devices[0].'{name,driver_version,driver_build_id} module_builds.{events,addressspace}; do
    query=".$field // empty"
    old=$(jq -r "$query" "$stored/run/results.jsonl")
    [[ -z $old ]] || sed -i "s/\"$old\"/\"$(jq -r "$query" here/results.jsonl)\"/g" run/results.jsonl
  done
  expect 1 '1 failed as expected, 1 unexpected' ocltst --resume run
  rm -rf merged
  expect 1 '1 failed as expected, 1 unexpected' ocltst merge "$stored/run" --out merged
  expect 0 'Regressions: 0' ocltst compare "$stored/run" merged
  expect_lines "$(ocltst -l -m events --baseline "$stored/baseline.txt" 2>&1 >/dev/null)" <<<''
  ocltst trace "$stored/calls.trace" --format jsonl | jq -c '[.function, .thread, .result]' | diff -u "$stored/calls" -
  expect 0 "${callbacks[$(basename "$stored")]} and 1168 bytes are as recorded" ocltst replay "$stored/capture.trace"
done

# These came with version 2.
stored=$source/tests/released/2
expect 0 ',critical,SIGABRT-PTHREAD-ERROR-in-pocl_event_updated-N-Invalid-argument-N-66e4bb,"OpenCL API' ocltst report "$stored/run" --format csv
expect 0 '# A callback never comes' ocltst report "$stored/run" --format baseline
expect 1 'DIFFERENT  ' ocltst replay "$stored/failure.trace"
