#!/usr/bin/env bash
# ocltst fuzz beside CLSmith, on the same cores for the same time, with no kernel cache.
#   --peer clsmith=BUILD/CLSmith, in a folder that also has cl_launcher, CLSmith.h and the safe-math headers
# FUZZ_SECONDS=N gives each that long (600).
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets megabytes

span=${FUZZ_SECONDS:-600}
cores=$(nproc)
said() { sed -nE "s/$1/\\1/p" output; }

measure_run fuzz --time "$span" -j "$cores" --seed 2 --out run
kernels=$(said '^Kernel: ([0-9]+) cases judged')
causes=$(said '^Findings: ([0-9]+)')
figure "fuzz: kernels judged in $span s" "$kernels" ""
figure "  sequences of calls" "$(said '^Calls: ([0-9]+) cases judged')" ""
figure "  findings" "$causes" "" "at least 5"
figure "  share of generating and evaluating" "$(said '^Generating.* ([0-9.]+)%.*')" % "under 5"
mapfile -t lines < <(said '^  .*\.cl  \(([0-9]+) lines.*' | sort -n)
mapfile -t times < <(said '^FINDING .* ([0-9]+) s\)')
if ((${#lines[@]})); then
  figure "  lines of a kernel finding, median" "$(median "${lines[@]}")" lines "at most 15"
  figure "  the longest" "${lines[-1]}" lines "at most 30"
  figure "  time to reduce and check a finding, median" "$(median "${times[@]}")" s "at most 30"
fi

# The runner's own peak, since GNU time would give a worker's.
for calls_span in 5 50; do
  tenth_kilobytes=${kilobytes:-}
  ocltst fuzz -t Calls --time $calls_span -j "$cores" --seed 2 --out calls-$calls_span >output &
  while peak=$(awk '/^VmHWM/ { print $2; found = 1 } END { exit !found }' /proc/$!/status 2>/dev/null); do
    kilobytes=$peak
    sleep 0.2
  done
  wait $! || (($? == 1))
done
figure "fuzz: memory of ocltst, in ten times the time" "$kilobytes / $tenth_kilobytes" times "about 1"
figure "  files besides the journal and the findings" \
  "$(find calls-50 -type f ! -name results.jsonl ! -path '*/findings/*' | wc -l)" files none

has_peer clsmith "kernels and causes beside CLSmith" || return 0
clsmith_folder=$(dirname "${peers[clsmith]}")

# With one driver, CLSmith can only compare a kernel with itself unoptimised. Prints a line for each that it
# judges: "pass", or a cause, which is an assertion, else how it ended. All wrong data is one cause.
clsmith_verdict() {
  local options status
  timeout 60 "${peers[clsmith]}" --seed "$1" --vectors --atomics --atomic_reductions --inter_thread_comm \
    --fake_divergence --group_divergence -o kernel.cl &>log || return 0
  for options in '' ---disable_opts; do
    status=0
    POCL_KERNEL_CACHE=0 POCL_CACHE_DIR=$PWD timeout 60 "$clsmith_folder/cl_launcher" -f kernel.cl -p 0 -d 0 \
      -i "$clsmith_folder" $options >"result$options" 2>log || status=$?
    # A time-out may be an endless loop of the kernel's own, and the launcher refuses what the device cannot run.
    ((status != 124)) && ! grep -q 'exceeds' log || return 0
    ((status != 0)) || continue
    grep -m 1 -oE 'Assertion .*|LLVM ERROR.*|error: .*' log | sed -E 's/[0-9]+/N/g' | grep . || echo "status $status"
    return 0
  done
  if cmp -s result result---disable_opts; then echo pass; else echo wrong data; fi
}

end=$((SECONDS + span))
for ((core = 0; core < cores; core++)); do
  mkdir "clsmith-$core"
  (
    cd "clsmith-$core" || exit
    for ((seed = core + 1; SECONDS < end; seed += cores)); do clsmith_verdict $seed; done >verdicts 2>errors
  ) &
done
wait
their_kernels=$(cat clsmith-*/verdicts | wc -l)
their_causes=$(awk '$0 != "pass" && !seen[$0]++' clsmith-*/verdicts | wc -l)
figure "CLSmith: kernels judged in $span s" "$their_kernels" ""
figure "  causes" "$their_causes" ""
figure "ocltst against CLSmith: kernels" "$kernels / ([$their_kernels, 1] | max)" times "at least 5"
figure "  causes, taking CLSmith to have at least one" "$causes / ([$their_causes, 1] | max)" times "at least 3"
