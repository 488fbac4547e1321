# Lay this over your own values for a large ingest. KEDA adds workers as jobs queue up, and the analysers follow by CPU.
defaults:
  resources:
    requests: {cpu: 700m}
  autoscaling: {enabled: true, maxReplicas: 6}
services:
  ocr:
    autoscaling: {maxReplicas: 28}
  splitter:
    autoscaling: {maxReplicas: 18}
  panel-classifier:
    autoscaling: {maxReplicas: 15}
  worker:
    resources:
      requests: {cpu: 1, memory: 2Gi}
      limits: {memory: 12Gi}
    settings: {SLIF_PROCESSES: 8}
    autoscaling: {jobsPerReplica: 16, maxReplicas: 10}
  query:
    autoscaling: {enabled: false}
  gateway:
    autoscaling: {enabled: false}
