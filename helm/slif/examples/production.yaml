# Your own PostgreSQL and S3 store, TLS on every connection, and monitoring.
image:
  repository: registry.example.org/slif
existingSecret: slif-credentials
database:
  bundled: false
  urlFrom: {name: slif-db-app, key: uri}
  caSecret: slif-db-ca
s3:
  bundled: false
  endpoint: s3.example.org
grpcTlsSecret: slif-grpc-tls
defaults:
  replicas: 2
ingress:
  host: slif.example.org
  annotations:
    cert-manager.io/cluster-issuer: letsencrypt
monitoring:
  enabled: true
settings:
  SLIF_WITHHELD_LICENSES: unknown
