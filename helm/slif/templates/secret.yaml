{{- if not .Values.existingSecret }}
{{- $last := (lookup "v1" "Secret" .Release.Namespace (include "slif.secretName" .)).data | default dict }}
{{- $secrets := dict }}
{{- range list "service-token" "admin-key" "postgres-password" "minio-password" }}
{{- $_ := set $secrets . (get $last . | b64dec | default (randAlphaNum 40)) }}
{{- end }}
{{- $url := .Values.database.url }}
{{- if .Values.database.bundled }}
{{- $url = printf "postgresql://slif:%s@%s/slif" (get $secrets "postgres-password") (include "slif.host" (list . "postgresql")) }}
{{- end }}
{{- $_ := set $secrets "database-url" $url }}
{{- $_ = set $secrets "s3-access-key" (ternary "slif" .Values.s3.accessKey .Values.s3.bundled) }}
{{- $_ = set $secrets "s3-secret-key" (ternary (get $secrets "minio-password") .Values.s3.secretKey .Values.s3.bundled) }}
apiVersion: v1
kind: Secret
metadata:
  {{- include "slif.metadata" (list . "secrets") | nindent 2 }}
  annotations:
    # The volumes outlive an uninstall, so their passwords must too.
    helm.sh/resource-policy: keep
data:
  {{- range $key, $value := $secrets }}
  {{ $key }}: {{ b64enc $value | quote }}
  {{- end }}
{{- end }}
