# clang-tidy for `./dev tidy`. Unlike Debian's, this version does not look for findings in the
# libraries' headers, where most of the time would go.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clang=22.1 # the compiler's own headers
