# Lay this over your own values for a large ingest. KEDA adds workers as jobs queue up, and the analysers follow by CPU.
defaults:
  resources:
    requests: {cpu: 800m}
  autoscaling: {enabled: true, maxReplicas: 12}
services:
  ocr:
    autoscaling: {maxReplicas: 32}
  worker:
    resources:
      requests: {cpu: 1, memory: 2Gi}
      limits: {memory: 6Gi}
    settings: {SLIF_PROCESSES: 8}
    autoscaling: {jobsPerReplica: 16, maxReplicas: 10}
  query:
    autoscaling: {enabled: false}
  gateway:
    autoscaling: {enabled: false}
