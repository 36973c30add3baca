#!/usr/bin/env bash
# An installation works after a move to a path with spaces, read-only, for an ordinary user.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

cmake --install "$build" --prefix first >/dev/null
prefix="$sandbox/moved to here"
mv first "$prefix"
chmod -R a+rX,a-w "$prefix"
expect 1 '' grep -rIlF -e "$source/" -e "$build/" -e "$sandbox" "$prefix"

chmod a+rx .
mkdir -m a+rwx 'my home'
cd 'my home'
user=(env "HOME=$PWD" "POCL_CACHE_DIR=$PWD/cache" "XDG_CACHE_HOME=$PWD/cache")
((EUID != 0)) || user+=(setpriv --reuid=65534 --regid=65534 --clear-groups)
ocltst=$prefix/bin/ocltst

run_main_job "${user[@]}" "$ocltst"
expect 0 'Platform #0' "${user[@]}" "$ocltst" exec --wrap check -- clinfo -l
expect 1 'clGetPlatformIDs' "${user[@]}" "$ocltst" exec --wrap fault:call=clGetPlatformIDs,action=error -- \
  sh -c 'clinfo -l || exit 1'

# A new module builds and passes with the commands that are printed, and CTest knows it.
steps=$("${user[@]}" "$ocltst" new "vendor's tests" | sed -n 's/^  //p')
expect 0 '4 passed, 0 failed, 0 skipped' "${user[@]}" bash -ec "$steps"
expect 0 'vendor_s_tests/AtomicSum' "${user[@]}" ctest --test-dir "vendor's tests/build" --no-tests=error

steps=$("${user[@]}" "$ocltst" new --wrapper counter | sed -n 's/^  //p')
expect 0 ' passed, 0 failed' "${user[@]}" bash -ec "$steps"
expect 1 'CL calls' "${user[@]}" "$ocltst" -m "vendor's tests/build/libvendor_s_tests.so" -t 0 \
  --wrap counter/build/libcounter.so:most=1

# So do sources written for AMD's ocltst.
cp -r "$source/tests/amd/module" old
cat >old/CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.22)
project(old CXX)
find_package(ocltst REQUIRED)
ocltst_add_module(old AMD SOURCES TestList.cpp)
END
expect 0 '' cmake -S old -B old/build "-DCMAKE_PREFIX_PATH=$prefix"
expect 0 '' cmake --build old/build
expect 0 '4 passed, 0 failed' "$ocltst" -m old/build/libold.so -t OCLScale -t OCLGLReadBack --out old/run
