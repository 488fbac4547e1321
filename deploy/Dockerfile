# One image for every service. From the repository's root: docker build --file deploy/Dockerfile --tag slif .
ARG BASE=debian:trixie-slim

FROM ${BASE} AS system
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 tesseract-ocr tini \
    && rm -rf /var/lib/apt/lists/*

FROM system AS build
# hadolint ignore=DL3008,DL3009
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv && python3 -m venv /opt/slif
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY libs libs
COPY services services
# Behind a proxy that inspects TLS, add: --secret id=ca,src=CA_FILE
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export PIP_CERT=/run/secrets/ca; fi \
    && /opt/slif/bin/pip install --no-cache-dir --constraint constraints.txt '.[tracing]'

FROM system
COPY --from=build /opt/slif /opt/slif
COPY examples /usr/share/slif/examples
RUN useradd --uid 10001 --home-dir /data --no-create-home slif && install -d -o slif -g slif /data
ENV PATH=/opt/slif/bin:$PATH SLIF_DATA_DIR=/data OMP_NUM_THREADS=1 MALLOC_ARENA_MAX=2
USER 10001:10001
WORKDIR /data
ENTRYPOINT ["tini", "--", "slif"]
CMD ["--help"]
