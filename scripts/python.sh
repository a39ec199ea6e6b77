# shellcheck shell=bash
# The Python package: its interpreter, its build and its tests. All is kept in build-python.

python_folder=$PWD/build-python

# Only conda-forge has Gymnasium and scikit-build-core, so it is preferred here.
python_comes_from_conda() {
  [[ ${CONGKAK_PACKAGES:-conda} == conda ]] && conda_program >/dev/null
}

# Sets `python` to an interpreter with NumPy and nanobind, and installs those if need be.
install_python() {
  if python_comes_from_conda; then
    local conda_environment=$python_folder/env
    add_to_conda_environment python/environment.yml
    python=$conda_environment/bin/python
    return
  fi
  local system=python3
  if [[ ${packages:-} == apt ]]; then
    install_packages python
    system=/usr/bin/python3
  fi
  python=$python_folder/venv/bin/python
  if [[ ! -x $python ]]; then "$system" -m venv --system-site-packages "$python_folder/venv"; fi
  # pip asks PyPI only if the system has no nanobind that fits, as Debian 12 has not.
  "$python" -m pip install --quiet "$(grep -o 'nanobind[^"]*' pyproject.toml)" >&2
}

# leave_out WHAT: says so, or fails where nothing may be left out.
leave_out() {
  echo "./dev: left out $1, for want of conda-forge's packages; put micromamba, mamba or conda on PATH" >&2
  [[ -z ${CONGKAK_NEED_PYTHON:-} ]]
}

# Afterwards build-python/python is an interpreter that can import the package.
build_python() {
  install_python
  local folder=$python_folder/module
  # CMake would keep the headers of the interpreter that it found first.
  if ! grep -qsxE "Python_EXECUTABLE:[A-Z]*=$python" "$folder/CMakeCache.txt"; then rm -rf "$folder"; fi
  build "$folder" -DCONGKAK_PYTHON=ON "-DPython_EXECUTABLE=$python"
  rm -rf "$python_folder/site"
  cmake --install "$folder" --prefix "$python_folder/site" >/dev/null
  printf '#!/usr/bin/env bash\nPYTHONPATH=%q exec %q "$@"\n' "$python_folder/site" "$python" \
    >"$python_folder/python"
  chmod +x "$python_folder/python"
}

# test_python [PATTERN]: the arena must have been built.
test_python() {
  build_python
  if ! "$python" -c 'import gymnasium' 2>/dev/null; then
    leave_out 'the tests of the Gymnasium and PettingZoo environments'
  fi
  "$python_folder/python" -m unittest discover --start-directory tests/python ${1:+-k "$1"}
}

# The package and its users need NumPy's and Gymnasium's types.
check_python_types() {
  if ! python_comes_from_conda; then
    leave_out "the type check of the Python package"
    return
  fi
  install_python
  MYPYPATH=python "$python" -m mypy --strict --no-error-summary --cache-dir "$python_folder/mypy" \
    python/congkak python/examples bench/python
}
