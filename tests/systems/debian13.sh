#!/usr/bin/env bash
# Makes a bare Debian 13 in a folder, from the mirror that apt uses, and runs the README's first
# command there with warnings as errors. With arguments, it then runs ./dev with those. Needs root.
set -euo pipefail
# shellcheck source=tests/systems/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

if ((EUID != 0)); then
  echo "A chroot needs root; run this with sudo." >&2
  exit 1
fi
root=$work/root
# shellcheck disable=SC2016
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
debootstrap --variant=minbase trixie "$root" ${mirror:+"$mirror"} >"$work/debootstrap.log"
copy_checkout "$root/congkak"
# Where the network goes through a proxy, its names and certificates are needed inside too.
for file in /etc/hosts /usr/local/share/ca-certificates; do
  if [[ -e $file ]]; then cp --recursive --dereference --parents "$file" "$root"; fi
done

# The mounts belong to a namespace of their own, and end with the command.
inside() {
  # shellcheck disable=SC2016
  unshare --mount bash -ec 'for folder in /proc /sys /dev; do mount --rbind $folder "$0$folder"; done
    exec chroot "$0" "$@"' "$root" env -i PATH=/usr/sbin:/usr/bin HOME=/root CI=true \
    NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt "$@"
}

expect_demo inside /congkak/dev demo
if (($# > 0)); then inside /congkak/dev "$@"; fi
echo "It works on a bare Debian $(<"$root/etc/debian_version")."
