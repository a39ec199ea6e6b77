# shellcheck shell=bash
# Installs what a job needs: Debian's or Ubuntu's packages where it can, and else conda-forge's.

source scripts/apt.sh
source scripts/conda.sh

refuse_to_install() {
  cat >&2 <<END
./dev cannot install what it needs: that takes root on Debian 12 or later or Ubuntu 24.04 or later,
or else micromamba, mamba or conda on PATH. Do one of these, and run it again:

  - Install micromamba, which needs no root: https://mamba.readthedocs.io
  - Install these Debian packages or their equivalents, and set CONGKAK_PACKAGES=none:
$(for job; do apt_packages_for "$job"; done | xargs | fold -s -w 90 | sed 's/^/      /')
END
  exit 1
}

# package_source JOB...: prints apt, conda or none, or nothing if no way is open.
package_source() {
  if [[ -n ${CONGKAK_PACKAGES:-} ]]; then
    echo "$CONGKAK_PACKAGES"
  elif has_conda_environment; then
    echo conda
  elif has_apt && { [[ -z $(missing_apt_packages "$@") ]] || can_be_root; }; then
    echo apt
  elif conda_program >/dev/null; then
    echo conda
  fi
}

# install_packages JOB...
install_packages() {
  packages=$(package_source "$@")
  case $packages in
    apt) install_with_apt "$@" ;;
    conda) install_with_conda "$@" ;;
    none) ;;
    '') refuse_to_install "$@" ;;
    *)
      echo "./dev: CONGKAK_PACKAGES is apt, conda or none, not '$packages'" >&2
      exit 2
      ;;
  esac
  if [[ " $* " == *' build '* ]]; then install_page_libraries; fi
}

# Chart.js and CodeMirror, which are built into the pages.
install_page_libraries() {
  local system=/usr/share/javascript
  if [[ -f $system/chart.js/chart.min.js || -f node_modules/chart.js/dist/chart.min.js ]] &&
    [[ -f $system/codemirror/lib/codemirror.js || -f node_modules/codemirror/lib/codemirror.js ]]; then
    return
  fi
  echo "Installing Chart.js and CodeMirror into node_modules" >&2
  npm ci --omit=dev --ignore-scripts --no-audit --no-fund --prefer-offline >&2
}

# The tools of package.json, which test and lint the web pages.
install_node_tools() {
  local installed=node_modules/.installed-from
  if [[ -f $installed && $(<package-lock.json) == "$(<$installed)" ]]; then return; fi
  echo "Installing the tools of package.json into node_modules" >&2
  npm ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline >&2
  cp package-lock.json $installed
}
