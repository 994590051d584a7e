#!/usr/bin/env bash
# ./do demo | test | build | package | lint [FILE...] | bench [PART...] | fuzz PARSER...
# ./do validate DATA_DIR [TOPIC...]
# With GCC 16 and CMake 4.4, each installs the distribution's packages that it lacks, and builds.
# PRESET names a CMake preset: release (the default), ci, sanitize or threads.
set -euo pipefail
called_from=$PWD
cd "$(dirname "$0")"

preset=${PRESET:-release}
[[ ${1:-} != fuzz ]] || preset=fuzz
out=build
[[ $preset == release || $preset == ci ]] || out=build/$preset
[[ ${1:-} != lint ]] || out=build/lint # So that it can run beside the tests.
options=()

build_packages=(
  binutils libc6-dev ninja-build pkg-config fonts-dejavu-core
  libboost-dev libcairo2-dev libcli11-dev libeigen3-dev libfmt-dev libgl-dev
  libgl1-mesa-dri libjs-vega libnlopt-dev libpango1.0-dev librsvg2-dev libsdl2-dev libsimdjson-dev libsqlite3-dev libsqlitecpp-dev
  libtomlplusplus-dev libxcb-present-dev libxi-dev libxkbcommon-dev libxxhash-dev libzstd-dev
  nlohmann-json3-dev
  libgdk-pixbuf-2.0-dev libminizip-dev libpng-dev libpugixml-dev librsvg2-common
  catch2 librapidcheck-dev libxcb-damage0-dev libxcb-xtest0-dev
)
test_packages=(
  espeak-ng pulseaudio xvfb x11-xkb-utils xkb-data
  munge python3-numpy slurm-client slurmctld slurmd
)
bench_packages=(libopenblas0-pthread)
lint_packages=(clang-22 clang-format-22 clang-tidy-22 shellcheck git mypy python3-numpy)

# What Debian lacks comes from conda-forge, if there is a client for it. Yoke builds without these.
extra_packages=('liblsl>=1.17' 'onnxruntime-cpp>=1.24.2=*cpu*' ruff)
conda=$(type -P micromamba mamba conda | head -n 1) || true

install() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here; assuming that your system has the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${Status}\n' "$package" 2>/dev/null) == *"ok installed"* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -q
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qy --no-install-recommends "${missing[@]}"
}

install_extras() {
  local prefix=$PWD/build/extras
  [[ -n $conda && $(cat "$prefix/.packages" 2>/dev/null) != "${extra_packages[*]}" ]] || return 0
  echo "Installing from conda-forge: ${extra_packages[*]}" >&2
  rm -rf "$prefix"
  if "$conda" create -qy -p "$prefix" --override-channels -c conda-forge "${extra_packages[@]}"; then
    echo "${extra_packages[*]}" >"$prefix/.packages"
  else
    echo "That failed, so Yoke is built without them." >&2
  fi
}

# Clang would take the system's standard library, which may be older than GCC's.
gcc_library() { echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"; }

configure() {
  if ! cmake --list-presets &>/dev/null || ! command -v g++ >/dev/null; then
    echo "Yoke needs GCC 16 and CMake 4.4 on the PATH. docs/install.md has a build that brings its own." >&2
    exit 2
  fi
  install "${build_packages[@]}" "$@"
  install_extras
  cmake --preset "$preset" -B "$out" "${options[@]}" --log-level=WARNING >/dev/null
}

build() { cmake --build "$out" --parallel "$(nproc)" --target "$@"; }

demo() {
  configure
  build yoke
  local model yoke=$out/yoke db=$out/demo/results.db report=$out/demo/report.html
  local design=(--set 'design.conditions=[{x_deg=5},{x_deg=-10}]' --repeats 26)
  mkdir -p "$out/demo"
  "$yoke" simulate crowding --model poder --subjects 8 --db "$db"
  "$yoke" simulate priming --model jim3 --subjects 10 --db "$db"
  for model in rbf linear-views alignment hmax; do
    "$yoke" simulate views --model "$model" --subjects 4 --db "$db"
  done
  if [[ -n ${DISPLAY:-} ]]; then
    echo "Your turn: two minutes of letters, as a pilot run in a window. Esc pauses or quits." >&2
    if "$yoke" run crowding --subject you --pilot "${design[@]}" --db "$db"; then
      "$yoke" simulate crowding --model poder --yoked all --db "$db" || true # You may have quit at once.
    fi
  fi
  "$yoke" compare crowding priming views --db "$db" --report "$report"
  echo "Open $PWD/$report in a browser."
}

lint() {
  options=(-DYOKE_BY_FOLDER=ON)
  (($# == 0)) || options=(-DYOKE_BY_FOLDER=OFF) # So that single files can be picked out.
  configure "${lint_packages[@]}"
  tests/check_layers.sh
  shellcheck 'do' .ci/run tests/check_layers.sh
  local python settings=runtime/external/python/pyproject.toml ruff=build/extras/bin/ruff
  [[ -x $ruff ]] || ruff=ruff
  mapfile -t python < <(git ls-files -co --exclude-standard '*.py')
  "$ruff" check --quiet --no-cache --config "$settings" "${python[@]}"
  "$ruff" format --check --no-cache --config "$settings" "${python[@]}"
  /usr/bin/mypy --cache-dir "$out/mypy" --config-file "$settings" "${python[@]}"
  git ls-files -co --exclude-standard '*.cpp' '*.hpp' | xargs clang-format-22 --dry-run --Werror
  run-clang-tidy-22 -p "$out" -quiet -hide-progress -extra-arg-before="$(gcc_library)" \
    -source-filter='.*(Unity/.*|[.]cpp)$' "$@"
  echo "Lint passed."
}

case ${1:-} in
  build)
    configure
    build yoke
    ;;
  demo) demo ;;
  package)
    configure dpkg-dev file
    build yoke
    cpack --config "$out/CPackConfig.cmake" -B "$out"
    ;;
  lint) lint "${@:2}" ;;
  test)
    configure "${test_packages[@]}"
    build all
    ctest --test-dir "$out" --output-on-failure "${@:2}"
    ;;
  bench)
    configure "${test_packages[@]}" "${bench_packages[@]}"
    build yoke_bench
    "$out/yoke_bench" "${@:2}"
    ;;
  fuzz)
    CXXFLAGS=$(gcc_library) configure clang-22 libclang-rt-22-dev
    build yoke_fuzz
    for parser in "${@:2}"; do
      mkdir -p "$out/$parser"
      (cd "$out/$parser" && ../yoke_fuzz corpus -max_total_time=600 -timeout=30 -max_len=16384)
    done
    ;;
  validate)
    data=$(cd "$called_from" && realpath -e "${2:?usage: ./do validate DATA_DIR}")
    configure "${test_packages[@]}"
    # The topic "networks" runs the same network from Python too.
    if [[ -n $conda && ! -x build/extras/python/bin/python && ($# == 2 || ${*:3} == *networks*) ]]; then
      "$conda" create -qy -p "$PWD/build/extras/python" --override-channels -c conda-forge \
        'onnxruntime=1.24.2=*cpu*'
    fi
    build yoke_validate
    "$out/yoke_validate" "$data" "$out" "${@:3}"
    ;;
  *)
    sed -n '2,5s/^# //p' 'do' >&2
    exit 2
    ;;
esac
