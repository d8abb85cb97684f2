# shellcheck shell=bash
# Installing and building, for ./run and the other scripts. All that it prints goes to standard
# error, and it never reads standard input, so both stay the caller's.

root=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")

give_up() {
  echo "run: $*" >&2
  exit 2
}

# install_packages GROUP... installs what is missing of those groups of packages.txt.
install_packages() {
  local wanted missing installed sudo=()
  mapfile -t wanted < <(awk -v groups=" $* " \
    'index(groups, " " $1 " ") && NF > 1 { for (i = 2; i <= NF; i++) print $i }' \
    "$root/scripts/packages.txt" | sort -u)
  needed="the equivalents of these Debian 12 packages: ${wanted[*]}"
  if ! command -v apt-get >/dev/null; then
    command -v clang++-19 >/dev/null && command -v cmake >/dev/null && return
    give_up "there is no apt here. Install $needed"
  fi

  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null |
    sed -n 's/^installed //p' | sort -u) || true
  # Node.js from its makers brings its own npm, and conflicts with Debian's.
  if command -v npm >/dev/null; then installed+=$'\nnpm'; fi
  mapfile -t missing < <(printf '%s\n' "${wanted[@]}" | grep -vxF "$installed")
  [ ${#missing[@]} -gt 0 ] || return 0

  if [ "$(id -u)" -ne 0 ]; then
    command -v sudo >/dev/null || give_up "as root, run: apt-get install ${missing[*]}"
    sudo=(sudo)
  fi
  echo "run: installing ${missing[*]}" >&2
  {
    "${sudo[@]}" apt-get update -qq &&
      "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}"
  } </dev/null >&2 || give_up "could not install ${missing[*]}"
}

# build PRESET [TARGET...] brings those targets, or all, up to date. With nothing to do it is silent.
build() {
  local preset=$1 folder=$root/build/$1 plan
  shift
  mkdir -p "$folder" || give_up "cannot write to $folder"
  (
    flock 9 # Several runs may start at once.
    cd "$root" || exit
    # A target is unknown if the folder is new, or was configured before its packages came.
    plan=$(ninja -C "$folder" -n "$@" 2>/dev/null) || cmake --preset "$preset" || exit
    [[ $plan == *"no work to do"* ]] ||
      cmake --build --preset "$preset" --target "${@:-all}"
  ) 9>"$folder/.lock" </dev/null >&2 ||
    give_up "the $preset build failed. It needs ${needed:-the packages in scripts/packages.txt}"
}
