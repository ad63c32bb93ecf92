#!/usr/bin/env bash
# Fails if a library, with all that it takes from the protocol's, calls anything that is not known
# to be pure, or has a writable global. Naming what is allowed catches what nobody thought to forbid.
#
#     tests/properties/purity.sh LIBRARY PROTOCOL_LIBRARY
set -euo pipefail
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

pure='(m|c|re)alloc|free|qsort|l*abs|bcmp|mem(chr|cmp|cpy|move|set)|str(chr|cmp|len|ncat)|v?snprintf'
pure+='|crypto_(generichash|shorthash)_.*|sodium_(bin2hex|hex2bin)|msgpack_.*|utf8proc_.*'
pure+='|_GLOBAL_OFFSET_TABLE_|stack_chk_fail'

# impure OBJECT ALLOWED lists its other undefined symbols, with hardened names such as
# __memcpy_chk read as the plain ones.
impure() {
    nm --undefined-only "$1" | awk '{ sub(/^__/, "", $2); sub(/_chk$/, "", $2); print $2 }' |
        { grep -Ev "^($2)$" || true; } | sed 's/^/calls /'
}

ld -r -o "$work/own.o" --whole-archive "$1"
ld -r -o "$work/all.o" "$work/own.o" "$2"
theirs=$(nm --defined-only --extern-only "$2" | awk 'NF == 3 { print $3 }' | paste -sd '|')
{
    impure "$work/own.o" "$pure|$theirs"
    # A failed CHECK, in the protocol's library, says where it was before it stops the process.
    impure "$work/all.o" "$pure|abort|fprintf|stderr"
    size -A "$work/all.o" |
        awk '$1 ~ /^\.t?(data|bss)/ && $1 !~ /\.rel\.ro/ && $2 > 0 { print "has writable " $1 }'
} | sort -u | tee "$work/findings"
[[ ! -s $work/findings ]]
