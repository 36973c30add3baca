#!/usr/bin/env bash
# Sourced by the other scripts: what each needs installed, and how to install and build it.
# shellcheck disable=SC2034 # each script takes the lists that it needs

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
  g++ cmake ninja-build pkg-config
  opencl-c-headers opencl-clhpp-headers ocl-icd-opencl-dev
  libboost-dev libboost-program-options-dev libboost-filesystem-dev libfmt-dev nlohmann-json3-dev libre2-dev
  libdw-dev libpugixml-dev libxxhash-dev libzstd-dev libsleef-dev libmpfr-dev
  libegl-dev libglx-dev libopengl-dev libgl-dev libx11-dev libpng-dev
  libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
)
# Optional: with them, `ocltst reduce` shrinks a kernel's source. Debian's Oclgrind registers no platform.
shrink_packages=(libclang-19-dev clang-19 clang-format-19)
# Debian 13 has no Oclgrind. The tests that need it are left out there.
grep -qs '^13\.' /etc/debian_version || shrink_packages+=(oclgrind)
test_packages=(
  "${shrink_packages[@]}"
  pocl-opencl-icd clinfo
  libgtest-dev libgmock-dev libbenchmark-dev piglit
  slurmctld slurmd slurm-client munge
  chromium chromium-driver python3-selenium python3-pyopencl fonts-dejavu-core
  binutils xvfb xauth procps gdb valgrind
  git make jq time man-db dpkg-dev file libc++-19-dev libc++abi-19-dev
)
# From 22 on, clang-tidy leaves library headers alone, which makes it six times as fast.
lint_packages=(clang-tidy-22 clang-format-19 shellcheck node-typescript git)

# install_missing PACKAGE...    Installs those that are missing. Its output goes to standard error.
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. The packages there are: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -q >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qy --no-install-recommends "${missing[@]}" >&2
}

has_driver() {
  [[ -n ${OCL_ICD_VENDORS:-}${OCL_ICD_FILENAMES:-} ]] || compgen -G '/etc/OpenCL/vendors/*.icd' >/dev/null
}

# build TARGET [CMAKE_OPTION...]    Builds into build/. Its output goes to standard error.
build() {
  local target=$1 generator=()
  shift
  # A folder that was made by plain cmake keeps its generator.
  [[ -f $root/build/CMakeCache.txt ]] || generator=(-G Ninja)
  if (($# + ${#generator[@]})) || [[ ! -x $root/build/bin/ocltst ]]; then
    cmake -S "$root" -B "$root/build" "${generator[@]}" --log-level=WARNING "$@" >&2
  fi
  cmake --build "$root/build" --target "$target" --parallel "$(nproc)" >&2
}
