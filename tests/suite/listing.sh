#!/usr/bin/env bash
# Ids and numbers never change. listing.txt has each test's count and a checksum of its ids, so a test may only grow
# at its end. `listing.sh BUILD --update` checks that, and then takes in what is new.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"

golden=$source/tests/suite/listing.txt
modules=()
for module in "$build"/lib/ocltst/modules/*; do modules+=(-m "$module"); done
{
  "$build/bin/ocltst" -l "${modules[@]}"
  "$build/bin/ocltst" -l "${modules[@]}" --tags slow
} | awk -F/ '!seen[$0]++ { file = $1 ":" $2; if (file != open) close(open); open = file; print >>file }'

summarise() { echo "$1 $2 $(head -n "$2" "${1/\//:}" | cksum | cut -d' ' -f1)"; }

known=$(while read -r test count _; do summarise "$test" "$count"; done <"$golden")
expect_lines "$known" <"$golden"
now=$(for file in *; do summarise "${file/:/\/}" "$(wc -l <"$file")"; done | LC_ALL=C sort)
[[ ${2:-} != --update ]] || echo "$now" >"$golden"
expect_lines "$now" <"$golden"
