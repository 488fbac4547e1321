{{- define "slif.minio" -}}
args: [server, /data, --certs-dir=/tmp/certs]
env:
  - name: MINIO_ROOT_USER
    {{ include "slif.fromSecret" (list . "s3-access-key") }}
  - name: MINIO_ROOT_PASSWORD
    {{ include "slif.fromSecret" (list . "s3-secret-key") }}
  - {name: MINIO_UPDATE, value: "off"}
  - {name: MINIO_BROWSER, value: "off"}
  - {name: HOME, value: /tmp}
readinessProbe:
  httpGet: {port: main, path: /minio/health/cluster}
  periodSeconds: 5
  timeoutSeconds: 5
{{- end }}

{{- if .Values.s3.bundled }}
{{ include "slif.bundled" (dict
  "root" . "name" "minio" "values" .Values.s3 "user" 65532 "port" 9000
  "folder" "/data" "container" (include "slif.minio" .)) }}
{{- end }}
