#!/usr/bin/env bash
# Starts a server by the given command, from an empty folder, and checks it as a newcomer would:
# it serves the page, takes a winning run and ranks it, and still has the run after a restart.
# `skepd` and `skep` must be on the PATH by the time that the server has printed its URL.
#
#     tests/clean/smoke.sh COMMAND...
set -euo pipefail
cd "$(mktemp -d)"

start() {
    coproc SERVER { exec "$@"; }
    server=$SERVER_PID
    trap 'kill "$server"' EXIT
    read -r line <&"${SERVER[0]}"
    SKEP_SERVER=$(grep -o 'http://[^ ]*' <<<"$line")
    export SKEP_SERVER
    echo "smoke: the server is at $SKEP_SERVER after $SECONDS s"
}

stop() {
    trap - EXIT
    kill "$server"
    wait "$server"
}

get() {
    local port=${SKEP_SERVER##*:}
    exec 3<>"/dev/tcp/127.0.0.1/${port%/}"
    printf 'GET %s HTTP/1.0\r\n\r\n' "$1" >&3
    cat <&3
}

start "$@"
get / | grep -i '<title>Skep'
seed=$(get /api/scenarios | grep -o '"featured_seed":"[^"]*' | sed -n '1s/.*"//p')
key=$(skep keygen --key key)
skepd sim --scenario first-wave --seed "$seed" --key key --out won.skeprun --json | grep '"won"'
skep submit won.skeprun --key key
stop

start "$@"
skep board first-wave --key key | grep "^\* *1 .*${key:0:12}"
stop
echo "smoke: passed"
