#!/bin/sh
# Builds the image with buildah, which needs no daemon, and uses it: both OCR engines, an ingest and a search by HTTP.
# Arguments go to `buildah build`, as in: deploy/try-image.sh --build-arg BASE=localhost/debian
set -eu

cd "$(dirname "$0")/.."
buildah build --file deploy/Dockerfile --tag localhost/slif "$@" .
container=$(buildah from localhost/slif)
trap 'buildah rm "$container" >/dev/null' EXIT

buildah run "$container" -- sh -eu <<'SCRIPT'
test "$(id -u)" = 10001
examples=/usr/share/slif/examples
SLIF_OCR_ENGINE=tesseract slif analyze --json "$examples/akt-survival/figure2.png" | grep -q '"status": *"complete"'
slif ingest "$examples"
tini -s -- slif serve --port 8765 &
server=$!
trap 'kill $server' EXIT
python3 - <<'PYTHON'
import httpx

client = httpx.Client(transport=httpx.HTTPTransport(retries=8), timeout=60)
total = client.get("http://127.0.0.1:8765/v1/search", params={"q": "LAMP1"}).raise_for_status().json()["total"]
assert total > 0
print(f"The image works: {total} panels for LAMP1")
PYTHON
trap - EXIT
kill $server
wait $server
SCRIPT
