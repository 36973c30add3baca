#!/usr/bin/env bash
# man_page.sh PAGE OCLTST...    Writes the man page from the --help of the program and of each of its commands.
set -euo pipefail
page=$1
shift

help=$("$@" --help)
for command in $(sed -nE '1,/:$/s/^  ocltst ([a-z]+) .*/\1/p' <<<"$help" | xargs); do
  help+=$'\n'"@command $command"$'\n'$("$@" "$command" --help)
done
version=$("$@" --version)

mkdir -p "${page%/*}"
awk -v version="$version" -f "$(dirname "$0")/man_page.awk" <<<"$help" >"$page.part"
mv "$page.part" "$page"
