# shellcheck shell=bash
# What the tests of whole servers share.
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/common.sh"
source "$ROOT/scripts/lib/cluster.sh"
cd "$ROOT" || exit

# on CLUSTER [PSQL_ARGUMENT]... runs the SQL in its input.
on() {
  psql --no-psqlrc --quiet -At --set=ON_ERROR_STOP=1 --host="$(cluster_directory "$1")" \
    --username="$SUPERUSER" --dbname="${PGDATABASE:-postgres}" "${@:2}"
}

# new_cluster NAME [SETTING=VALUE]...
new_cluster() {
  create_cluster "$1" fsync=off "${@:2}"
  start_cluster "$1"
}

# Sets PHOTOS to the public-domain portraits, with their copies.
lay_out_portraits() {
  export PHOTOS=$SANDBOX/photos
  scripts/portraits "$PHOTOS" --with-copies
}

# wait_until CLUSTER CONDITION. The deadline only turns a hang into a failure.
wait_until() {
  local deadline=$((SECONDS + 60))
  until [[ $(on "$1" <<<"SELECT $2") == t ]]; do
    ((SECONDS < deadline)) || die "gave up waiting until $2"
    sleep 0.05
  done
}
