#!/usr/bin/env bash
# What users made for a release works with every later one: the manual's wrapper `strict` as that release built it for
# x86-64, a file of rows, and a capture that was taken with those rows.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

PATH=$build/bin:$build/tests/lib:$PATH
export OPENCL_LAYERS=$build/tests/lib/libmodern.so

for stored in "$source"/tests/released/*/wrapper; do
  expect 0 '256 bytes are as recorded' ocltst replay "$stored/capture.trace"
  export OCLTST_FUNCTIONS=$stored/rows.txt
  expect 0 '256 bytes are as recorded' ocltst replay "$stored/capture.trace"
  expect 0 right ocltst exec --wrap check --wrap fault:call=clEnqueueZeroACME,rate=0.5 -- modern_program device_usm

  [[ $(uname -m) == x86_64 ]] || continue
  strict=$stored/libstrict.so
  expect 0 right ocltst exec --wrap trace --wrap "$strict" -- modern_program device_usm
  expect 1 'clEnqueueMemcpyINTEL failed' \
    ocltst exec --wrap "$strict" --wrap fault:call=clEnqueueMemcpyINTEL -- modern_program device_usm
  expect 2 "nearest: allow" ocltst exec --wrap "$strict:alow=clFinish" -- modern_program device_usm
done
