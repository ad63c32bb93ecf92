#!/usr/bin/env bash
# Builds the sim five ways, and fails unless each gives the same hash at every turn of the corpus.
#
#     tests/properties/compilers.sh BUILD_FOLDER
set -euo pipefail
source=$(cd "$(dirname "$0")/../.." && pwd)
work=$1

first=""
for variant in "gcc -O2 OFF" "gcc -O0 OFF" "clang -O2 OFF" "clang -O0 OFF" "gcc -O1 ON"; do
    read -r compiler level sanitize <<<"$variant"
    folder=$work/$compiler$level
    cmake -S "$source" -B "$folder" -G Ninja --log-level=WARNING -DSKEP_SDL=OFF \
        -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$level" -DSKEP_SANITIZE="$sanitize"
    ninja -C "$folder" --quiet trace
    "$folder/tests/bin/trace" >"$folder/trace.txt"
    first=${first:-$folder/trace.txt}
    grep -q ' turn 2 ' "$first"
    diff "$first" "$folder/trace.txt" | head -n 4
    echo "$compiler $level, sanitizers $sanitize: $(wc -l <"$folder/trace.txt") hashes agree"
done
