{{- define "slif.monitoringMetadata" -}}
{{ merge (include "slif.metadata" (list . "monitoring") | fromYaml) (dict "labels" .Values.monitoring.labels) | toYaml }}
{{- end }}

{{- if .Values.monitoring.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "slif.monitoringMetadata" . | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "slif.releaseSelector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: metrics
      relabelings:
        - {targetLabel: job, replacement: slif}
        - {targetLabel: component, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component]}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "slif.monitoringMetadata" . | nindent 2 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | nindent 2 }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- merge (include "slif.monitoringMetadata" . | fromYaml) (dict "labels" (dict "grafana_dashboard" "1")) | toYaml | nindent 2 }}
data:
  slif.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
