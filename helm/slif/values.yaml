image:
  # Required: where you pushed the image that deploy/Dockerfile builds.
  repository: ""
  # By default the chart's appVersion.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# SLIF_* variables for every service, such as SLIF_WITHHELD_LICENSES or SLIF_OTLP_ENDPOINT.
settings: {}

# A Secret of yours in place of the generated one, with the keys service-token, admin-key, database-url,
# s3-access-key, s3-secret-key and, for the bundled database, postgres-password.
# Use it with `helm template` and Argo CD, which cannot read the last secrets and would make new ones each time.
existingSecret: ""

database:
  # One PostgreSQL pod, without replicas or backups: for a trial.
  bundled: true
  image: postgres:18
  storage: 20Gi
  storageClass: ""
  resources:
    requests: {cpu: 250m, memory: 512Mi}
    limits: {memory: 2Gi}
  # Your own: postgresql://user:password@host/database, or the Secret that holds it, as {name: ..., key: ...}.
  url: ""
  urlFrom: {}
  # A Secret with ca.crt. The connection then needs TLS and a certificate for the URL's host.
  caSecret: ""

s3:
  # One MinIO pod, without replicas or backups: for a trial. MinIO no longer publishes images itself.
  bundled: true
  image: chainguard/minio:latest
  storage: 50Gi
  storageClass: ""
  resources:
    requests: {cpu: 100m, memory: 512Mi}
    limits: {memory: 2Gi}
  bucket: slif
  # Your own store, as host or host:port.
  endpoint: ""
  region: ""
  accessKey: ""
  secretKey: ""
  tls: true
  # A Secret with ca.crt, if the store's certificate is not from a public authority.
  caSecret: ""

# A Secret with tls.crt, tls.key and ca.crt, as cert-manager writes it. gRPC then uses TLS.
# The certificate must name each service, or *.NAMESPACE.svc.cluster.local.
grpcTlsSecret: ""

# What every service has, unless its own entry under `services` says otherwise.
defaults:
  replicas: 1
  ports: {main: 50051, health: 50052, metrics: 9464}
  # A model call uses as many threads as the CPU limit has cores. More replicas are cheaper than more threads.
  # Memory requests are a little above the peak on real figures; limits leave room for the largest image allowed.
  resources:
    requests: {cpu: 150m, memory: 256Mi}
    limits: {cpu: 1, memory: 2Gi}
  # Limit of the pod's scratch folder.
  scratch: 2Gi
  autoscaling:
    enabled: false
    maxReplicas: 6
    # Of the CPU request.
    cpuPercent: 70
    # Above 0, KEDA scales by unfinished jobs instead of by CPU. KEDA must be installed.
    jobsPerReplica: 0
  settings: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

services:
  # These three take over four fifths of the analysers' CPU time, so more OCR alone would soon wait for the others.
  ocr:
    resources:
      requests: {cpu: 700m, memory: 384Mi}
    autoscaling: {enabled: true}
  splitter:
    resources:
      requests: {cpu: 700m}
    autoscaling: {enabled: true, maxReplicas: 4}
  panel-classifier:
    resources:
      requests: {cpu: 700m}
    autoscaling: {enabled: true, maxReplicas: 3}
  caption-ner: {}
  subcellular-location: {}
  axis-detector: {}
  query:
    replicas: 2
    # The index lies here, and is rebuilt from the database when a pod starts.
    scratch: 20Gi
    resources:
      requests: {cpu: 250m, memory: 512Mi}
      limits: {cpu: 2, memory: 4Gi}
  worker:
    replicas: 2
    resources:
      requests: {cpu: 250m, memory: 768Mi}
      limits: {cpu: 2, memory: 6Gi}
    # Figures in hand at once. They mostly wait for the analysers, so there are more than cores.
    settings: {SLIF_PROCESSES: 4}
  gateway:
    replicas: 2
    ports: {main: 8000}
    scratch: 8Gi
    resources:
      requests: {cpu: 250m, memory: 512Mi}
      limits: {cpu: 2, memory: 4Gi}
    settings: {SLIF_PROCESSES: 2}

ingress:
  # The gateway's public name. Without it there is no Ingress.
  host: ""
  className: ""
  # Raise your controller's limit on request bodies here: papers are uploaded whole.
  annotations: {}
  # Turn it off only if a load balancer in front ends TLS, because requests carry API keys.
  tls: true
  # By default RELEASE-ingress-tls.
  tlsSecret: ""
  # Where the controller's pods are. Their X-Forwarded-For tells clients apart for the rate limit.
  trustedProxies: [10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16]

networkPolicy:
  enabled: true
  # NetworkPolicy peers that may reach the gateway. Empty means anyone.
  gatewayFrom: []
  # Peers that may read metrics.
  metricsFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}
  # Peers that may reach the bundled database when a service scales by jobs.
  kedaFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: keda}

monitoring:
  # A PodMonitor, the alerts and the Grafana dashboard. The Prometheus Operator must be installed.
  enabled: false
  # Labels by which your Prometheus selects them.
  labels: {}

clusterDomain: cluster.local
# "::" in an IPv6 cluster.
listenAddress: 0.0.0.0
