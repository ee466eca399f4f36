# shellcheck shell=bash
# Throwaway clusters on a private copy of the server that PG_CONFIG names. After common.sh:
#
#   open_sandbox
#   create_cluster primary max_wal_senders=2
#   start_cluster primary
#   use_cluster primary
#
# A sandbox holds any number of clusters. They are stopped and removed when the shell exits.

readonly SUPERUSER=postgres
readonly UNPRIVILEGED_USER=nobody
readonly DEBIAN_EXTENSIONS=/usr/share/postgresql/15/extension

# PostgreSQL refuses to run as root.
as_server_user() {
  if ((EUID == 0)); then
    (cd / && setpriv --reuid="$UNPRIVILEGED_USER" --regid="$(id -g "$UNPRIVILEGED_USER")" \
      --clear-groups "$@")
  else
    "$@"
  fi
}

# Where the sandbox keeps one of pg_config's directories.
staged() {
  echo "$SANDBOX/server$("$PG_CONFIG" "--$1")"
}

# The server finds its files relative to its own binary, so a copy that keeps the layout works.
stage_server() {
  local directory
  for directory in bindir pkglibdir sharedir; do
    mkdir -p "$(staged "$directory")"
    cp -R --reflink=auto "$("$PG_CONFIG" "--$directory")/." "$(staged "$directory")"
  done
  if [[ -d $("$PG_CONFIG" --bindir)/../conda-meta ]]; then
    relocate_conda_binaries
  fi
}

# conda's builds use absolute paths instead, each padded with NULs so that it can be rewritten.
relocate_conda_binaries() {
  PREFIX=$(dirname "$("$PG_CONFIG" --bindir)") STAGE=$SANDBOX/server perl -0777 -pi -e '
    my $growth = length $ENV{STAGE};
    s/(\Q$ENV{PREFIX}\E[^\0]*\0)\0{$growth}/$ENV{STAGE}$1/g' "$(staged bindir)"/{postgres,pg_config}
}

# pgTAP is plain SQL, so Debian's copy serves a server that has none.
stage_pgtap() {
  if [[ -e $DEBIAN_EXTENSIONS/pgtap.control && ! -e $(staged sharedir)/extension/pgtap.control ]]; then
    cp "$DEBIAN_EXTENSIONS"/pgtap* "$(staged sharedir)/extension"
  fi
}

# Builds the extension, and puts a copy of the server that has it first on the PATH.
stage_installation() {
  make -C "$ROOT" --no-print-directory all >&2
  PG_CONFIG=$(command -v "$PG_CONFIG")
  stage_server
  stage_pgtap
  quietly make -C "$ROOT" uninstall install DESTDIR="$SANDBOX/server"
  chmod -R a+rX "$SANDBOX/server"
  chmod a+rX "$SANDBOX"
  PATH=$(staged bindir):$PATH
}

open_sandbox() {
  # Not TMPDIR, which may be closed to the server's user or too long for a socket's path.
  SANDBOX=$(mktemp -d /tmp/face_gaussian.XXXXXX)
  trap close_sandbox EXIT
  trap 'exit 129' HUP
  trap 'exit 130' INT
  trap 'exit 143' TERM

  stage_installation
  install -d -m 700 -o "$(as_server_user id -u)" "$SANDBOX/clusters"
  forget_connection_settings
}

# The caller's PGHOSTADDR or PGSERVICE would lead clients to another server.
forget_connection_settings() {
  local variable
  for variable in "${!PG@}"; do
    [[ $variable == PG_* ]] || unset "$variable"
  done
}

close_sandbox() {
  local pid_file
  trap '' HUP INT TERM
  for pid_file in "$SANDBOX"/clusters/*/postmaster.pid; do
    if [[ -e $pid_file ]]; then
      as_server_user pg_ctl stop --silent --mode=immediate -D "${pid_file%/*}" || true
    fi
  done
  rm -rf "$SANDBOX"
}

# Holds a cluster's data, its socket and its server.log.
cluster_directory() {
  echo "$SANDBOX/clusters/$1"
}

# create_cluster NAME [SETTING=VALUE]...
create_cluster() {
  quietly as_server_user initdb -D "$(cluster_directory "$1")" --username="$SUPERUSER" \
    --auth=trust --encoding=UTF8 --locale=C.UTF-8 --no-sync
  configure_cluster "$@"
}

# create_standby NAME PRIMARY copies a running cluster, and follows it once it is started.
create_standby() {
  local directory
  directory=$(cluster_directory "$1")
  quietly as_server_user pg_basebackup -D "$directory" --username="$SUPERUSER" \
    --host="$(cluster_directory "$2")" --write-recovery-conf --checkpoint=fast --no-sync
  rm "$directory"/server.log "$directory"/.s.PGSQL.*.lock
  configure_cluster "$1"
}

# configure_cluster NAME [SETTING=VALUE]... takes effect at the next start.
configure_cluster() {
  local directory setting value
  directory=$(cluster_directory "$1")
  for setting in listen_addresses= "unix_socket_directories=$directory" "${@:2}"; do
    value=${setting#*=}
    value=${value//\\/\\\\}
    printf "%s = '%s'\n" "${setting%%=*}" "${value//\'/\'\'}"
  done >>"$directory/postgresql.conf"
}

start_cluster() {
  local directory
  directory=$(cluster_directory "$1")
  as_server_user env LD_PRELOAD="${SERVER_PRELOAD:-}" pg_ctl start --silent -D "$directory" --log="$directory/server.log" ||
    die "the server did not start:"$'\n'"$(tail "$directory/server.log")"
}

# stop_cluster NAME [MODE]
stop_cluster() {
  as_server_user pg_ctl stop --silent --mode="${2:-fast}" -D "$(cluster_directory "$1")"
}

# remove_cluster NAME stops and deletes it, if it exists.
remove_cluster() {
  local directory
  directory=$(cluster_directory "$1")
  if [[ -e $directory/postmaster.pid ]]; then
    stop_cluster "$1" immediate
  fi
  rm -rf "$directory"
}

# kill_cluster NAME sends SIGKILL to its postmaster and to that process's children.
kill_cluster() {
  local directory postmaster children pid
  directory=$(cluster_directory "$1")
  read -r postmaster <"$directory/postmaster.pid"
  # Stopped, it can neither start a child nor reap one, so their ids stay theirs.
  kill -STOP "$postmaster"
  until is_in_state "$postmaster" T; do sleep 0.01; done
  mapfile -t children < <(grep -lsxE "PPid:\s+$postmaster" /proc/[0-9]*/status | cut -d/ -f3)
  kill -KILL "${children[@]}" "$postmaster"
  for pid in "${children[@]}" "$postmaster"; do
    while is_in_state "$pid" '[^Z]'; do sleep 0.01; done
  done
  # In a container that reaps no orphans, these would seem to belong to a live process.
  rm "$directory"/postmaster.pid "$directory"/.s.PGSQL.*.lock
}

# is_in_state PID PATTERN
is_in_state() {
  grep -qsE "^State:\s+$2 " "/proc/$1/status"
}

# Points libpq's clients at a cluster.
use_cluster() {
  PGHOST=$(cluster_directory "$1")
  export PGHOST PGUSER=$SUPERUSER PGDATABASE=postgres PGCLIENTENCODING=UTF8
}
