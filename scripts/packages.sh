# shellcheck shell=bash
# The Debian packages that each job needs, and how the missing ones are installed.

packages_for() {
  case $1 in
    build)
      echo g++ cmake ninja-build ccache pkg-config libboost1.81-dev libboost-filesystem1.81-dev \
        libfmt-dev libyaml-cpp-dev libsqlite3-dev libsqlitecpp-dev libcli11-dev nlohmann-json3-dev \
        libeigen3-dev libssl-dev libseccomp-dev libarchive-dev libcpp-httplib-dev libjs-chart.js
      ;;
    test)
      echo libgtest-dev libgmock-dev sqlite3 python3 python3-venv nodejs npm chromium fonts-dejavu-core \
        default-jdk-headless rustc
      ;;
    lint) echo git clang-format-19 clang-tidy-19 flake8 mypy shellcheck nodejs npm ;;
    slurm) echo slurm-wlm munge ;;
    package) echo dpkg-dev file git ;;
    bench) echo sqlite3 ;;
    profile) echo linux-perf ;;
    fuzz) echo clang-19 libclang-rt-19-dev ;;
  esac
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]] && return
  # Toolchains are often installed apart from the package manager.
  case $1 in
    nodejs) node --version ;;
    npm) npm --version ;;
    rustc) rustc --version ;;
    default-jdk-headless) javac -version ;;
    *) false ;;
  esac >/dev/null 2>&1
}

# install_packages JOB...
install_packages() {
  local job package missing=() as_root=()
  for job; do
    for package in $(packages_for "$job"); do
      is_installed "$package" || missing+=("$package")
    done
  done
  ((${#missing[@]})) || return 0
  if ! grep -qsx 'VERSION_CODENAME=bookworm' /etc/os-release; then
    echo "This is not Debian 12, so nothing is installed. You need the equivalents of:" >&2
    echo "  ${missing[*]}" >&2
    return 0
  fi
  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The tools of package.json, which test and lint the web pages.
install_node_tools() {
  local installed=node_modules/.installed-from
  if cmp -s package-lock.json $installed; then return; fi
  echo "Installing the tools of package.json into node_modules" >&2
  npm ci --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline >&2
  cp package-lock.json $installed
}
