# shellcheck shell=bash
# What the scripts in this folder share. CORTADO_BUILD names the build folder (default: build).
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
build=$(realpath "${CORTADO_BUILD:-$here/../../build}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PATH=$build/bin:$PATH XDG_CACHE_HOME=$build/test-cache
cd "$work"
output=

fail() {
  printf 'FAIL: %s\nThe last output was:\n%s\n' "$*" "$output" >&2
  exit 1
}

# expect STATUS COMMAND... runs the command, and leaves all that it printed in $output.
expect() {
  local status=0
  output=$("${@:2}" 2>&1) || status=$?
  ((status == $1)) || fail "${*:2} ended with status $status, not $1"
}

# The last output has a match for each of these extended regular expressions.
shows() {
  local pattern
  for pattern; do
    grep -Eq -- "$pattern" <<<"$output" || fail "nothing matches $pattern"
  done
}

lacks() {
  if grep -Eq -- "$1" <<<"$output"; then fail "something matches $1"; fi
}

stock_labs() {
  cortado-lab list | awk '$1 ~ /^[0-9]+$/ { print $2 }'
}

# A lab whose answers are plain to see.
tiny=$here/tiny

start() {
  expect 0 cortado-lab start "$tiny" "$@"
}

start_solved() {
  start "$@"
  expect 0 cortado-lab reveal --apply "$1"
}

# answer NAME VALUE... fills in NAME1, NAME2 and so on.
answer() {
  local value number=0
  for value in "${@:2}"; do printf '%s: %s\n' "$1$((++number))" "$value"; done
}

write_work() {
  echo "class Work { static boolean isDone() { $2 } }" >"$1/Work.java"
}

set_answer() {
  sed -i "s/^$2: .*/$2: $3/" "$1/answers.txt"
}

# Runs the named functions test_NAME, or else all of them, each in a folder of its own.
run_tests() {
  local tests test
  mapfile -t tests < <(if (($# > 0)); then printf 'test_%s\n' "$@"; else compgen -A function test_; fi)
  for test in "${tests[@]}"; do
    mkdir "$work/$test"
    cd "$work/$test"
    "$test"
    echo "ok ${test#test_}"
  done
}
