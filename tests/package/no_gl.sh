#!/usr/bin/env bash
# OCLTST_GL=OFF. A second build would take minutes, so this reads the commands that it would run.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

cmake -S "$source" -B out -G Ninja --log-level=WARNING --no-warn-unused-cli -DOCLTST_GL=OFF -DCMAKE_UNITY_BUILD=OFF \
  -DCMAKE_DISABLE_FIND_PACKAGE_{OpenGL,X11}=ON
ninja -C out -t commands all product >steps
grep -q libmemory.so steps
expect 1 '' grep -rE 'gltexture|glprobe|glshare|sdk_gl' steps out/lib/cmake/ocltst/ocltst-targets.cmake
expect 1 '' grep -rE --include=cmake_install.cmake 'libgltexture|libglprobe|sdk_gl' out
mapfile -t sources < <(grep -oP -- ' -c "?\K/[^"]*\.(cpp|c)' steps)
expect 1 '' grep -E '#include <(GL/|EGL/|X11/|ocltst/sdk/gl_)' "${sources[@]}"

# The runner, less the parts that were left out.
mkdir -p tree/bin tree/lib/ocltst
cp "$build/bin/ocltst" tree/bin
ln -s "$build"/lib/ocltst/{ocltst-*,dispatch} tree/lib/ocltst
expect 0 'built without GL' tree/bin/ocltst devices
expect 0 '0 passed, 0 failed, 1 skipped' tree/bin/ocltst -m "$build/lib/ocltst/modules/libgltexture.so" -t 3
