# shellcheck shell=bash
# What the tests of pg_face share. They run in a scratch folder.
source "$(dirname "$0")/../../scripts/lib/common.sh"

if [[ -z ${FACE_DATA:-} ]]; then
  note "FACE_DATA is not set: skipping the tests of pg_face."
  exit 0
fi
export LONDON=$FACE_DATA/london ODD=$'O\'Brien <b>"李"; --'
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

sql() {
  psql --no-psqlrc --quiet -At --set=ON_ERROR_STOP=1 --command="$1"
}

# expect CODE ARGUMENT... leaves what pg_face printed in the file out.
expect() {
  local code=0
  pg_face "${@:2}" >out 2>errors || code=$?
  ((code == $1)) || die "pg_face ${*:2} exited with $code, not $1: $(cat out errors)"
}

holds() {
  jq --exit-status --arg odd "$ODD" "$1" out >/dev/null || die "not true: $1, of $(cat out)"
}
