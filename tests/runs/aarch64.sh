#!/usr/bin/env bash
# Builds skepd for aarch64, and fails unless it gives every golden run's result and hash under
# qemu-user. It downloads Debian's arm64 libraries into a folder of its own, so tests/run.sh leaves
# it out. APT_SOURCES names a sources file to use in place of Debian's own mirror.
set -euo pipefail
cd "$(dirname "$0")/../.."
deploy/setup.sh server node arm

work=$PWD/build/aarch64
root=$work/root
if [[ ! -e $work/root.done ]]; then
    rm -rf "$root"
    mkdir -p "$work"
    libraries=$(awk '$1 == "server" { for (i = 2; i <= NF; i++) if ($i ~ /^lib.*-dev$/) print $i }' \
        deploy/packages.txt | paste -sd ,)
    # shellcheck source=/dev/null
    mmdebstrap --quiet --variant=extract --architectures=arm64 --skip=check/qemu \
        --include="$libraries" "$(. /etc/os-release && echo "$VERSION_CODENAME")" "$root" \
        ${APT_SOURCES:+"$APT_SOURCES"}
    # Links that start at / must start at that folder.
    find "$root" -type l -lname '/*' -exec sh -c \
        'for link; do ln -sfnr "$0$(readlink "$link")" "$link"; done' "$root" {} +
    touch "$work/root.done"
fi

export QEMU_LD_PREFIX=$root PKG_CONFIG_SYSROOT_DIR=$root
export PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig
links=-Wl,-rpath-link,$root/lib/aarch64-linux-gnu:$root/usr/lib/aarch64-linux-gnu
cmake -S . -B "$work/build" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release \
    -DSKEP_SDL=OFF -DSKEP_TESTS=OFF -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_SYSROOT="$root" \
    -DCMAKE_EXE_LINKER_FLAGS="$links" -DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64
ninja -C "$work/build" --quiet skepd

for run in tests/runs/*.skeprun; do
    expected=$(<"${run%.skeprun}.ending")
    verdict=$(qemu-aarch64 "$work/build/bin/skepd" verify "$run" --json) || true
    if [[ $verdict != "{\"valid\":true,${expected:1:-1},"* ]]; then
        printf '%s differs on aarch64.\nExpected: %s\nFound: %s\n' "$run" "$expected" "$verdict" >&2
        exit 1
    fi
    echo "$run: $expected"
done
