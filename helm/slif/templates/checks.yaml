{{- /* Mistakes that the schema cannot explain in plain words. */}}
{{- $database := .Values.database }}
{{- $s3 := .Values.s3 }}

{{- if not .Values.image.repository }}
{{- fail "Set image.repository to where you pushed the image that deploy/Dockerfile builds." }}
{{- end }}

{{- if and $database.bundled (or $database.url $database.urlFrom $database.caSecret) }}
{{- fail "You gave a database of your own: also set database.bundled=false." }}
{{- end }}
{{- if not (or $database.bundled $database.url $database.urlFrom .Values.existingSecret) }}
{{- fail "With database.bundled=false, set database.url or database.urlFrom." }}
{{- end }}

{{- if and $s3.bundled (or $s3.endpoint $s3.accessKey $s3.secretKey $s3.caSecret) }}
{{- fail "You gave an object store of your own: also set s3.bundled=false." }}
{{- end }}
{{- if not (or $s3.bundled (and $s3.endpoint (or .Values.existingSecret (and $s3.accessKey $s3.secretKey)))) }}
{{- fail "With s3.bundled=false, set s3.endpoint, s3.accessKey and s3.secretKey." }}
{{- end }}
{{- if contains "/" $s3.endpoint }}
{{- fail "Write s3.endpoint as host or host:port. s3.tls chooses between HTTPS and HTTP." }}
{{- end }}

{{- if and .Values.existingSecret (or $database.url $s3.accessKey $s3.secretKey) }}
{{- fail "With existingSecret, database.url and the S3 keys belong in that Secret, not in the values." }}
{{- end }}

{{- range $name, $service := include "slif.services" . | fromYaml }}
{{- if and $service.autoscaling.enabled (or (gt $service.replicas $service.autoscaling.maxReplicas) (not $service.replicas)) }}
{{- fail (printf "services.%s.replicas is where its autoscaling starts: set it between 1 and autoscaling.maxReplicas." $name) }}
{{- end }}
{{- if not (dig "limits" "cpu" "" $service.resources) }}
{{- fail (printf "services.%s needs resources.limits.cpu, from which it takes its number of threads." $name) }}
{{- end }}
{{- end }}
