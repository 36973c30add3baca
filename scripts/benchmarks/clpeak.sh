#!/usr/bin/env bash
# libperf.so beside clpeak, on the device that ocltst picks. The targets are for a GPU:
#   OCL_ICD_VENDORS=nvidia.icd scripts/bench --peer clpeak=/usr/bin/clpeak clpeak
# Each side's figure is its best over the vector widths. Each runs twice, so that the second finds its kernels cached.
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets seconds

has_peer clpeak "bandwidth and throughput" || return 0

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

# beside_clpeak WHAT UNIT OUR_IDS THEIR_HEADING [THEIR_LINES]    The last three are regular expressions.
beside_clpeak() {
  local best theirs
  best=$(jq -s --arg ids "$3" '[.[] | select(.id // "" | test($ids)) | .measurements[]?.value] | max' warm/results.jsonl)
  theirs=$(awk -F: -v heading="$4" -v lines="${5:-.}" \
    'NF == 1 { inside = $0 ~ heading } inside && NF == 2 && $1 ~ lines && $2 + 0 > best { best = $2 + 0 } END { print best }' output)
  if [[ $best == null || -z $theirs ]]; then
    echo "Left out: $1 (the device gave no figure)"
    return
  fi
  figure "$1" "$best" "$2"
  figure "  against clpeak" "$best / $theirs" times "at least 0.97"
}

beside_clpeak "Reading global memory" GB/s DeviceBandwidth/read "Global memory"
beside_clpeak "Float throughput" GFLOPS Throughput/float Single-precision
beside_clpeak "Double throughput" GFLOPS Throughput/double Double-precision
beside_clpeak "Integer throughput" GIOPS Throughput/uint "Integer compute"
beside_clpeak "Writing a buffer" GB/s TransferBandwidth/write Transfer enqueueWriteBuffer
beside_clpeak "Reading a buffer" GB/s TransferBandwidth/read Transfer enqueueReadBuffer
