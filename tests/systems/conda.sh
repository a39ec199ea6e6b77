#!/usr/bin/env bash
# Builds with conda-forge's newest compiler and libraries, warnings as errors, and plays the demo,
# as a user who is not root. It also has the sandbox build a C++ bot with that compiler.
set -euo pipefail
# shellcheck source=tests/systems/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

copy_checkout "$work/congkak"
# Bots cannot read the temporary folder, so the environment must not be inside it.
mkdir "$work/tmp"
as_user=(env CI=true CONGKAK_PACKAGES=conda "TMPDIR=$work/tmp")
if ((EUID == 0)); then
  chown -R nobody "$work"
  as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups "${as_user[@]}" "HOME=$work")
fi
cd "$work/congkak"

expect_demo "${as_user[@]}" ./dev demo
as_user+=("PATH=$PWD/build-env/bin:$PATH")
"${as_user[@]}" build/bin/congkak new mine --lang cpp 2>/dev/null
"${as_user[@]}" build/bin/congkak submit mine
echo "It works with conda-forge's $(build-env/bin/g++ --version | head -n 1)."
