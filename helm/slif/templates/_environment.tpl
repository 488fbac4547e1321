{{/* Variables and files of SLIF's containers. Each template takes (list $ component). */}}

{{/* As YAML: the variables that are not secret, before the operator's own. */}}
{{- define "slif.variables" -}}
{{- $ := first . }}
{{- $name := last . }}
{{- $services := include "slif.services" $ | fromYaml }}
SLIF_DATA_DIR: /scratch/slif
TMPDIR: /scratch
SLIF_S3_BUCKET: {{ $.Values.s3.bucket | quote }}
{{- if $.Values.s3.bundled }}
SLIF_S3_ENDPOINT: {{ include "slif.host" (list $ "minio") }}:9000
SLIF_S3_TLS: false
{{- else }}
SLIF_S3_ENDPOINT: {{ $.Values.s3.endpoint | quote }}
SLIF_S3_REGION: {{ $.Values.s3.region | quote }}
SLIF_S3_TLS: {{ $.Values.s3.tls }}
{{- end }}
{{- if $.Values.s3.caSecret }}
SLIF_S3_CA_FILE: /tls/s3/ca.crt
{{- end }}
{{- if $.Values.database.caSecret }}
PGSSLMODE: verify-full
PGSSLROOTCERT: /tls/database/ca.crt
{{- end }}

{{- with get $services $name }}
SLIF_HOST: {{ $.Values.listenAddress | quote }}
SLIF_METRICS_PORT: {{ .ports.metrics }}
{{- if eq $name "gateway" }}
SLIF_PORT: {{ .ports.main }}
{{- with $.Values.ingress.host }}
SLIF_PUBLIC_URL: https://{{ . }}
SLIF_TRUSTED_PROXIES: {{ join "," $.Values.ingress.trustedProxies | quote }}
{{- end }}
{{- else }}
SLIF_HEALTH_PORT: {{ .ports.health }}
{{- end }}
{{- if .grpc }}
SLIF_GRPC_PORT: {{ .ports.main }}
{{- if $.Values.grpcTlsSecret }}
SLIF_GRPC_TLS_CERT: /tls/grpc/tls.crt
SLIF_GRPC_TLS_KEY: /tls/grpc/tls.key
{{- end }}
{{- else }}
{{- range $other, $service := $services }}
{{- if $service.grpc }}
SLIF_{{ $other | upper | replace "-" "_" }}_ADDRESS: {{ include "slif.host" (list $ $other) }}:{{ $service.ports.main }}
{{- end }}
{{- end }}
{{- if $.Values.grpcTlsSecret }}
SLIF_GRPC_TLS_CA: /tls/grpc/ca.crt
{{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- define "slif.env" -}}
{{- $ := first . }}
{{- $service := get (include "slif.services" $ | fromYaml) (last .) | default (dict "settings" dict) }}
{{- $variables := include "slif.variables" . | fromYaml }}
{{- range $settings := list $.Values.settings $service.settings }}
{{- range $name, $value := $settings }}
{{- $_ := set $variables $name $value }}
{{- end }}
{{- end -}}
- name: SLIF_DATABASE_URL
  valueFrom: {secretKeyRef: {{ include "slif.databaseUrl" $ }}}
- name: SLIF_S3_ACCESS_KEY
  {{ include "slif.fromSecret" (list $ "s3-access-key") }}
- name: SLIF_S3_SECRET_KEY
  {{ include "slif.fromSecret" (list $ "s3-secret-key") }}
- name: SLIF_SERVICE_TOKEN
  {{ include "slif.fromSecret" (list $ "service-token") }}
{{- if eq (last .) "gateway" }}
- name: SLIF_ADMIN_KEY
  {{ include "slif.fromSecret" (list $ "admin-key") }}
{{- end }}
{{- if and $service.grpc (not (hasKey $variables "SLIF_THREADS")) }}
- name: SLIF_THREADS
  valueFrom: {resourceFieldRef: {resource: limits.cpu}}
{{- end }}
{{- range $name, $value := $variables }}
- name: {{ $name }}
  {{- /* JSON keeps a large number from becoming 1e+06. */}}
  value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }}
{{- end }}
{{- end }}

{{/* As YAML: the Secrets to mount under /tls, by folder. Only gRPC servers get the private key. */}}
{{- define "slif.certificates" -}}
{{- $ := first . }}
{{- $service := get (include "slif.services" $ | fromYaml) (last .) | default dict }}
{{- range $folder, $secret := dict "database" $.Values.database.caSecret "s3" $.Values.s3.caSecret "grpc" $.Values.grpcTlsSecret }}
{{- if $secret }}
{{ $folder }}:
  secretName: {{ $secret | quote }}
  items:
    {{- range and (eq $folder "grpc") $service.grpc | default false | ternary (list "tls.crt" "tls.key") (list "ca.crt") }}
    - {key: {{ . }}, path: {{ . }}}
    {{- end }}
{{- end }}
{{- end }}
{{- end }}

{{- define "slif.volumeMounts" -}}
- {name: scratch, mountPath: /scratch}
{{- range $folder, $_ := include "slif.certificates" . | fromYaml }}
- {name: tls-{{ $folder }}, mountPath: /tls/{{ $folder }}, readOnly: true}
{{- end }}
{{- end }}

{{- define "slif.volumes" -}}
{{- $service := get (include "slif.services" (first .) | fromYaml) (last .) | default (first .).Values.defaults -}}
- {name: scratch, emptyDir: {sizeLimit: {{ $service.scratch }}}}
{{- range $folder, $secret := include "slif.certificates" . | fromYaml }}
- {name: tls-{{ $folder }}, secret: {{ toJson $secret }}}
{{- end }}
{{- end }}
