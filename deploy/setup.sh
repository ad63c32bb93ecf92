#!/usr/bin/env bash
# Installs what is missing from some groups of deploy/packages.txt. It changes nothing, and needs no
# root, once all of them are there.
#
#     deploy/setup.sh GROUP...
set -euo pipefail
cd "$(dirname "$0")/.."

fail() {
    printf 'setup: %s\n' "$@" >&2
    exit 1
}

packages_of() {
    awk -v group="$1" '$1 == group { for (i = 2; i <= NF; i++) print $i; found = 1 }
        END { exit !found }' deploy/packages.txt || fail "deploy/packages.txt has no group \"$1\"."
}

is_installed() {
    case $1 in
    # A Node.js from elsewhere brings its own npm, and its package conflicts with Debian's.
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    *) dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null ;;
    esac
}

install_packages() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get --quiet --yes)
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "There is no sudo. As root, run:" "apt-get install $*"
        apt=(sudo "${apt[@]}")
    fi
    echo "setup: installing $*"
    # One broken source must not stop us. If it is one that we need, the next line says so.
    "${apt[@]}" update || true
    "${apt[@]}" install --no-install-recommends "$@"
}

# Debian starts these as it installs them, some on every interface. The tests start their own, on loopback.
absent_servers() {
    local server
    for server in haproxy nginx postgresql prometheus; do
        is_installed "$server" || echo "$server"
    done
}

disable_server() {
    local systemctl=(systemctl)
    ((EUID == 0)) || systemctl=(sudo systemctl)
    if [[ -d /run/systemd/system ]] && is_installed "$1"; then
        "${systemctl[@]}" disable --now "$1"
    fi
}

if (($# == 0)); then
    echo "Usage: deploy/setup.sh GROUP...   (the groups are in deploy/packages.txt)" >&2
    exit 2
fi
exec >&2

wanted=()
for group; do
    names=$(packages_of "$group")
    mapfile -t -O "${#wanted[@]}" wanted <<<"$names"
done

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    fail "This script installs packages on Debian and Ubuntu only. Skep needs the equivalents of:" \
        "    ${wanted[*]}" \
        "With those, follow docs/building.md. Or use Docker:" \
        "    docker build -t skep . && docker run -p 7537:7537 -v skep:/data skep"
fi

missing=()
for package in "${wanted[@]}"; do
    is_installed "$package" || missing+=("$package")
done
if ((${#missing[@]} > 0)); then
    servers=$(absent_servers)
    install_packages "${missing[@]}"
    for server in $servers; do
        disable_server "$server"
    done
fi
