#!/usr/bin/env bash
# Installs what is missing, makes a release build in build/bin/, and runs skepd with the arguments.
# Only skepd writes to stdout, and it runs in the caller's folder, so paths mean what was typed.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

(
    cd "$root"
    deploy/setup.sh server node sdl
    cmake --preset release -DSKEP_TESTS=OFF --log-level=WARNING
    cmake --build --preset release
) >&2
exec "$root/build/bin/skepd" "$@"
