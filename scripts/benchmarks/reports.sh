#!/usr/bin/env bash
# Report, merge and compare on large runs, beside jq reading the same journal.
# shellcheck disable=SC2154 # measure sets seconds and megabytes

for count in 100000 1000000; do
  for shard in 1 2; do
    ocltst -m trivial --param count=$count --shard $shard/2 --out $count-$shard >/dev/null
  done
  measure ocltst merge $count-1 $count-2 --out $count
done
measure jq -c .status 1000000/results.jsonl
reading=$seconds

for work in "merge RUN-1 RUN-2 --out RUN-again" "compare RUN RUN" "report RUN --format "{html,junit,csv,baseline}; do
  read -ra words <<<"$work"
  measure ocltst "${words[@]//RUN/100000}"
  small=$seconds
  measure ocltst "${words[@]//RUN/1000000}"
  figure "$work, 1,000,000 results" "$seconds" s "under 10"
  figure "  its memory" "$megabytes" MB "under 500"
  figure "  against a tenth as many" "$seconds / $small" times "about 10"
  figure "  against jq reading one journal" "$seconds / $reading" times
done

# Less what Chromium takes to start and show a page of one result.
open_page() {
  ocltst report "$1" --format html -o page.html
  measure chromium --headless --no-sandbox --disable-gpu --screenshot=page.png "$PWD/page.html" 2>/dev/null
}
ocltst -m trivial --param count=1 --out 1 >/dev/null
open_page 1
open_page 1
start=$seconds
open_page 100000
figure "Opening the HTML report of 100,000 results" "$seconds - $start" s "under 2"
