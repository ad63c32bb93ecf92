#!/usr/bin/env bash
# Fails unless five builds of the sim give the same hash at every turn of the corpus: the release
# preset's (gcc at -O2), the sanitize preset's (clang, ASan and UBSan), and three made in FOLDER.
#
#     tests/properties/compilers.sh FOLDER
set -euo pipefail
work=$1
cd "$(dirname "$0")/../.."
mkdir -p "$work"

# agrees NAME BUILD_FOLDER
agrees() {
    ninja -C "$2" --quiet trace
    "$2/tests/bin/trace" >"$work/$1.txt"
    diff "$work/release.txt" "$work/$1.txt" | head -n 4
    grep -q ' turn 2 ' "$work/$1.txt"
    echo "$1: $(wc -l <"$work/$1.txt") hashes agree"
}

[[ -f build/build.ninja ]] || cmake --preset release --log-level=WARNING
agrees release build
[[ -f build/sanitize/build.ninja ]] || cmake --preset sanitize --log-level=WARNING
agrees sanitize build/sanitize

for variant in "gcc -O0" "clang -O2" "clang -O0"; do
    read -r compiler level <<<"$variant"
    cmake -S . -B "$work/$compiler$level" -G Ninja --log-level=WARNING -DSKEP_SDL=OFF \
        -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_FLAGS="$level"
    agrees "$compiler$level" "$work/$compiler$level"
done
