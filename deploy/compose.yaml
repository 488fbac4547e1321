# The whole cluster on one machine:
#   deploy/make-secrets.sh && docker compose --file deploy/compose.yaml up --build --scale ocr=2
name: slif

x-environment: &environment
  SLIF_HOST: 0.0.0.0
  SLIF_METRICS_PORT: 9464
  SLIF_SERVICE_TOKEN: ${SERVICE_TOKEN:?run deploy/make-secrets.sh first}
  SLIF_DATABASE_URL: postgresql://slif:${POSTGRES_PASSWORD:?run deploy/make-secrets.sh first}@postgresql/slif
  SLIF_S3_ENDPOINT: minio:9000
  SLIF_S3_TLS: "false"
  SLIF_S3_ACCESS_KEY: slif
  SLIF_S3_SECRET_KEY: ${MINIO_PASSWORD:?run deploy/make-secrets.sh first}
  SLIF_OCR_ADDRESS: ocr:50051
  SLIF_CAPTION_NER_ADDRESS: caption-ner:50051
  SLIF_SPLITTER_ADDRESS: splitter:50051
  SLIF_PANEL_CLASSIFIER_ADDRESS: panel-classifier:50051
  SLIF_SUBCELLULAR_LOCATION_ADDRESS: subcellular-location:50051
  SLIF_AXIS_DETECTOR_ADDRESS: axis-detector:50051
  SLIF_QUERY_ADDRESS: query:50051

# Services wait for the database and the object store by themselves, so they start in any order.
x-service: &service
  image: slif
  pull_policy: never
  environment: *environment
  restart: unless-stopped
  stop_grace_period: 60s
  read_only: true
  volumes: [/data]
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  gateway:
    <<: *service
    pull_policy: build
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: [service, gateway]
    environment:
      <<: *environment
      SLIF_ADMIN_KEY: ${ADMIN_KEY:?run deploy/make-secrets.sh first}
      SLIF_PROCESSES: 2
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *service
    command: [service, worker]
    environment:
      <<: *environment
      SLIF_PROCESSES: 4
  query: {<<: *service, command: [service, query]}
  ocr: {<<: *service, command: [service, ocr]}
  caption-ner: {<<: *service, command: [service, caption-ner]}
  splitter: {<<: *service, command: [service, splitter]}
  panel-classifier: {<<: *service, command: [service, panel-classifier]}
  subcellular-location: {<<: *service, command: [service, subcellular-location]}
  axis-detector: {<<: *service, command: [service, axis-detector]}

  postgresql:
    image: postgres:18
    restart: unless-stopped
    command: [-c, max_connections=300]
    environment:
      POSTGRES_USER: slif
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgresql:/var/lib/postgresql"]
  minio:
    image: ${MINIO_IMAGE:-chainguard/minio:latest}
    restart: unless-stopped
    command: [server, /data]
    environment:
      MINIO_ROOT_USER: slif
      MINIO_ROOT_PASSWORD: ${MINIO_PASSWORD}
      MINIO_UPDATE: "off"
      MINIO_BROWSER: "off"
    volumes: ["minio:/data"]

volumes:
  postgresql:
  minio:
