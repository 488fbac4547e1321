#!/bin/sh
# Writes random secrets for Compose into .env beside this script, unless that exists.
set -eu

file="$(dirname "$0")/.env"
if [ ! -e "$file" ]; then
    umask 077
    for name in SERVICE_TOKEN ADMIN_KEY POSTGRES_PASSWORD MINIO_PASSWORD; do
        echo "$name=$(od -An -N20 -tx1 /dev/urandom | tr -d ' \n')"
    done >"$file"
fi
echo "The admin key is ADMIN_KEY in $file"
