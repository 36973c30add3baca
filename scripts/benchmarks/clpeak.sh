#!/usr/bin/env bash
# libperf.so beside clpeak, on the device that ocltst picks. The targets are for a GPU:
#   OCL_ICD_VENDORS=nvidia.icd scripts/bench --peer clpeak=/usr/bin/clpeak clpeak
# Each runs twice: with an empty NVIDIA kernel cache, and then with its kernels in it.
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets seconds

has_peer clpeak "bandwidth and throughput" || return 0

export CUDA_CACHE_PATH=$PWD/cache
for cache in cold warm; do
  measure ocltst -m perf -t DeviceBandwidth -t Throughput -t 'perf/TransferBandwidth/*-pageable' --out $cache
  ours=$seconds
  [[ $(head -n 1 output) =~ -p\ ([0-9]+)\ -g\ ([0-9]+) ]]
  [[ $cache == warm ]] || head -n 1 output
  measure "${peers[clpeak]}" -p "${BASH_REMATCH[1]}" -d "${BASH_REMATCH[2]}" \
    --global-bandwidth --compute-sp --compute-dp --compute-integer --transfer-bandwidth
  figure "Measuring bandwidth and throughput, $cache" "$ours" s
  figure "  against clpeak" "$ours / $seconds" times "at most 0.25"
done
unset CUDA_CACHE_PATH

# beside_clpeak ID HEADING LINE    The sub-test's figure against clpeak's best of the lines that start with that word.
beside_clpeak() {
  local value unit theirs
  read -r value unit < <(jq -r --arg id "perf/$1" \
    'select(.id == $id) | .measurements[0] // {} | "\(.value) \(.unit)"' warm/results.jsonl)
  theirs=$(awk -F: -v heading="$2" -v line="^ *$3 " '
    NF == 1 { inside = $0 ~ heading }
    inside && $1 ~ line && $2 + 0 > best { best = $2 + 0 }
    END { print best }' output)
  if [[ $value == null || -z $theirs ]]; then
    echo "Left out: $1 (the device gave no figure)"
  else
    figure "$(printf '%s, %.5g %s, against clpeak' "$1" "$value" "$unit")" "$value / $theirs" times "at least 0.97"
  fi
}

for width in "" 4 16; do
  beside_clpeak DeviceBandwidth/read-width${width:-1} "Global memory" float$width
  beside_clpeak Throughput/float-width${width:-1} Single-precision float$width
  beside_clpeak Throughput/double-width${width:-1} Double-precision double$width
  beside_clpeak Throughput/uint-width${width:-1} "Integer compute" int$width
done
beside_clpeak TransferBandwidth/write-pageable Transfer enqueueWriteBuffer
beside_clpeak TransferBandwidth/read-pageable Transfer enqueueReadBuffer
