#!/usr/bin/env bash
# libperf.so beside clpeak, on the device that ocltst picks. The targets are for a GPU:
#   OCL_ICD_VENDORS=nvidia.icd scripts/bench --peer clpeak=/usr/bin/clpeak clpeak
# Both start with an empty kernel cache, on NVIDIA's driver and on PoCL.
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets seconds

has_peer clpeak "bandwidth and throughput" || return 0

cold=(env "CUDA_CACHE_PATH=$PWD/cache" "POCL_CACHE_DIR=$PWD/cache")
measure "${cold[@]}" ocltst -m perf -t DeviceBandwidth -t Throughput -t 'perf/TransferBandwidth/*-pageable' --out run
ours=$seconds
head -n 1 output
[[ $(head -n 1 output) =~ -p\ ([0-9]+)\ -g\ ([0-9]+) ]]
measure "${cold[@]}" "${peers[clpeak]}" -p "${BASH_REMATCH[1]}" -d "${BASH_REMATCH[2]}" \
  --global-bandwidth --compute-sp --compute-dp --compute-integer --transfer-bandwidth
figure "Measuring bandwidth and throughput" "$ours" s
figure "  against clpeak" "$ours / $seconds" times "at most 0.25"

# beside_clpeak ID HEADING LINE    The sub-test's figure against clpeak's best of the lines that start with that word.
beside_clpeak() {
  local value unit theirs
  read -r value unit < <(jq -r --arg id "perf/$1" \
    'select(.id == $id) | .measurements[0] // {} | "\(.value) \(.unit)"' run/results.jsonl)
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
