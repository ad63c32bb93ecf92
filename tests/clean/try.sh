#!/usr/bin/env bash
# Tries the committed tree on a Debian that has nothing installed. It needs root, the network,
# mmdebstrap and, for the image, buildah. It takes many minutes, so tests/run.sh leaves it out.
#
#     tests/clean/try.sh TRIAL...
#
#     run      deploy/run.sh as a user with sudo, and then `cmake --install`
#     tests    tests/run.sh, on the same system
#     deb      makes the .deb there, and installs and runs it on another empty system
#     image    builds the Dockerfile on such a system as its base, and runs the image
#
# SUITE names the release (bookworm), and APT_SOURCES a sources file to use in place of Debian's own
# mirror. NODE_EXTRA_CA_CERTS is passed on to npm. All is made under TMPDIR, and removed again.
set -euo pipefail
cd "$(dirname "$0")/../.."

for trial in "${@:-none}"; do
    if [[ ! $trial =~ ^(run|tests|deb|image)$ || $EUID != 0 ]]; then
        echo "Usage, as root: tests/clean/try.sh run|tests|deb|image..." >&2
        exit 2
    fi
done

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
git archive --prefix=skep/ --output="$work/tree.tar" HEAD
mmdebstrap --quiet --mode=root --variant=minbase --dpkgopt=force-unsafe-io \
    "${SUITE:-bookworm}" "$work/base.tar" ${APT_SOURCES:+"$APT_SOURCES"}
settings=(PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin LANG=C.UTF-8)
if [[ -n ${NODE_EXTRA_CA_CERTS:-} ]]; then
    install -m 644 "$NODE_EXTRA_CA_CERTS" "$work/extra-ca.crt"
    tar -rf "$work/base.tar" -C "$work" ./extra-ca.crt
    settings+=(NODE_EXTRA_CA_CERTS=/extra-ca.crt)
fi

# inside SYSTEM USER SCRIPT. Its mounts and its processes end with it.
inside() {
    local root=$work/$1
    # shellcheck disable=SC2016 # the inner shell expands these
    unshare --mount --pid --fork --kill-child sh -ec \
        'mount --bind "$0" "$0"; mount --rbind /dev "$0/dev"; mount -t proc proc "$0/proc"
         chroot "$0" "$@"' \
        "$root" env -i "${settings[@]}" runuser -u "$2" -- bash -ec "cd; $3"
}

make_system() {
    mkdir "$work/$1"
    tar -xf "$work/base.tar" -C "$work/$1"
    cp /etc/hosts /etc/resolv.conf "$work/$1/etc/"
    inside "$1" root 'useradd --create-home player'
    tar -xf "$work/tree.tar" -C "$work/$1/home/player"
    inside "$1" root 'chown -R player: /home/player'
}

make_desktop() {
    [[ -d $work/desktop ]] && return
    make_system desktop
    inside desktop root 'apt-get -qq update; apt-get -qq install --no-install-recommends sudo
        echo "player ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/player'
}

try_run() {
    make_desktop
    inside desktop player 'PATH=~/skep/build/bin:/usr/bin \
        skep/tests/clean/smoke.sh ~/skep/deploy/run.sh --listen 127.0.0.1:0
        sudo cmake --install skep/build
        skep/tests/clean/smoke.sh skepd --listen 127.0.0.1:0'
}

try_tests() {
    make_desktop
    inside desktop player skep/tests/run.sh
}

try_deb() {
    make_desktop
    inside desktop player 'cd skep; deploy/run.sh --version; deploy/setup.sh deb; cd build; cpack'
    make_system bare
    cp "$work"/desktop/home/player/skep/build/*.deb "$work/bare/skep.deb"
    inside bare root 'apt-get -qq update; apt-get -qq install --no-install-recommends /skep.deb'
    inside bare player 'skep-sdl --version; skep/tests/clean/smoke.sh skepd --listen 127.0.0.1:0'
}

# Without an engine nothing acts on ENTRYPOINT and HEALTHCHECK, so this runs what they say.
try_image() {
    local buildah=(buildah --root "$work/store" --runroot "$work/run" --storage-driver vfs)
    local container entrypoint health
    container=$("${buildah[@]}" from scratch)
    "${buildah[@]}" add --quiet "$container" "$work/base.tar" /
    "${buildah[@]}" config "${settings[@]/#/--env=}" "$container"
    "${buildah[@]}" commit --quiet --rm "$container" localhost/base
    tar -xf "$work/tree.tar" -C "$work"
    "${buildah[@]}" bud --isolation chroot --pull-never --format docker \
        --build-arg BASE=localhost/base --tag localhost/skep "$work/skep"

    local inspect=("${buildah[@]}" inspect --type image --format)
    entrypoint=$("${inspect[@]}" '{{index .Docker.Config.Entrypoint 0}}' localhost/skep)
    health=$("${inspect[@]}" '{{index .Docker.Config.Healthcheck.Test 3}}' localhost/skep)
    container=$("${buildah[@]}" from --pull-never localhost/skep)
    install -d -o 7537 -g 7537 "$work/data"
    "${buildah[@]}" run --isolation chroot --env "SMOKE_ALSO=$health" --volume "$work/data:/data" \
        --volume "$work/skep/tests/clean:/clean:ro" "$container" -- \
        /clean/smoke.sh "$entrypoint" --listen 127.0.0.1:0
    test -s "$work/data/skep.db"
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
