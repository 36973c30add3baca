#!/usr/bin/env bash
# A project gets ocltst from a git URL with FetchContent.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

# A repository of the files as they are now, committed or not.
git init -q --bare ocltst.git
git=(git --git-dir="$sandbox/ocltst.git" -C "$source" --work-tree=. -c user.name=test -c user.email=test@localhost)
"${git[@]}" add CMakeLists.txt README.md docs framework kernels plugins wrappers
"${git[@]}" commit -q --no-gpg-sign -m snapshot
"${git[@]}" tag --no-sign snapshot

"$build/bin/ocltst" new acme >/dev/null
sed -i "s|^find_package(ocltst.*|include(FetchContent)\\
FetchContent_Declare(ocltst GIT_REPOSITORY file://$sandbox/ocltst.git GIT_TAG snapshot)\\
FetchContent_MakeAvailable(ocltst)|" acme/CMakeLists.txt
cmake -S acme -B out -G Ninja --log-level=WARNING
# The project's own settings are left alone.
expect 1 '' grep -E '^CMAKE_(UNITY_BUILD|BUILD_TYPE:STRING=.)' out/CMakeCache.txt
expect 0 '' cmake --build out --parallel 2 --target acme gltexture glprobe glshare

expect 0 acme/AtomicSum ctest --test-dir out --no-tests=error
run_main_job out/_deps/ocltst-build/bin/ocltst
