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
