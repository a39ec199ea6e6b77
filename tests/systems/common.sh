# shellcheck shell=bash
# What the trials on other systems share. Each works in $work, which is removed afterwards.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT

# copy_checkout FOLDER: the tracked and new files, as they are now.
copy_checkout() {
  mkdir -p "$1"
  git ls-files -z --cached --others --exclude-standard |
    tar --create --null --ignore-failed-read --warning=no-failed-read --files-from - |
    tar --extract --directory "$1"
}

# expect_demo COMMAND...: it must print the demo's standings, with alphabeta first and no fault.
expect_demo() {
  "$@" --format csv >"$work/standings"
  awk -F, 'NR == 1 { for (i = 1; i <= NF; ++i) column[$i] = i; next }
    NR == 2 && $column["bot"] == "alphabeta" { first = 1 }
    { faults += $column["faults"]; print }
    END { exit !(first && faults == 0) }' "$work/standings"
}
