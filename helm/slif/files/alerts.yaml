# docs/operations.md says what to do about each.
groups:
  - name: slif
    rules:
      - alert: SlifServiceDown
        expr: max by (namespace, component) (up{job="slif"}) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No replica of {{ $labels.component }} answers.
      - alert: SlifDatabaseDown
        expr: max by (namespace) (slif_database_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No worker reaches the database.
      - alert: SlifIngestStalled
        expr: >-
          max by (namespace) (slif_jobs{state=~"queued|running"}) > 0
          unless on (namespace)
          sum by (namespace) (rate(slif_rpc_calls_total{method="analyse", code="OK"}[10m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Jobs are waiting, and no figure is being analysed.
      - alert: SlifJobsFailed
        expr: max by (namespace) (delta(slif_jobs{state="failed"}[1h])) > 0
        labels: {severity: info}
        annotations:
          summary: Papers were set aside in the last hour. `slif jobs` says why.
      - alert: SlifStageFailing
        expr: >-
          sum by (namespace, stage) (rate(slif_rpc_calls_total{code=~"INTERNAL|UNAUTHENTICATED|NOT_FOUND"}[10m]))
          / sum by (namespace, stage) (rate(slif_rpc_calls_total[10m])) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Over 5% of the calls to {{ $labels.stage }} fail.
      - alert: SlifGatewayErrors
        expr: >-
          sum by (namespace) (rate(slif_http_requests_total{status=~"5.."}[5m]))
          / sum by (namespace) (rate(slif_http_requests_total[5m])) > 0.02
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 2% of HTTP requests end in a server error.
