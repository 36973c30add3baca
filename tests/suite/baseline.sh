#!/usr/bin/env bash
# The default run on PoCL 3.1 gives what its baseline says, and every baseline names real sub-tests.
# `baseline.sh BUILD --update` also writes the list of what that run skips.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

PATH=$build/bin:$PATH
baselines=$source/tests/baselines

for baseline in "$baselines"/*.txt; do
  warnings=$(ocltst -l --baseline "$baseline" 2>&1 >/dev/null)
  [[ -z $warnings ]] || { echo "$warnings" >&2; exit 1; }
done

# Each bug in the manual is a failure, a flake or a listed skip of each driver that it names.
while IFS='|' read -r drivers id; do
  for driver in ${drivers//,/ }; do
    grep -qF "$id," "$baselines/$driver.txt" ||
      grep -qEf <(grep -hs '^[^#]' "$baselines/$driver".{flakes,skips}) <<<"$id" ||
      { echo "$driver.txt lacks $id" >&2; exit 1; }
  done
done < <(sed -nE 's/.*\| (.*) \| .ocltst -t (.*). \|$/\1|\2/p' "$source/docs/driver-bugs.md")

# Another PoCL has other bugs.
[[ $(ocltst devices) == *"PoCL 3.1"*haswell* ]] || exit 77
options=(--baseline "$baselines/pocl3.txt" --retries 1)
[[ $(ldd "$build/bin/ocltst") != *libasan* ]] || options+=(--skips "$baselines/pocl3.asan-skips")
ocltst -j 2 "${options[@]}" --out run >output || {
  awk '/^[^ ]/ { quiet = /^(PASS|SKIP|X[A-Z]+) / && !/UNEXPECTED/ } !quiet' output >&2
  exit 1
}
tail -1 output

# A baseline lets a pass become a skip, so the skips have their own list. What a machine with little memory or one
# core adds, or a sanitizer, says nothing about the tests.
skips=$(grep '^{"type":"result".*"status":"skip"' run/results.jsonl |
  grep -vE '"message":"(needs [0-9]+ MiB |not run: |[^"]*partition[a-z]* (by counts|equally))' | cut -d'"' -f8 | LC_ALL=C sort)
[[ ${2:-} != --update ]] || echo "$skips" >"$baselines/pocl3.skipped"
new=$(LC_ALL=C comm -13 "$baselines/pocl3.skipped" - <<<"$skips")
[[ -z $new ]] || { printf 'These skip, and pocl3.skipped lacks them:\n%s\n' "$new" >&2; exit 1; }
