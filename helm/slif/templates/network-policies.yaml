{{/* Pods of this release as a peer. Takes (list $ components). */}}
{{- define "slif.peer" -}}
podSelector:
  matchLabels:
    {{- include "slif.releaseSelector" (first .) | nindent 4 }}
  matchExpressions:
    - {key: app.kubernetes.io/component, operator: In, values: {{ last . | toJson }}}
{{- end }}

{{- if .Values.networkPolicy.enabled }}
{{- $services := include "slif.services" . | fromYaml }}
{{- $clients := include "slif.peer" (list . (append (keys $services | sortAlpha) "migrate")) | fromYaml | list }}

{{- /* Who may call each component, and on which port. */}}
{{- $rules := dict "migrate" list }}
{{- $databaseClients := $clients }}
{{- range $name, $service := $services }}
  {{- $own := list }}
  {{- if eq $name "gateway" }}
    {{- $own = list (dict "from" $.Values.networkPolicy.gatewayFrom "port" $service.ports.main) }}
  {{- else if $service.grpc }}
    {{- $callers := eq $name "query" | ternary (list "gateway") (list "gateway" "worker") }}
    {{- $own = list (dict "from" (include "slif.peer" (list $ $callers) | fromYaml | list) "port" $service.ports.main) }}
  {{- end }}
  {{- with $.Values.networkPolicy.metricsFrom }}
    {{- $own = append $own (dict "from" . "port" $service.ports.metrics) }}
  {{- end }}
  {{- $_ := set $rules $name $own }}
  {{- if and $service.autoscaling.enabled $service.autoscaling.jobsPerReplica }}
    {{- $databaseClients = concat $clients $.Values.networkPolicy.kedaFrom }}
  {{- end }}
{{- end }}
{{- if .Values.database.bundled }}
  {{- $_ := set $rules "postgresql" (list (dict "from" $databaseClients "port" 5432)) }}
{{- end }}
{{- if .Values.s3.bundled }}
  {{- $_ := set $rules "minio" (list (dict "from" $clients "port" 9000)) }}
{{- end }}

{{- range $name, $own := $rules }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "slif.metadata" (list $ $name) | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "slif.selector" (list $ $name) | nindent 6 }}
  policyTypes: [Ingress]
  {{- with $own }}
  ingress:
    {{- range . }}
    - ports: [{port: {{ .port }}}]
      {{- with .from }}
      from: {{ toJson . }}
      {{- end }}
    {{- end }}
  {{- end }}
{{- end }}
{{- end }}
