{{- range $name, $service := include "slif.services" . | fromYaml }}
{{- $component := list $ $name }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "slif.metadata" $component | nindent 2 }}
spec:
  {{- if not $service.autoscaling.enabled }}
  replicas: {{ $service.replicas }}
  {{- end }}
  {{- if eq $name "query" }}
  # A new replica is ready only when it has built its index.
  progressDeadlineSeconds: 86400
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels:
      {{- include "slif.selector" $component | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "slif.selector" $component | nindent 8 }}
      annotations:
        # Restarts the pods when credentials that came as values change.
        checksum/credentials: {{ list $.Values.database.url $.Values.s3.accessKey $.Values.s3.secretKey | toJson | sha256sum | trunc 8 | quote }}
        {{- with $service.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      {{- include "slif.podSecurity" (list $ 10001) | nindent 6 }}
      # Services' full names are looked up every few seconds; this spares DNS a round through the search domains.
      dnsConfig: {options: [{name: ndots, value: "3"}]}
      terminationGracePeriodSeconds: 60
      nodeSelector: {{ toJson $service.nodeSelector }}
      tolerations: {{ toJson $service.tolerations }}
      affinity: {{ toJson $service.affinity }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "slif.selector" $component | nindent 14 }}
      containers:
        - name: {{ $name }}
          {{- include "slif.image" $ | nindent 10 }}
          {{- include "slif.containerSecurity" $ | nindent 10 }}
          args: [service, {{ $name }}]
          env:
            {{- include "slif.env" $component | nindent 12 }}
          resources: {{ toJson $service.resources }}
          volumeMounts:
            {{- include "slif.volumeMounts" $component | nindent 12 }}
          ports:
            - {name: metrics, containerPort: {{ $service.ports.metrics }}}
            {{- if ne $name "worker" }}
            - {name: {{ ternary "grpc" "http" $service.grpc }}, containerPort: {{ $service.ports.main }}}
            {{- end }}
          {{- $alive := dict "grpc" (dict "port" $service.ports.health "service" "liveness") }}
          {{- $ready := dict "grpc" (dict "port" $service.ports.health) }}
          {{- if eq $name "gateway" }}
          {{- $alive = dict "httpGet" (dict "port" $service.ports.main "path" "/healthz") }}
          {{- $ready = dict "httpGet" (dict "port" $service.ports.main "path" "/readyz") }}
          # Goes on answering until the Ingress has heard that the pod is leaving.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
          {{- end }}
          startupProbe: {{ merge (dict "periodSeconds" 2 "timeoutSeconds" 5 "failureThreshold" 150) $alive | toJson }}
          livenessProbe: {{ merge (dict "periodSeconds" 10 "timeoutSeconds" 10 "failureThreshold" 3) $alive | toJson }}
          readinessProbe: {{ merge (dict "periodSeconds" 3 "timeoutSeconds" 10 "failureThreshold" 3) $ready | toJson }}
      volumes:
        {{- include "slif.volumes" $component | nindent 8 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "slif.metadata" $component | nindent 2 }}
spec:
  # Rounded up, so a single replica never blocks a node's drain.
  maxUnavailable: 25%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "slif.selector" $component | nindent 6 }}
{{- end }}
