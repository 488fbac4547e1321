{{/* Templates that concern one component take (list $ component). */}}

{{/* Short enough to leave room for "-subcellular-location" in a DNS label. */}}
{{- define "slif.prefix" -}}
{{- ternary .Release.Name (printf "%s-slif" .Release.Name) (contains "slif" .Release.Name) | trunc 42 | trimSuffix "-" -}}
{{- end }}

{{- define "slif.name" -}}
{{ include "slif.prefix" (first .) }}-{{ last . }}
{{- end }}

{{- define "slif.host" -}}
{{ include "slif.name" . }}.{{ (first .).Release.Namespace }}.svc.{{ (first .).Values.clusterDomain }}
{{- end }}

{{- define "slif.releaseSelector" -}}
app.kubernetes.io/name: slif
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "slif.selector" -}}
{{ include "slif.releaseSelector" (first .) }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "slif.metadata" -}}
{{- $ := first . -}}
name: {{ include "slif.name" . }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "slif.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
{{- end }}

{{/* As YAML: each service's values laid over the defaults, and whether it serves gRPC. */}}
{{- define "slif.services" -}}
{{- range $name, $own := .Values.services }}
{{- $service := mergeOverwrite (deepCopy $.Values.defaults) $own }}
{{ $name }}: {{ set $service "grpc" (not (has $name (list "worker" "gateway"))) | toJson }}
{{- end }}
{{- end }}

{{- define "slif.secretName" -}}
{{ .Values.existingSecret | default (include "slif.name" (list . "secrets")) }}
{{- end }}

{{- define "slif.fromSecret" -}}
valueFrom: {secretKeyRef: {name: {{ include "slif.secretName" (first .) | quote }}, key: {{ last . }}}}
{{- end }}

{{/* As JSON: the name and key of the Secret that holds the database's URL. */}}
{{- define "slif.databaseUrl" -}}
{{ .Values.database.urlFrom | default (dict "name" (include "slif.secretName" .) "key" "database-url") | toJson }}
{{- end }}

{{- define "slif.image" -}}
image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
imagePullPolicy: {{ .Values.image.pullPolicy }}
{{- end }}

{{/* The restricted Pod Security level. Takes (list $ user-id). */}}
{{- define "slif.podSecurity" -}}
automountServiceAccountToken: false
# Kubernetes would otherwise set variables such as SLIF_OCR_PORT, which look like settings.
enableServiceLinks: false
imagePullSecrets: {{ (first .).Values.image.pullSecrets | toJson }}
securityContext:
  runAsNonRoot: true
  runAsUser: {{ last . }}
  runAsGroup: {{ last . }}
  fsGroup: {{ last . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "slif.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}
