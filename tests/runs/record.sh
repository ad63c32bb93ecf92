#!/usr/bin/env bash
# Records one golden run, and beside it what `skepd verify` has to say of it from then on, and the
# fuel that it burns. It never writes over a run: once one is part of a release, a change of rules
# adds another beside it.
#
#     tests/runs/record.sh NAME --scenario ID --seed TEXT [other flags of skepd sim]
set -euo pipefail
folder=$(dirname "$0")
name=$1
shift

if [[ -e $folder/$name.skeprun ]]; then
    echo "$folder/$name.skeprun exists already." >&2
    exit 1
fi
bin=${SKEP_BIN:-$folder/../../build/bin}
ending=$("$bin/skepd" sim "$@" --out "$folder/$name.skeprun" --json)
echo "$ending" >"$folder/$name.ending"
"$bin/../tests/bin/fuel" "$folder/$name.skeprun" >"$folder/$name.fuel"
