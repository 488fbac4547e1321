{{- define "slif.postgresql" -}}
args: [-c, max_connections=300]
env:
  - {name: POSTGRES_USER, value: slif}
  - name: POSTGRES_PASSWORD
    {{ include "slif.fromSecret" (list . "postgres-password") }}
readinessProbe:
  exec: {command: [pg_isready, --host=127.0.0.1, --username=slif]}
  periodSeconds: 5
  timeoutSeconds: 5
{{- end }}

{{- if .Values.database.bundled }}
{{ include "slif.bundled" (dict
  "root" . "name" "postgresql" "values" .Values.database "user" 999 "port" 5432
  "folder" "/var/lib/postgresql" "runFolder" "/var/run/postgresql" "container" (include "slif.postgresql" .)) }}
{{- end }}
