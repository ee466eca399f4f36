# shellcheck shell=bash
# PgBouncer in transaction mode before the server of PGHOST. After common.sh.

# start_pool FOLDER USER listens in the folder, on port 6432. Its clients share one connection, as that user.
# The caller must kill $!.
start_pool() {
  local as_nobody=()
  ((EUID != 0)) || as_nobody=(--user nobody)
  chmod 777 "$1"
  printf '%s\n' '[databases]' "* = host=$PGHOST user=$2" '[pgbouncer]' "unix_socket_dir = $1" \
    'auth_type = any' 'pool_mode = transaction' 'default_pool_size = 1' >"$1/ini"
  PATH=$PATH:/usr/sbin pgbouncer --quiet "${as_nobody[@]}" "$1/ini" &
  until pg_isready --quiet -h "$1" -p 6432; do kill -0 $!; done
}
