#!/bin/sh
# Installs the servers and tools that the cluster tests start, from conda-forge, into .tools/.
set -eu

packages="minio-server postgresql=18 kubernetes-helm=4 kubernetes-server=1.34 kubernetes-client=1.34 etcd prometheus docker-compose"
prefix="$(cd "$(dirname "$0")/.." && pwd)/.tools"

if [ "$(cat "$prefix/installed" 2>/dev/null)" = "$packages" ]; then
    exit 0
fi
if ! command -v micromamba >/dev/null; then
    echo "The cluster tests need micromamba to install PostgreSQL, MinIO, Helm and Kubernetes from conda-forge." >&2
    echo "Install it (https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html) and run this again." >&2
    exit 1
fi
rm -rf "$prefix"
# shellcheck disable=SC2086 # the list is split on purpose
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge $packages
echo "$packages" >"$prefix/installed"
