#!/usr/bin/env bash
# The default run of an earlier ocltst, less the fuzzer, beside the same sub-tests today. It is meant for a GPU.
#   --peer earlier=PATH/bin/ocltst
# EARLIER_JOBS=N sets the workers (8).
# shellcheck disable=SC2154 # scripts/bench sets peers, and measure sets seconds

has_peer earlier "the suite beside an earlier ocltst" || return 0

"${peers[earlier]}" -l -a 'fuzz/*' -a 'regressions/*' | cut -d' ' -f1 >ids
same_work=(-T ids -j "${EARLIER_JOBS:-8}")
# Fills the driver's kernel cache for both.
measure_run "${same_work[@]}" --out warm-up
PATH=$(dirname "${peers[earlier]}"):$PATH measure_run "${same_work[@]}" --out earlier
earlier=$seconds
measure_run "${same_work[@]}" --out today
figure "$(wc -l <ids) sub-tests, warm" "$seconds" s
figure "  against the earlier ocltst" "$seconds / $earlier" times "on NVIDIA, at most 0.25"
statuses() { jq -r 'select(.type == "result") | "\(.id) \(.status)"' "$1/results.jsonl" | sort; }
figure "  sub-tests with another status" "$(comm -13 <(statuses earlier) <(statuses today) | wc -l)" "" 0
