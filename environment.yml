# What the build needs, from conda-forge. ./dev uses it where it cannot install Debian's packages.
name: congkak
channels: [conda-forge, nodefaults]
dependencies:
  - gxx
  - binutils
  - cmake
  - ninja
  - ccache
  - pkg-config
  - libboost-devel
  - fmt
  - yaml-cpp
  - sqlite
  - sqlitecpp
  - cli11
  - nlohmann_json
  - eigen
  - openssl
  - icu
  - zlib
  - libseccomp
  - libarchive
  - cmark-gfm
  # close_range and the newer system calls' numbers need the headers of glibc 2.34.
  - sysroot_linux-64 >=2.34
  # For npm, which brings Chart.js and CodeMirror.
  - nodejs
