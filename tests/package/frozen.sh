#!/usr/bin/env bash
# Version 1 of the C interface, and ocltst_discover_tests on a project in plain C.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

PATH=$build/bin:$PATH
module=$build/tests/lib/libfrozen.so

expect_lines "$(sha256sum <"$source/tests/package/frozen/module_v1.h")" <<<'6c74e7aafcf99194b0521a5bdd2c1509b7e572f1b864e761d9175867cb718ce7  -'

expect 1 '7 passed, 1 failed, 1 skipped' ocltst -m "$module" --seed 9 -j 1 --out run
results() { jq -r "select(.type == \"result\") | $1" run/results.jsonl; }
expect_lines "$(results 'select(.id | test("Facts")) | .output | gsub("\n"; ";")')" <<'END'
module instance frozen/Facts/a number=0 block=0 position=0 seed=9 gl=0 kept=nothing;closed;
module instance frozen/Facts/a-1 number=1 block=0 position=0 seed=9 gl=0 kept=object;closed;
module instance frozen/Facts/b number=2 block=0 position=1 seed=9 gl=0 kept=object;closed;
module instance frozen/Facts/b-1 number=3 block=0 position=1 seed=9 gl=0 kept=object;closed;
module instance frozen/Facts/z number=4 block=1 position=0 seed=9 gl=0 kept=object;closed;
END
expect_lines "$(results 'select(.id | test("Verdicts")) | [.status, .message, .warnings] | tojson')" <<'END'
["pass","",null]
["fail","because",null]
["skip","because",null]
["pass","",["because"]]
END
expect_lines "$(results 'select(.id == "frozen/Facts/z") | .measurements[] | "\(.name) \(.value) \(.spread) \(.unit) \(.better)"')" \
  <<<'speed 2.5 0.25 m/s higher'
expect 0 attached find run -name note.txt -exec cat {} +
expect 0 'frozen/Facts/z Facts[4]' ocltst -m "$module" --tags old -l
expect 2 'not today' ocltst -m "$module" --param 'refuse=not today'

mkdir 'c project'
cd 'c project'
cp "$source"/tests/package/frozen/* .
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(plain LANGUAGES C)
find_package(ocltst REQUIRED)
enable_testing()
foreach(name all_of skipping strict refusing)
  add_library(${name} MODULE frozen.c)
  target_link_libraries(${name} PRIVATE OpenCL::OpenCL)
endforeach()
ocltst_discover_tests(all_of)
ocltst_discover_tests(skipping ARGS -a "Verdicts[0-1]" -a "Verdicts[3]" -a Facts PROPERTIES LABELS mine)
ocltst_discover_tests(strict ARGS -a "Verdicts[0-1]" -a "Verdicts[3]" -a Facts --fail-on-skip)
ocltst_discover_tests(refusing ARGS --param "refuse=not today")
END
cmake -S . -B out -G Ninja --log-level=WARNING
expect 0 '' cmake --build out --parallel 2
expect 8 'not today' ctest --test-dir out --output-on-failure
expect_lines "$(sed -nE 's/.* Test +#[0-9]+: ([^ ]+) [ .*]*([A-Za-z]+).*/\1 \2/p' <<<"$output" | sort)" <<'END'
all_of/Facts Passed
all_of/Verdicts Failed
refusing/listing Failed
skipping/Verdicts Skipped
strict/Verdicts Failed
END
expect 0 'Total Tests: 1' ctest --test-dir out -N -L mine
