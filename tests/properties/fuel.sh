#!/usr/bin/env bash
# Fails unless each golden run burns the fuel that is recorded beside it. A rule that burns more or
# less would end some old record elsewhere, so that takes a new engine number.
#
#     tests/properties/fuel.sh PROGRAM
set -euo pipefail

for run in "$(dirname "$0")"/../runs/*.skeprun; do
    "$1" "$run" | diff -u "${run%.skeprun}.fuel" -
done
