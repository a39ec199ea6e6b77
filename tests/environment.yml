# What the tests need from conda-forge, beyond ../environment.yml. It has no Chromium.
name: congkak
channels: [conda-forge, nodefaults]
dependencies:
  - gtest
  - gmock
  - make
  - git
  - gdb
  - python
  - openjdk
  - rust
