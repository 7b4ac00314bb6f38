#!/usr/bin/env bash
# Installs the named tools at the versions in tools.txt, and prints the directory that holds them.
set -euo pipefail

readonly micromamba_release=2.9.0-0
readonly micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

pins=$(dirname "${BASH_SOURCE[0]}")/tools.txt
root=${C5C3_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/c5c3}/tools
[[ $root == /* ]] || root=$PWD/$root

die() {
  echo "tools.sh: $*" >&2
  exit 1
}

known_tools() {
  awk '!/^#/ { printf " %s", $1 }' "$pins"
}

# Prints "package=version" for a command.
pin_of() {
  awk -v name="$1" '!/^#/ && $1 == name { print $2 "=" $3 }' "$pins"
}

prefix_of() {
  echo "$root/${1/=/-}"
}

is_installed() {
  [[ -x $root/bin/$1 && $(readlink "$root/bin/$1") == "$(prefix_of "$(pin_of "$1")")/bin/$1" ]]
}

# Prints the path of micromamba, which comes from its makers' release if the machine has none.
find_micromamba() {
  command -v micromamba && return
  local binary=$root/micromamba-$micromamba_release
  if [[ ! -x $binary ]]; then
    [[ $(uname -sm) == "Linux x86_64" ]] || die "install micromamba first: it is fetched for Linux on x86_64 only"
    command -v curl >/dev/null || die "install curl or micromamba first"
    curl --fail --silent --show-error --location --retry 3 --output "$binary.part" \
      "https://github.com/mamba-org/micromamba-releases/releases/download/$micromamba_release/micromamba-linux-64" ||
      die "cannot download micromamba $micromamba_release; install it and try again"
    sha256sum --check --status <<<"$micromamba_sha256  $binary.part" ||
      die "the download of micromamba $micromamba_release does not have the pinned checksum"
    chmod +x "$binary.part"
    mv "$binary.part" "$binary"
  fi
  echo "$binary"
}

install_tool() {
  local name=$1 pin prefix micromamba
  pin=$(pin_of "$name")
  prefix=$(prefix_of "$pin")
  if [[ ! -e $prefix/.complete ]]; then
    echo "tools.sh: installing $pin" >&2
    micromamba=$(find_micromamba)
    rm -rf "$prefix"
    "$micromamba" create --yes --quiet --root-prefix "$root/mamba" --prefix "$prefix" \
      --override-channels --channel conda-forge "$pin" >&2 || die "cannot install $pin from conda-forge"
    touch "$prefix/.complete"
  fi
  [[ -x $prefix/bin/$name ]] || die "the package $pin has no command $name"
  ln -sfn "$prefix/bin/$name" "$root/bin/$name"
}

(($# > 0)) || die "usage: tools.sh NAME...; the names are:$(known_tools)"
for name in "$@"; do
  [[ -n $(pin_of "$name") ]] || die "unknown tool '$name'; the names are:$(known_tools)"
done

mkdir -p "$root/bin"
for name in "$@"; do
  is_installed "$name" && continue
  (
    # macOS has no flock; there, runs are not guarded against each other.
    if command -v flock >/dev/null; then flock 9; fi
    install_tool "$name"
  ) 9>"$root/.lock"
done
echo "$root/bin"
