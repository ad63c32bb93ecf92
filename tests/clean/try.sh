#!/usr/bin/env bash
# Tries the committed tree on a Debian that has nothing installed. It needs root, the network, the
# group `clean` of deploy/packages.txt, and `npm ci` here. It takes many minutes, so tests/run.sh
# leaves it out.
#
#     tests/clean/try.sh TRIAL...
#
#     run      clones it as a user with sudo, then deploy/run.sh, and then `cmake --install`
#     unit     the tests that are written in C, on the same system
#     tests    tests/run.sh, on the same system
#     deb      makes the .deb there, and installs, reinstalls and purges it on another empty system
#     image    builds the Dockerfile on such a system as its base, and runs what the image says to
#
# SUITE names the release (bookworm), and APT_SOURCES a sources file to use in place of Debian's own
# mirror. NODE_EXTRA_CA_CERTS is passed on to npm. All is made under TMPDIR, and removed again,
# unless KEEP names a folder. A later call with that folder builds only what has changed.
set -euo pipefail
cd "$(dirname "$0")/../.."

for trial in "${@:-none}"; do
    if [[ ! $trial =~ ^(run|unit|tests|deb|image)$ || $EUID != 0 ]]; then
        echo "Usage, as root: tests/clean/try.sh run|unit|tests|deb|image..." >&2
        exit 2
    fi
done

if [[ -n ${KEEP:-} ]]; then
    mkdir -p "$KEEP"
    work=$(realpath "$KEEP")
else
    work=$(mktemp -d)
    trap 'rm -rf --one-file-system "$work"' EXIT
fi
rm -rf "$work/skep.git"
git clone --quiet --bare --no-local . "$work/skep.git"
if [[ ! -f $work/base.tar ]]; then
    mmdebstrap --quiet --mode=root --variant=minbase --dpkgopt=force-unsafe-io \
        "${SUITE:-bookworm}" "$work/new.tar" ${APT_SOURCES:+"$APT_SOURCES"}
    if [[ -n ${NODE_EXTRA_CA_CERTS:-} ]]; then
        install -m 644 "$NODE_EXTRA_CA_CERTS" "$work/extra-ca.crt"
        tar -rf "$work/new.tar" -C "$work" ./extra-ca.crt
    fi
    mv "$work/new.tar" "$work/base.tar"
fi
settings=(PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8
    ${NODE_EXTRA_CA_CERTS:+NODE_EXTRA_CA_CERTS=/extra-ca.crt})

# inside SYSTEM USER SCRIPT. Its mounts and its processes end with it.
inside() {
    local root=$work/$1
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --mount --pid --fork --kill-child sh -ec \
        'mount --bind "$0" "$0"; mount --rbind /dev "$0/dev"; mount -t proc proc "$0/proc"
         chroot "$0" "$@"' \
        "$root" env -i "${settings[@]}" runuser -u "$2" -- bash -eo pipefail -c "cd; $3"
}

# serve_inside SYSTEM USER COMMAND runs a server from /tmp, until its own input ends.
serve_inside() {
    inside "$1" "$2" "cd /tmp; $3 --listen 127.0.0.1:0 & cat; kill \$!; wait \$!"
}

# play begin|finish COMMAND... plays that part of a match. The command must print a server's URL,
# stop the server when its input ends, and exit as the server did.
play() {
    local url pid input
    coproc SERVER { "${@:2}"; }
    pid=$SERVER_PID input=${SERVER[1]}
    read -r url <&"${SERVER[0]}"
    timeout 120 node tests/clean/match.mjs "$1" "$url" "$work/notes"
    exec {input}>&-
    wait "$pid"
}

make_system() {
    rm -rf --one-file-system "${work:?}/$1"
    mkdir "$work/$1"
    tar -xf "$work/base.tar" -C "$work/$1"
    cp /etc/hosts /etc/resolv.conf "$work/$1/etc/"
    inside "$1" root 'useradd --create-home player; apt-get -qq update'
}

make_desktop() {
    if [[ ! -d $work/desktop/home/player/skep ]]; then
        make_system desktop
        inside desktop root 'apt-get -qq install --no-install-recommends git sudo
            echo "player ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/player'
    fi
    rm -rf "$work/desktop/srv/skep.git"
    cp -r "$work/skep.git" "$work/desktop/srv/"
    inside desktop root 'chown -R player: /srv/skep.git'
    inside desktop player '[[ -d skep ]] || git clone --quiet file:///srv/skep.git
        cd skep; git fetch --quiet origin HEAD; git reset --quiet --hard FETCH_HEAD'
}

try_run() {
    make_desktop
    inside desktop player 'PATH=~/skep/build/bin:/usr/bin \
        skep/tests/clean/smoke.sh ~/skep/deploy/run.sh --listen 127.0.0.1:0'
    rm -rf "$work/desktop/tmp/data"
    play begin serve_inside desktop player /home/player/skep/deploy/run.sh
    inside desktop player 'sudo cmake --install skep/build'
    play finish serve_inside desktop player skepd
}

try_unit() {
    make_desktop
    inside desktop player 'cd skep; deploy/setup.sh server node sdl unit
        cmake --preset release -DSKEP_WERROR=ON --log-level=WARNING
        cmake --build --preset release -- -k 0
        ctest --preset release --parallel 2 --no-tests=error --label-regex "^unit$"'
}

try_tests() {
    make_desktop
    inside desktop player skep/tests/run.sh
}

try_deb() {
    local service='skepd --config /etc/skep/skepd.ini'
    local install='apt-get -qq install --reinstall --no-install-recommends /skep.deb'
    make_desktop
    inside desktop player 'cd skep; deploy/run.sh --version; deploy/setup.sh deb; cd build; cpack'
    make_system bare
    cp "$work"/desktop/home/player/skep/build/*.deb "$work/bare/skep.deb"
    cp tests/clean/smoke.sh "$work/bare/"
    inside bare root "$install"
    # shellcheck disable=SC2016 # the inner shell expands these
    inside bare player 'skep-sdl --version; /smoke.sh skepd --listen 127.0.0.1:0
        cd /usr/share; test -s doc/skep/docs/deploying.md
        for program in skepd skep skep-sdl; do
            test -s man/man6/$program.6.gz -a -s bash-completion/completions/$program
        done'
    systemd-analyze --root="$work/bare" security --offline=true --threshold=20 skepd.service | tail -n 1

    play begin serve_inside bare skep "$service"
    inside bare root "echo '# mine' >>/etc/skep/skepd.ini; $install; grep -x '# mine' /etc/skep/skepd.ini
        apt-get -qq purge skep; test ! -e /etc/skep -a -s /var/lib/skep/skep.db; $install"
    play finish serve_inside bare skep "$service"
}

builder() {
    buildah --root "$work/store" --runroot "$work/run" --storage-driver vfs "$@"
}

# image_has TEMPLATE prints a list from the image's configuration, an entry on each line.
image_has() {
    builder inspect --type image --format "{{range .Docker.Config.$1}}{{println .}}{{end}}" \
        localhost/skep | grep .
}

build_image() {
    local base
    base=$(builder from scratch)
    builder add --quiet "$base" "$work/base.tar" /
    builder config "${settings[@]/#/--env=}" "$base"
    builder commit --quiet --rm "$base" localhost/base
    rm -rf "$work/skep"
    git clone --quiet "$work/skep.git" "$work/skep"
    builder bud --isolation chroot --pull-never --format docker \
        --build-arg BASE=localhost/base --tag localhost/skep "$work/skep"
}

# contain ROOT COMMAND... becomes the command, as `docker run --user 4321:8765 --read-only` would
# run it: with the image's variables, no capabilities, and only the volume to write to.
contain() {
    local variables
    mapfile -t variables <<<"$(image_has Env)"
    # shellcheck disable=SC2016 # the inner shell expands these
    exec unshare --mount --pid --fork --kill-child sh -ec \
        'mount --bind "$0" "$0"; mount -o remount,bind,ro "$0"; mount --bind "$1" "$0/data"
         mount --bind /dev "$0/dev"; mount -t proc proc "$0/proc"; shift
         exec setpriv --no-new-privs chroot --userspec=4321:8765 "$0" "$@"' \
        "$1" "$work/volume" env -i "${variables[@]}" SKEP_LISTEN=127.0.0.1:17537 "${@:2}"
}

# Runs the entry point as process 1 of a new container, until the input ends.
serve_image() {
    local root entrypoint health status=0
    root=$(builder mount "$(builder from --pull-never localhost/skep)")
    mapfile -t entrypoint < <(image_has Entrypoint)
    mapfile -t -s 1 health < <(image_has Healthcheck.Test)
    # An engine fills a new volume from the image, mode and owner included.
    [[ -d $work/volume ]] || cp -a "$root/data" "$work/volume"
    if (contain "$root" "${health[@]}") >&2; then
        echo "The health check passed with no server." >&2
        return 1
    fi
    contain "$root" "${entrypoint[@]}" &
    local container=$!
    cat
    (contain "$root" "${health[@]}") >&2 || status=$?
    kill "$(pgrep --parent "$container")"
    wait "$container"
    return "$status"
}

check_image() {
    local version
    version=$(builder inspect --type image \
        --format '{{index .Docker.Config.Labels "org.opencontainers.image.version"}}' localhost/skep)
    # shellcheck disable=SC2016 # the container's shell expands these
    builder run --isolation chroot "$(builder from --pull-never localhost/skep)" -- bash -exc '
        test "$(id -u)" = 7537; test "$(skepd --version)" = "skepd $0"
        if dpkg-query --show | grep -E "^(libsdl|nodejs|gcc\s|clang|cmake)"; then exit 1; fi' "$version"

    rm -rf "$work/volume"
    play begin serve_image
    play finish serve_image
    test "$(stat -c '%u %a' "$work/volume/skep.db")" = "4321 600"
    ls "$work"/volume/backups/skep-*.db
}

try_image() {
    build_image
    check_image
}

status=0
for trial; do
    started=$SECONDS outcome=passed
    # As a job, because `set -e` is off in a function whose own status is being tested.
    "try_$trial" &
    wait $! || outcome=FAILED status=1
    echo "== $trial $outcome in $((SECONDS - started)) s"
done
((status == 0))
