# shellcheck shell=bash
# The packages of Debian and Ubuntu that each job needs, and how the missing ones are installed.

# Prints a name and a number, such as "debian 12" or "ubuntu 2404". Debian's testing has no number.
system_release() {
  local ID='' VERSION_ID=9999
  # shellcheck source=/dev/null
  if [[ -r /etc/os-release ]]; then ID=$(source /etc/os-release && echo "$ID ${VERSION_ID//./}"); fi
  echo "$ID"
}

has_apt() {
  local name number
  read -r name number <<<"$(system_release)"
  case $name in
    debian) ((number >= 12)) ;;
    ubuntu) ((number >= 2404)) ;;
    *) false ;;
  esac
}

# Without a terminal, sudo cannot ask for a password.
can_be_root() {
  if ((EUID == 0)); then return; fi
  command -v sudo >/dev/null &&
    { sudo -n true 2>/dev/null || { [[ -t 0 ]] && [[ " $(id -Gn) " =~ \ (sudo|admin|wheel)\  ]]; }; }
}

boost_packages() {
  if [[ $(system_release) == 'debian 12' ]]; then
    echo libboost1.81-dev libboost-filesystem1.81-dev libboost-url1.81-dev # 1.74 is too old
    return
  fi
  echo libboost-dev libboost-filesystem-dev libboost-url-dev
  # A library of its own from Boost 1.86 on.
  if apt-cache show libboost-process-dev >/dev/null 2>&1; then echo libboost-process-dev; fi
}

apt_packages_for() {
  case $1 in
    build)
      echo g++ cmake ninja-build ccache pkg-config libfmt-dev libyaml-cpp-dev libsqlite3-dev \
        libsqlitecpp-dev libcli11-dev nlohmann-json3-dev libeigen3-dev libssl-dev libicu-dev \
        zlib1g-dev libseccomp-dev libarchive-dev libcmark-gfm-dev libcmark-gfm-extensions-dev \
        libjs-chart.js libjs-codemirror
      boost_packages
      ;;
    test)
      echo libgtest-dev libgmock-dev make sqlite3 python3 python3-venv nodejs npm fonts-dejavu-core \
        default-jdk-headless rustc cargo git gdb
      # Chromium without its windows draws the same pages in far less CPU time.
      if [[ $(system_release) == ubuntu* ]]; then
        echo chromium-browser
      else
        echo chromium-headless-shell firefox-esr
      fi
      ;;
    lint) echo git clang-format-19 flake8 mypy shellcheck nodejs npm python3-dev ;;
    python)
      echo python3-dev python3-venv python3-numpy libopenblas0-pthread
      if apt-cache show python3-nanobind >/dev/null 2>&1; then echo python3-nanobind; fi
      ;;
    cluster) echo slurm-wlm munge openssh-server openssh-client ;;
    proxy) echo nginx-light curl openssl ;;
    package) echo dpkg-dev file git ;;
    debian13) echo debootstrap git ;;
    bench) echo sqlite3 python3 ;;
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
    rustc | cargo) "$1" --version ;;
    default-jdk-headless) javac -version ;;
    *) false ;;
  esac >/dev/null 2>&1
}

# missing_apt_packages JOB...
missing_apt_packages() {
  local job package
  for job; do
    for package in $(apt_packages_for "$job"); do
      is_installed "$package" || echo "$package"
    done
  done
}

# install_with_apt JOB...
install_with_apt() {
  local missing=() as_root=()
  if [[ -z $(missing_apt_packages "$@") ]]; then return; fi
  ((EUID == 0)) || as_root=(sudo)
  # One unreachable source among the user's need not stop the others.
  "${as_root[@]}" apt-get update -qq >&2 || true
  mapfile -t missing < <(missing_apt_packages "$@")
  echo "Installing: ${missing[*]}" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}
