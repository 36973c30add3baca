#!/usr/bin/env bash
# The .deb, unpacked, runs the main job and has all the parts.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

expect 0 generated cpack --config "$build/CPackConfig.cmake" -B packed -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd
expect 0 ocl-icd-libopencl1 dpkg-deb --field packed/ocltst_*.deb Depends
[[ $output != *clang* ]]
expect 0 'Inst ocltst' apt-get install --simulate --reinstall --no-install-recommends ./packed/ocltst_*.deb
dpkg-deb --extract packed/ocltst_*.deb root
rm -r packed

run_main_job root/usr/bin/ocltst
expect 0 'OCLTST NEW' man -M root/usr/share/man ocltst
test -f root/usr/share/bash-completion/completions/ocltst

# Stripping must leave the SDK's libraries their symbols.
expect 0 ocltst_module_entry nm --defined-only root/usr/lib/ocltst/sdk/libocltst_sdk.a
