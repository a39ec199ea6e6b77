#!/usr/bin/env bash
# install.sh PYTHON: installs the package with pip from the checkout, from the git URL of its last
# commit and from a wheel, and tests each outside the checkout. PYTHON has the build's requirements.
set -euo pipefail
python=$1
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
offline=(--quiet --no-index --no-build-isolation --no-cache-dir --disable-pip-version-check)
unset PYTHONPATH

# try NAME SOURCE
try() {
  "$python" -m venv --system-site-packages --without-pip "$1"
  "$1/bin/python" -m pip install "${offline[@]}" "$2"
  "$1/bin/python" -c 'import congkak, sys; assert congkak.__file__.startswith(sys.prefix)'
  "$1/bin/python" -m unittest discover --start-directory "$checkout/tests/python" -k Vectors -k Checker
  echo "It works when installed from the $1."
}

# The wheel is built from the source archive, which shows that it needs no other file.
(cd "$checkout" && "$python" -c 'import sys, scikit_build_core.build as backend
backend.build_sdist(sys.argv[1])' "$work" >/dev/null)
cd "$work"
tar --list --file congkak-*.tar.gz >listing
if grep -E '/(arena|bots|search)/' listing; then
  echo "FAILED: the source archive has more than the rules and the protocol" >&2
  exit 1
fi
"$python" -m pip wheel "${offline[@]}" --no-deps congkak-*.tar.gz

try checkout "$checkout"
try url "git+file://$checkout"
try wheel congkak-*.whl
# stubtest does not recognise nanobind's own kinds of function and class, and says so for each.
wheel/bin/python -m mypy.stubtest --concise congkak._engine >differences 2>&1 || test -s differences
if grep -vE 'is not a function$|metaclass differs$|is a staticmethod but runtime is not$' differences; then
  exit 1
fi
echo "The installed stubs agree with the module."
