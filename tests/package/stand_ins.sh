#!/usr/bin/env bash
# Sourced by commands.sh: stand-ins for the programs, modules, drivers and files that the manual's reader has.
# shellcheck disable=SC2154 # sandbox.sh sets build, source and sandbox

# With one module installed, a command that names none is quick. The others are found in the current folder.
cmake --install "$build" --prefix installed >/dev/null
mv installed/lib/ocltst/modules modules
mkdir installed/lib/ocltst/modules bin
cp modules/libplatform.so installed/lib/ocltst/modules
PATH=$sandbox/installed/bin:$sandbox/bin:$PATH:$build/tests/lib
export OCLTST_MODULE_PATH=$build/tests/lib XDG_CACHE_HOME=$sandbox/cache
pocl=$(ocltst devices | grep -o '/.*libpocl.*')
# Debian's own Python, since it is the one that has Debian's pyopencl.
ln -s /usr/bin/python3 bin

# block PAGE LANGUAGE    Prints the page's fenced block.
block() { sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$source/docs/$1.md"; }

furnish() {
  mkdir -p build ci vendors/{intel,pocl7}
  ln -s "$sandbox"/modules/* "$sandbox/installed/lib" "$source"/{tests,scripts} .
  ln -s "$build/share" build
  printf '#!/bin/sh\nexec traced_program compute\n' >program
  printf '#!/bin/sh\nexec kernel_program -w launch read\n' >viewer
  echo 'kernel void k(global uint* out) { out[get_global_id(0)] = rotate((uint)get_global_id(0), 3u); }' >k.cl
  chmod +x program viewer
  mkdir -p cts/basic
  ln -s "$build/tests/lib/test_conventions" cts/basic/test_basic
  echo 'Basic,basic/test_basic device' >cts/opencl_conformance_tests_quick.csv
  ln -s "$build/tests/lib/googletest_program" unit_tests
  ln -s program smoke.sh
  ln -s "$build/tests/lib/libmiscompiler.so" .
  ln -s "$build/tests/lib/traced_program" app
  for name in build/libacme.so libnew.so; do ln -s "$pocl" $name; done
  for name in libacme.so libmymodule.so; do ln -s "$build/tests/lib/libfrozen.so" $name; done
  ln -s "$build/tests/lib/libready_built.so" liboclruntime.so
  ln -s "$build/tests/lib/libplain_layer.so" libmylayer.so
  echo "$pocl" | tee vendors/{intel,pocl7}/pocl.icd >/dev/null
  touch oclruntime.exclude
  grep '^platform/' "$source/tests/baselines/pocl3.txt" >ci/baseline.txt
  block kernel-tests 'c add.cl' >add.cl
  # PoCL 3.1 hangs behind an event that has failed, so every frame is good here.
  block tracing python | sed 's/1000, False/1, True/' | tee frames.py >script.py
  sed -n 's/^    \(float my_exp\|#\)/\1/p' "$source/docs/accuracy.md" >my_exp.cl
}

# Makes the current folder a driver's repository, in the middle of a bisection. The driver is PoCL, until the commit
# "broken" spoils every kernel build.
start_bisecting() {
  local git=(git -c user.name=test -c user.email=test@localhost)
  rm build/libacme.so
  printf 'rule link\n  command = cc -shared -fPIC %s -Wl,--no-as-needed %s -o libacme.so\nbuild libacme.so: link ../acme.c\n' \
    ../acme.c "$pocl" >build/build.ninja
  "${git[@]}" init -q
  echo '#include <stdlib.h>' >acme.c
  for subject in first second broken later last; do
    echo "// $subject" >>acme.c
    [[ $subject != broken ]] ||
      echo '__attribute__((constructor)) void spoil(void) { setenv("POCL_EXTRA_BUILD_FLAGS", "-Dvoid=", 1); }' >>acme.c
    "${git[@]}" add acme.c
    "${git[@]}" commit -q --no-gpg-sign -m $subject
  done
  git bisect start HEAD HEAD~4 >/dev/null
}
