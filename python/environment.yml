# What the Python package's tests and type check need from conda-forge. Debian has no Gymnasium.
name: congkak-python
channels: [conda-forge, nodefaults]
dependencies:
  - python
  - pip
  - numpy
  - gymnasium
  - scikit-build-core
  - nanobind>=2.5,<3
  - mypy
