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
