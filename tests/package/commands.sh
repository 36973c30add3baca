#!/usr/bin/env bash
# Runs the manual's commands, each page's in order. docs.sh has the pages for authors.
# shellcheck source=tests/support/sandbox.sh
source "$(dirname "$0")/../support/sandbox.sh"
# shellcheck source=tests/package/stand_ins.sh
source "$source/tests/package/stand_ins.sh"

# try COMMAND    It must succeed, or end with ocltst's verdict on a driver.
try() {
  local status=0
  # What is typed is for gdb.
  timeout 300 bash -c "$1" <<<run &>output || status=$?
  echo "exit $status: $1"
  # commands.sed shortens a sweep, which then rightly says that it has not judged all.
  [[ $status != 2 || $1 != *'--limit 1'* ]] || ! grep -q 'see --limit$' output || return 0
  ((status == 0)) || { ((status == 1)) && grep -qE '^(FAIL|CRASH|UNEXPECTED|FINDING|DIFFERENT)' output; } || { cat output; exit 1; }
}

count=0
for page in "$source"/README.md "$source"/docs/*.md; do
  [[ $page != */@(writing-a-module|sdk).md ]] || continue
  cd "$(mktemp -d -p "$sandbox")"
  furnish
  while IFS= read -r -u 3 command; do
    # A page may use one name in several examples.
    [[ ! $command =~ --out\ ([a-z0-9]+) ]] || rm -rf "${BASH_REMATCH[1]}"
    case $command in
      'git bisect '*)
        (start_bisecting && try "$command" && expect 0 broken git log -1 --format=%s bisect/bad)
        ln -sf "$pocl" build/libacme.so
        ;;
      'ocltst submit '*) try "source tests/nightly/one_node_slurm.sh; $command" ;;
      *gdb*) try "$command" && expect 0 'exited normally' cat output ;;
      *) try "$command" ;;
    esac
    ((++count))
  done 3< <(sed -nEf "$source/tests/package/commands.sed" "$page")
done
((count > 70))
