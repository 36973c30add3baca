#!/usr/bin/env bash
# Builds and runs the examples on the pages for authors, with the build folder as the package.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

PATH=$build/bin:$PATH

# A block goes at the end of the file that the paragraph before it ends with, as in "`acme.cpp`:". Blocks of sh are
# run, and each line of a block of text must be in their output.
extract() {
  awk '
    file && /^```$/ { file = ""; next }
    file { print >>file; next }
    /^```sh$/ { file = "commands"; next }
    /^```text$/ { file = "expected"; next }
    /^```/ {
      if (!match(before, /`[^` ]+`:$/)) { print FILENAME ":" FNR ": an example with no file"; exit 1 }
      file = substr(before, RSTART + 1, RLENGTH - 3)
    }
    NF { before = $0 }
  ' "$source/docs/$1.md"
}

# One project, so that CMake looks at the compiler once.
for page in writing-a-module sdk wrappers; do
  extract "$page"
done
expect 0 '' bash -e commands
while IFS= read -r line; do
  expect 0 "$line" cat <<<"$output"
done <expected
