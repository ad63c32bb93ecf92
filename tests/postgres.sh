#!/usr/bin/env bash
# A PostgreSQL of the tests' own, on a loopback port. It never touches the system's clusters.
#
#     tests/postgres.sh start DIR      makes one in DIR if need be, starts it, and prints its URL
#     tests/postgres.sh stop DIR       it has the same URL when it is started again
#     tests/postgres.sh crash DIR      stops it with no checkpoint and no farewell
#     tests/postgres.sh run COMMAND... runs the command, with a new one's URL in SKEP_TEST_STORE
#
# The URL's user may make databases, and is no superuser. Unless SKEP_TEST_FSYNC is "on", the server
# does not wait for the disk: that loses nothing when a process is killed.
set -euo pipefail

programs=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort --version-sort | tail -1)
[[ -x $programs/initdb ]] || programs=$(pg_config --bindir)

# PostgreSQL refuses to run as root.
as_owner() {
    local drop=()
    ((EUID != 0)) || drop=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    (cd / && "${drop[@]}" "$programs/$1" "${@:2}")
}

launch() {
    as_owner pg_ctl start --pgdata="$folder/data" --log="$folder/log" --options="-p $1" \
        --timeout=300 >/dev/null 2>&1
}

create() {
    local password port
    password=$(od -An -N12 -tx1 /dev/urandom | tr -d ' ')
    mkdir -p "$folder"
    ((EUID != 0)) || chown nobody "$folder"
    as_owner initdb --pgdata="$folder/data" --no-sync --encoding=UTF8 \
        --locale=C.UTF-8 --username=owner --auth-host=scram-sha-256 --auth-local=reject >/dev/null
    cat >>"$folder/data/postgresql.conf" <<END
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
fsync = ${SKEP_TEST_FSYNC:-off}
END
    as_owner postgres --single -D "$folder/data" -r "$folder/log" postgres >/dev/null \
        <<<"CREATE ROLE skep LOGIN CREATEDB PASSWORD '$password'"
    # Below the ports that the kernel hands out, so that it is still free after a stop.
    for _ in {1..20}; do
        port=$((20000 + RANDOM % 12000))
        if launch "$port"; then
            echo "$port" >"$folder/port"
            echo "postgresql://skep:$password@127.0.0.1:$port/postgres" >"$folder/url"
            return
        fi
    done
    return 1
}

start() {
    if [[ ! -f $folder/url ]]; then
        create
    elif ! launch "$(<"$folder/port")"; then
        tail "$folder/log" >&2
        return 1
    fi
    cat "$folder/url"
}

halt() {
    if [[ -f $folder/data/postmaster.pid ]]; then
        as_owner pg_ctl stop --pgdata="$folder/data" --mode="$1" --timeout=300 >/dev/null
    fi
}

case ${1-}:$# in
start:2) folder=$(realpath -m "$2") && start ;;
stop:2) folder=$(realpath "$2") && halt fast ;;
crash:2) folder=$(realpath "$2") && halt immediate ;;
run:*)
    folder=$(mktemp -d -t skep-postgres-XXXXXX)
    trap 'halt immediate; rm -rf "$folder"' EXIT
    start >/dev/null
    SKEP_TEST_STORE=$(<"$folder/url") "${@:2}"
    ;;
*)
    echo "Usage: tests/postgres.sh start|stop|crash DIR, or run COMMAND..." >&2
    exit 2
    ;;
esac
