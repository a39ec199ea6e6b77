# shellcheck shell=bash
# The linters behind `./dev lint` and `./dev format`.

# project_files PATTERN...: tracked and new files.
project_files() {
  git ls-files --cached --others --exclude-standard -- "$@" | while read -r file; do
    if [[ -f $file ]]; then echo "$file"; fi
  done
}

format_cpp() {
  project_files '*.cpp' '*.hpp' | xargs clang-format-19 "$@"
}

# tidy_cpp [FOLDER...]: each folder is one unit, so that its libraries' headers are read once.
tidy_cpp() {
  configure build-lint -DCONGKAK_TESTS=ON -DCONGKAK_BENCH=ON -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON
  install_python
  local conda_environment=$PWD/build-lint/env
  add_to_conda_environment scripts/environment.yml
  "${python:?}" scripts/tidy.py "$conda_environment/bin/clang-tidy" build-lint "${jobs:?}" "$@"
}

lint_python() {
  project_files '*.py' | xargs /usr/bin/python3 -m flake8
  # One folder at a time: bots in different folders may share a module name.
  local folder
  for folder in $(project_files '*.py' ':!tests' ':!python' ':!bench/python' | xargs dirname | sort -u); do
    /usr/bin/python3 -m mypy --strict --no-error-summary --cache-dir build-lint/mypy "$folder"/*.py
  done
  check_python_types
}

lint_shell() {
  project_files '*.sh' dev .ci/run | xargs shellcheck --external-sources
}

format_pages() {
  node_modules/.bin/prettier --log-level warn "$1" web 'tests/browser/*.mjs' eslint.config.mjs
}

lint_pages() {
  node_modules/.bin/eslint --max-warnings 0 web tests/browser
  node_modules/.bin/tsc --project web
}
