#!/usr/bin/env bash
# Runs the manual's commands, each page's in order. None may be refused: a driver's failure, exit 1, is an answer.
# docs.sh has the pages for authors.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

# With one module installed, a command that names none is quick. The others are found in the current folder.
cmake --install "$build" --prefix installed >/dev/null
mv installed/lib/ocltst/modules modules
mkdir installed/lib/ocltst/modules
cp modules/libplatform.so installed/lib/ocltst/modules
PATH=$sandbox/installed/bin:$sandbox/bin:$PATH
pocl=$(ocltst devices | grep -o '/.*libpocl.*')
mkdir bin
printf '#!/bin/sh\nexec "%s" compute\n' "$build/tests/lib/traced_program" >bin/python3
chmod +x bin/python3

# Stand-ins for the reader's own programs, modules, drivers and files.
furnish() {
  mkdir -p build vendors/{intel,pocl7}
  ln -s "$sandbox"/modules/* "$sandbox/installed/lib" "$source/tests" .
  ln -s "$build/share" build
  for name in app program; do ln -s "$sandbox/bin/python3" $name; done
  for name in build/libacme.so libnew.so; do ln -s "$pocl" $name; done
  for name in libacme.so libmymodule.so; do ln -s "$build/tests/lib/libfrozen.so" $name; done
  ln -s "$build/tests/lib/libready_built.so" liboclruntime.so
  ln -s "$build/tests/lib/libplain_layer.so" libmylayer.so
  echo "$pocl" >vendors/intel/pocl.icd
  cp vendors/{intel,pocl7}/pocl.icd
  touch oclruntime.exclude
  # shellcheck disable=SC2016 # The backquotes are Markdown's.
  sed -n '/^```c add.cl$/,/^```$/{/^```/!p}' "$source/docs/kernel-tests.md" >add.cl
  sed -n 's/^    \(float my_exp\|#\)/\1/p' "$source/docs/accuracy.md" >my_exp.cl
}

count=0
for page in "$source"/README.md "$source"/docs/*.md; do
  [[ $page != */@(writing-a-module|sdk).md ]] || continue
  cd "$(mktemp -d -p "$sandbox")"
  furnish
  while IFS= read -r -u 3 command; do
    # A page may use one name in several examples.
    [[ ! $command =~ --out\ ([a-z0-9]+) ]] || rm -rf "${BASH_REMATCH[1]}"
    status=0
    bash -c "$command" </dev/null &>output || status=$?
    echo "exit $status: $command"
    ((status <= 1)) || { cat output; exit 1; }
    ((++count))
  done 3< <(sed -nEf "$source/tests/package/commands.sed" "$page")
done
((count > 50))
