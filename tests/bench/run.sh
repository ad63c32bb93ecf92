#!/usr/bin/env bash
# Installs the peers, builds Skep as it ships, and measures them side by side (docs/performance.md).
#
#     tests/bench/run.sh [--json] [--write] [NAME...]
#
# A NAME is that of a file in tests/bench/rows/, without its number. The default is all but soak.
# --json prints JSON instead of tables, and --write puts the figures into docs/.
set -euo pipefail
cd "$(dirname "$0")/../.."

{
    deploy/setup.sh server node unit bench
    cmake --preset release --log-level=WARNING
    cmake --build --preset release --target benchmarks
    peers=tests/bench/peers
    if [[ $peers/package-lock.json -nt $peers/node_modules/.package-lock.json ]]; then
        (cd "$peers" && npm ci)
    fi
} >&2
exec node tests/bench/frame/main.mjs "$@"
