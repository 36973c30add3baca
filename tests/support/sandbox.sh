#!/usr/bin/env bash
# Sourced by each test, whose argument is the build folder. It leaves the test in an empty folder outside the
# checkout, with PoCL as the only driver. A command that fails ends the test.
# shellcheck disable=SC2034 # each test takes the variables that it needs
set -Eeuo pipefail
trap 'echo "${BASH_SOURCE[0]}:$LINENO: failed: $BASH_COMMAND" >&2' ERR

build=$(realpath "$1")
source=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
sandbox=$(mktemp -d -t ocltst-test-XXXXXX)
trap 'chmod -R u+w "$sandbox"; rm -rf "$sandbox"' EXIT
cd "$sandbox"

export OCL_ICD_VENDORS=pocl.icd POCL_CACHE_DIR=${POCL_CACHE_DIR:-$build/tests/kernel-cache}
# PoCL has other built-in functions, with other bugs, for each instruction set.
export POCL_KERNELLIB_NAME=avx2
unset DISPLAY WAYLAND_DISPLAY OPENCL_LAYERS OCLTST_MODULE_PATH OCLTST_WRAPPER_PATH CMAKE_BUILD_TYPE

# expect STATUS TEXT COMMAND...    The command exits with STATUS, and TEXT is in its output, which stays in $output.
expect() {
  local wanted=$1 text=$2 status=0
  shift 2
  output=$("$@" 2>&1) || status=$?
  [[ $status == "$wanted" && $output == *"$text"* ]] && return
  printf '%s\n\nwanted exit %s and: %s\ngot exit %s from: %s\n' "$output" "$wanted" "$text" "$status" "$*" >&2
  exit 1
}

# expect_lines TEXT    TEXT is exactly the lines on standard input.
expect_lines() { diff -u - <(printf '%s\n' "$1"); }

# run_main_job OCLTST...
run_main_job() { expect 0 '1 passed, 0 failed, 0 skipped' "$@" -m libgltexture.so -t 3; }
