#!/usr/bin/env bash
# Fails if a program holds any of the given libraries. Its link map names each one that it was
# linked with, used or not, and its symbols give away sources that were compiled in some other way.
#
#     tests/layering/check.sh PROGRAM MAP LIBRARY...
set -euo pipefail
export LC_ALL=C
program=$1 map=$2
shift 2

symbols_of() {
    nm --defined-only --extern-only "$1" | awk '$2 == "T" { print $3 }' | sort -u
}

own=$(symbols_of "$program")
grep -qx main <<<"$own"
grep -q '^LOAD .*libskep_protocol' "$map"

status=0
for library; do
    if grep -q "^LOAD .*$(basename "$library")$" "$map"; then
        echo "$(basename "$program") links $(basename "$library")"
        status=1
    fi
    theirs=$(symbols_of "$library")
    shared=$(comm -12 <(echo "$own") <(echo "$theirs"))
    if [[ -n $shared ]]; then
        echo "$(basename "$program") holds the code of $(basename "$library"): ${shared%%$'\n'*}"
        status=1
    fi
done
exit "$status"
