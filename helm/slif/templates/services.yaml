{{- range $name, $service := omit (include "slif.services" . | fromYaml) "worker" }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "slif.metadata" (list $ $name) | nindent 2 }}
spec:
  {{- if $service.grpc }}
  # Headless: a cluster IP would balance connections, and a gRPC client keeps one. Clients balance calls instead.
  clusterIP: None
  {{- end }}
  selector:
    {{- include "slif.selector" (list $ $name) | nindent 4 }}
  ports:
    {{- $protocol := ternary "grpc" "http" $service.grpc }}
    - {name: {{ $protocol }}, port: {{ $service.ports.main }}, targetPort: {{ $protocol }}}
{{- end }}
