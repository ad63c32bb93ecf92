#!/usr/bin/env bash
# Has Compose and a real Kubernetes API server judge the files in deploy/. Debian has neither in a
# version that would do, so they come from conda-forge, through micromamba. It needs build/bin/skepd.
set -euo pipefail
cd "$(dirname "$0")/../.."

tools=$PWD/build/validators
if [[ ! -x $tools/bin/kube-apiserver ]]; then
    if ! command -v micromamba >/dev/null; then
        echo "This needs micromamba: see https://mamba.readthedocs.io" >&2
        exit 1
    fi
    micromamba create --quiet --yes --no-deps --prefix "$tools" --override-channels \
        --channel conda-forge docker-compose etcd kubernetes-client=1.34 kubernetes-server=1.34
fi
PATH=$tools/bin:$PATH exec node tests/deploy/manifests.test.mjs
