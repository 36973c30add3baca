#!/usr/bin/env bash
# From a capture to a small kernel. Its peers:
#   programs  A folder of executables, each with a file NAME.wrap that holds the wrapper that gives PoCL a bug.
#   kernels   A folder of .cl files that fail on the driver library `suspect`, and pass on `reference`.
#   launch    A program that runs the .cl file that it is given, and prints a digest of the output.
#   cvise     C-Vise. With CVISE_TIMES=N it is stopped after N times what ocltst took.
# shellcheck disable=SC2154 # scripts/bench sets peers

lines_in() { clang-format-19 --style='{BasedOnStyle: Google, ColumnLimit: 100}' --assume-filename=k.c | grep -c .; }

# shrink NAME MOST_LINES OPTION...    Reduces the capture NAME with an empty kernel cache, and sets $seconds.
shrink() {
  local user system
  POCL_CACHE_DIR=$PWD/$1-cache command time -qf '%e %U %S' -o taken \
    ocltst reduce "$1" -j 2 --emit "$1.cl" "${@:3}" >"$1.log" 2>&1 || tail -n 1 "$1.log"
  read -r seconds user system <taken
  figure "shrink: $1" "$(sed '1,/^!\*\//d' "$1.cl" | grep -c .)" lines "at most $2"
  figure "  file" "$(wc -c <"$1.cl")" bytes "at most 8192"
  figure "  time" "$seconds" s
  figure "  processor time" "$user + $system" s
}

# With the checks that ocltst makes of each candidate, the quickest first.
beside_cvise() {
  local start=$EPOCHREALTIME status=0
  mkdir "$1-cvise"
  cp "${peers[kernels]}/$1.cl" "$1-cvise/k.cl"
  cat >"$1-cvise/test" <<EOF
#!/bin/sh
ulimit -t 10
run() { POCL_CACHE_DIR=cache ocltst exec --driver "\$@" -- '${peers[launch]}' k.cl 2>errors; }
clang-19 -fsyntax-only -Werror=uninitialized -Werror=array-bounds -Werror=division-by-zero k.cl 2>errors || exit 1
right=\$(OCLGRIND_DATA_RACES=1 OCLGRIND_UNINITIALIZED=1 run /usr/lib/oclgrind/liboclgrind-rt-icd.so \\
  --build-options '-cl-opt-disable -w') && [ ! -s errors ] || exit 1
got=\$(run '${peers[suspect]}')
[ \$? = \$WANTED ] && [ "\$got" != "\$right" ] && [ "\$(run '${peers[reference]}')" = "\$right" ]
EOF
  chmod +x "$1-cvise/test"
  ocltst exec --driver "${peers[suspect]}" -- "${peers[launch]}" "$1-cvise/k.cl" >output 2>&1 || status=$?
  (cd "$1-cvise" && WANTED=$status timeout -s INT "$(jq -n "${CVISE_TIMES:-0} * $seconds")" \
    "${peers[cvise]}" --n 2 ./test k.cl >log 2>&1) || echo "  C-Vise did not finish"
  figure "  C-Vise's result" "$(lines_in <"$1-cvise/k.cl")" lines "no fewer"
  figure "  time against C-Vise's" "$seconds / ($EPOCHREALTIME - $start)" times "at most 0.33"
}

if has_peer programs "shrinking real programs"; then
  for wrapper in "${peers[programs]}"/*.wrap; do
    name=$(basename "$wrapper" .wrap)
    ocltst exec --wrap override --wrap capture --out "$name" -- "${wrapper%.wrap}" >output 2>errors
    shrink "$name" 40 --reference 0 --wrap "$(<"$wrapper")"
  done
fi

for peer in kernels launch suspect reference; do has_peer $peer "shrinking long kernels" || return 0; done
for kernel in "${peers[kernels]}"/*.cl; do
  name=$(basename "$kernel" .cl)
  ocltst exec --driver "${peers[reference]}" --wrap capture --out "$name" -- "${peers[launch]}" "$kernel" >output 2>errors
  shrink "$name" 25 --driver "${peers[suspect]}" --reference "${peers[reference]}"
  if has_peer cvise "C-Vise"; then beside_cvise "$name"; fi
done
