# shellcheck shell=bash
# An environment of conda-forge's packages inside the checkout, which needs no root.

conda_environment=$PWD/build-env

has_conda_environment() { [[ -d $conda_environment/conda-meta ]]; }

# A shell's own `micromamba` and `conda` are functions, which leave their programs in variables.
conda_program() {
  local name
  for name in micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}"; do
    if type -P "$name"; then return; fi
  done
  false
}

# add_to_conda_environment FILE: unless it has been added as it is now.
add_to_conda_environment() {
  local added=$conda_environment/added-${1//\//-} action=create program
  if [[ -f $added && $(<"$1") == "$(<"$added")" ]]; then return; fi
  program=$(conda_program) || refuse_to_install build
  if has_conda_environment; then action=update; fi
  echo "Installing $1 from conda-forge into $conda_environment" >&2
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
    "$program" env $action --quiet --prefix "$conda_environment" --file "$1" >&2
  cp "$1" "$added"
}

# install_with_conda JOB...: and uses the environment from then on.
install_with_conda() {
  local job
  add_to_conda_environment environment.yml
  for job; do
    case $job in
      build | bench) ;;
      test) add_to_conda_environment tests/environment.yml ;;
      *)
        echo "./dev: this needs Debian's packages: $(apt_packages_for "$job")" >&2
        exit 1
        ;;
    esac
  done
  export PATH=$conda_environment/bin:$PATH CXX=$conda_environment/bin/g++
  export CMAKE_PREFIX_PATH=$conda_environment PKG_CONFIG_PATH=$conda_environment/lib/pkgconfig
}
