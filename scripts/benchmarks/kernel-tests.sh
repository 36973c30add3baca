#!/usr/bin/env bash
# Piglit's kernel tests, run by ocltst and by piglit's own program, with the kernel cache warm.
#   --peer piglit=PIGLIT/bin/cl-program-tester, in an installed or unpacked piglit that has its tests
# KERNEL_TESTS_EVERY=N takes every Nth file (30). The first, cold run takes about 2 s a file.
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets seconds

has_peer piglit "kernel test files" || return 0
piglit=$(dirname "$(dirname "${peers[piglit]}")")

# A copy, less the files that are not taken, keeps what those that are include.
mkdir files
cp -r "$piglit/tests/cl/program" "$piglit/generated_tests/cl" files
test_files() { find files -name '*.cl' -o -name '*.program_test' | sort; }
test_files | awk "NR % ${KERNEL_TESTS_EVERY:-30}" | xargs -r rm
test_files >list

# A test that fails on this driver is work for both, and no error here.
# shellcheck disable=SC2016 # the inner shell expands them
theirs=(env "LD_LIBRARY_PATH=$piglit/lib" sh -c 'xargs -a list -n 1 -P "$1" "$0" 2>&1; [ $? -le 123 ]' "${peers[piglit]}")

measure_run -m files -j 2
measure "${theirs[@]}" 2
if ! grep -q '^PIGLIT: {"subtest".*"pass"' output; then
  echo "kernel-tests: piglit passed nothing: $(head -n 1 output)" >&2
  return 1
fi
for processes in 1 2; do
  measure "${theirs[@]}" "$processes"
  peer_seconds=$seconds
  measure_run -m files -j "$processes"
  figure "$(wc -l <list) kernel test files, $(ocltst -m files -l | wc -l) sub-tests, warm, -j $processes" "$seconds" s
  figure "  against as many processes of cl-program-tester" "$seconds / $peer_seconds" times "at most 0.8"
done
