#!/usr/bin/env bash
# CLBlast's GEMM and an OpenCV pipeline under memcheck, beside the same programs alone and under Oclgrind; and ten
# times the commands and live objects. It needs libclblast.so.1. The peers are a Python that has OpenCV, and Oclgrind:
#   scripts/bench --peer python=/usr/bin/python3 --peer oclgrind=/usr/bin/oclgrind memcheck
# GEMM_WORK="N REPEATS" and OPENCV_WORK="WIDTH HEIGHT FRAMES" size the work for another device.
# shellcheck disable=SC2154 # scripts/bench sets root and peers, and measure sets seconds and megabytes

read -ra gemm_work <<<"${GEMM_WORK:-1024 4}"
read -ra opencv_work <<<"${OPENCV_WORK:-1920 1080 4}"
meter=$(dirname "$(command -v gemm)")/libmemory_meter.so
# OpenCV would load its binaries, of which memcheck knows less than of a source.
export OPENCV_OPENCL_DEVICE=${OPENCV_OPENCL_DEVICE:-:CPU:} OPENCV_OPENCL_CACHE_ENABLE=0

checked() { rm -rf out && measure ocltst exec --out out --wrap memcheck -- "$@"; }

# device_bytes OPTION... -- COMMAND...
device_bytes() {
  rm -rf out
  ocltst exec --out out "$@" 2>&1 >/dev/null | sed -n 's/.* \([0-9]*\) bytes at most/\1/p'
}

# beside_bare WHAT COMMAND...    The command prints its result, and then the seconds of its repeated work.
beside_bare() {
  local what=$1 result bare_result work bare_work bare_seconds bare_megabytes works=() wholes=()
  shift
  local bare_bytes checked_bytes # These runs also fill the driver's cache.
  bare_bytes=$(device_bytes --wrap "$meter" -- "$@")
  checked_bytes=$(device_bytes --wrap memcheck --wrap "$meter" -- "$@")
  for _ in 1 2 3; do
    measure "$@"
    read -r bare_result bare_work <output
    bare_seconds=$seconds bare_megabytes=$megabytes
    checked "$@"
    read -r result work <output
    [[ $result == "$bare_result" ]]
    works+=("$(jq -n "$work / $bare_work")") wholes+=("$(jq -n "$seconds / $bare_seconds")")
  done
  figure "$what: the repeated work alone" "$bare_work" s
  figure "  under memcheck" "$(median "${works[@]}")" times "at most 3"
  figure "  the whole program" "$(median "${wholes[@]}")" times "at most 3"
  figure "  memory objects on the device" "$checked_bytes / $bare_bytes" times "at most 2"
  figure "  memory of the process" "$megabytes / $bare_megabytes" times
}

# beside_oclgrind WHAT COMMAND...
beside_oclgrind() {
  local what=$1 work ours
  shift
  checked "$@"
  checked "$@"
  read -r _ ours <output
  local our_seconds=$seconds
  OPENCV_OPENCL_DEVICE=:GPU: measure "${peers[oclgrind]}" "$@"
  read -r _ work <output
  figure "$what: the repeated work under Oclgrind, against memcheck" "$work / $ours" times "at least 100"
  figure "  the whole program" "$seconds / $our_seconds" times
}

pipeline=("${peers[python]:-}" "$root/tests/bench/opencv_pipeline.py")
beside_bare "GEMM ${gemm_work[*]}" gemm "${gemm_work[@]}"
if has_peer python "the OpenCV pipeline"; then beside_bare "OpenCV ${opencv_work[*]}" "${pipeline[@]}" "${opencv_work[@]}"; fi
if has_peer oclgrind "memcheck beside Oclgrind"; then
  beside_oclgrind "GEMM 128 1" gemm 128 1
  [[ -z ${peers[python]:-} ]] || beside_oclgrind "OpenCV 160 120 1" "${pipeline[@]}" 160 120 1
fi

checked many_objects 1
checked many_objects 1
base_seconds=$seconds base_megabytes=$megabytes
checked many_objects 3000
few_seconds=$seconds few_megabytes=$megabytes
checked many_objects 30000
figure "90,000 commands on 30,000 live buffers" "$seconds" s
figure "  against a tenth as many: time" "($seconds - $base_seconds) / ($few_seconds - $base_seconds)" times "about 10"
figure "  memory" "($megabytes - $base_megabytes) / ($few_megabytes - $base_megabytes)" times "at most 10"
