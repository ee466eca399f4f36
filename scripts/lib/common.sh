# shellcheck shell=bash
# Sourced by every script: strict mode, and where things are.

set -euo pipefail
shopt -s inherit_errexit

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
BUILD=$(cd "$ROOT" && realpath -m "${BUILD:-build/release}")
export BUILD PG_CONFIG=${PG_CONFIG:-pg_config}

# Tests and benchmarks change directory.
if [[ -n ${FACE_DATA:-} ]]; then
  FACE_DATA=$(realpath -e "$FACE_DATA")
fi

note() {
  printf '%s\n' "$*" >&2
}

die() {
  note "${0##*/}: $*"
  exit 1
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || die "$1 failed:"$'\n'"$output"
}

# from_conda_forge NAME PACKAGE... installs them once, in a folder that it prints.
from_conda_forge() {
  local prefix=${XDG_CACHE_HOME:-$HOME/.cache}/face_gaussian/$1
  # Root's server runs as another user, who cannot read root's home.
  ((EUID != 0)) || prefix=/var/cache/face_gaussian/$1
  if [[ ! -e $prefix/complete ]]; then
    command -v micromamba >/dev/null || die "$1 comes from conda-forge: install micromamba"
    note "Installing ${*:2} in $prefix"
    rm -rf "$prefix"
    (umask 022 && quietly micromamba create --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}")
    touch "$prefix/complete"
  fi
  echo "$prefix"
}

# same DESCRIPTION FOUND EXPECTED
same() {
  [[ -n $3 && $2 == "$3" ]] || die "$1: expected"$'\n'"$3"$'\n'"but found"$'\n'"$2"
  echo "ok: $1"
}

# use_photos FOLDER names it to load-photos.sql.
use_photos() {
  [[ -n $1 ]] || die "name a folder of PERSON/IMAGE files: PHOTOS=folder"
  [[ -d $1 ]] || die "\"$1\" is not a folder"
  PHOTOS=$(realpath -- "$1")
  export PHOTOS
}
