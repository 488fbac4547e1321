{{- range $name, $service := include "slif.services" . | fromYaml }}
{{- $component := list $ $name }}
{{- $scaling := $service.autoscaling }}
{{- if and $scaling.enabled $scaling.jobsPerReplica }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  {{- include "slif.metadata" $component | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ include "slif.name" $component }}}
  minReplicaCount: {{ $service.replicas }}
  maxReplicaCount: {{ $scaling.maxReplicas }}
  triggers:
    - type: postgresql
      authenticationRef: {name: {{ include "slif.name" $component }}}
      metadata:
        query: SELECT count(*) FROM jobs WHERE state IN ('queued', 'running')
        targetQueryValue: {{ $scaling.jobsPerReplica | toJson | quote }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  {{- include "slif.metadata" $component | nindent 2 }}
spec:
  secretTargetRef:
    - {{ set (include "slif.databaseUrl" $ | fromJson) "parameter" "connection" | toJson }}
{{- else if $scaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "slif.metadata" $component | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "slif.name" $component }}}
  minReplicas: {{ $service.replicas }}
  maxReplicas: {{ $scaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $scaling.cpuPercent }}}
{{- end }}
{{- end }}
