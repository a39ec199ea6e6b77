#!/usr/bin/env bash
# Builds a clone of the last commit, installs it in both ways, deletes the clone and its build,
# and uses each installation as a user would. The package is unpacked into a folder, unless CI is
# true and this is root: then dpkg installs it, and removes it again.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
server=''
installed=false

clean_up() {
  if [[ -n $server ]]; then kill "$server"; fi
  if $installed; then dpkg --purge congkak >/dev/null; fi
  rm -rf "$work"
}
trap clean_up EXIT

expect() {
  grep -q -- "$1" || { echo "FAILED: expected '$1' ($2)" >&2 && exit 1; }
}

# use PREFIX
use() {
  local prefix=$1 address
  echo "Using $prefix"
  cd "$(mktemp -d -p "$work")"
  local PATH=$prefix/bin:$PATH

  congkak run "$prefix/share/congkak/configs/demo.yaml" >standings
  expect '^1 *alphabeta' 'a tournament' <standings
  congkak verify >verified
  expect 'results/arena.db: all is sound' 'its database' <verified

  congkak new mine --lang cpp >/dev/null
  cmake -S mine -B mine-build -DCMAKE_PREFIX_PATH="$prefix" --log-level=WARNING >/dev/null
  cmake --build mine-build >/dev/null
  congkak check mine/bot >/dev/null

  congkak serve --port 0 >served 2>&1 &
  server=$!
  for _ in {1..600}; do
    if address=$(grep -o -m 1 'http://[^ ]*' served); then break; fi
    sleep 0.1
  done
  python3 -c 'import sys, urllib.request as web
print(web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read().decode())' "$address" >page
  expect '<html' 'a page' <page
  kill "$server"
  wait "$server" || true
  server=''

  expect '^\.SS .*congkak run CONFIG' 'the manual page' <"$prefix/share/man/man1/congkak.1"
  bash -c 'source "$1"; COMP_WORDS=(congkak run --dry); COMP_CWORD=2; _congkak; echo "${COMPREPLY[@]}"' \
    - "$prefix/share/bash-completion/completions/congkak" >completed
  expect '^--dry-run$' 'the completion' <completed
}

# The engine and the kit must build with nothing but a compiler, and fit into a shared library.
try_kit_alone() {
  local prefix=$work/kit
  cmake -S "$work/clone" -B "$work/kit-build" -DCONGKAK_ARENA=OFF -DCONGKAK_WERROR=ON \
    -DCMAKE_FIND_ROOT_PATH="$work/nothing" -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY >/dev/null
  cmake --build "$work/kit-build" --parallel "$(nproc)" >/dev/null
  cmake --install "$work/kit-build" --prefix "$prefix" >/dev/null
  c++ -shared -o "$work/kit.so" -Wl,--whole-archive,--no-undefined "$prefix"/lib*/congkak/*.a -Wl,--no-whole-archive
}

git clone --quiet "file://$checkout" "$work/clone"
try_kit_alone
"$work/clone/dev" package
cmake --install "$work/clone/build" --prefix "$work/prefix" >/dev/null
mv "$work"/clone/build/congkak_*.deb "$work/congkak.deb"
rm -rf "$work/clone"

use "$work/prefix"
if [[ ${CI:-} == true ]] && ((EUID == 0)); then
  installed=true
  dpkg --install "$work/congkak.deb" >/dev/null
  use /usr
else
  dpkg-deb --extract "$work/congkak.deb" "$work/unpacked"
  use "$work/unpacked/usr"
fi
echo "Both installations work."
