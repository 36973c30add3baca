#!/usr/bin/env bash
# A device is held only to the text of its own version.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

# run_as VERSION ID
run_as() {
  "$build/bin/ocltst" --wrap "$build/tests/lib/libclaimed_version.so:version=$1" -m "${2%%/*}" -t "$2" || (($? == 1))
}

# Each sub-test skips on the first version, and is judged on the second.
while read -r before since id; do
  expect 0 '0 passed, 0 failed, 1 skipped' run_as "$before" "$id"
  expect 0 ', 0 skipped' run_as "$since" "$id"
done <<'END'
1.0 1.1 errors/clCreateContext/unknown_property
1.0 1.1 errors/clEnqueueCopyBuffer/overlap_of_sub_buffers
1.0 1.1 errors/clEnqueueReadBuffer/foreign_event
1.1 1.2 errors/clEnqueueMapBuffer/size_zero
1.1 1.2 program/LinkFailure/undefined_function
2.1 2.2 events/CallbackOfUserEvent/running-before
2.1 2.2 program/IncludeFolder/quoted
2.2 3.0 errors/clEnqueueReadImage/dst_slice_pitch_of_2d
2.2 3.0 errors/clGetCommandQueueInfo/size_of_host_queue
3.0 3.1 errors/clSetKernelArg/buffer_for_image
3.0 3.1 errors/clSetKernelArg/image_for_buffer
END

# A kernel test file gets the oldest language that it asks for, not the device's newest.
printf '#if __OPENCL_C_VERSION__ != 120\n#error another language\n#endif\nkernel void k() {}\n' >plain.cl
expect 0 '1 passed' "$build/bin/ocltst" -m plain.cl --wrap "$build/tests/lib/libclaimed_version.so:version=3.1"
