#!/usr/bin/env bash
# What `ocltst new` refuses. install.sh builds what it writes.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

PATH=$build/bin:$PATH

expect 2 'takes one folder' ocltst new
expect 2 'takes one folder' ocltst new one two
expect 2 'try a name such as my_test' ocltst new test
expect 2 'must start with' ocltst new .hidden
touch file
expect 2 'cannot make file/inner' ocltst new file/inner
expect_lines "$(ls -A)" <<<file

mkdir taken
echo mine >taken/taken.cpp
expect 2 'taken/taken.cpp exists' ocltst new taken
expect_lines "$(grep -r '' taken)" <<<taken/taken.cpp:mine

# The name is the folder's, however that is spelt.
mkdir here
expect 0 libhere.so env -C here ocltst new .
expect 0 libacme2.so ocltst new deep/er/acme2/
expect_lines "$(LC_ALL=C ls deep/er/acme2)" <<'END'
CMakeLists.txt
acme2.cl
acme2.cpp
END
