{{/* A server with one pod and one volume. Takes a dict: root, name, values, user, port, folder, container and maybe runFolder. */}}
{{- define "slif.bundled" -}}
{{- $component := list .root .name -}}
apiVersion: v1
kind: Service
metadata:
  {{- include "slif.metadata" $component | nindent 2 }}
spec:
  selector:
    {{- include "slif.selector" $component | nindent 4 }}
  ports:
    - {name: main, port: {{ .port }}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  {{- include "slif.metadata" $component | nindent 2 }}
spec:
  serviceName: {{ include "slif.name" $component }}
  selector:
    matchLabels:
      {{- include "slif.selector" $component | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "slif.selector" $component | nindent 8 }}
    spec:
      {{- include "slif.podSecurity" (list .root .user) | nindent 6 }}
      nodeSelector: {{ toJson .root.Values.defaults.nodeSelector }}
      tolerations: {{ toJson .root.Values.defaults.tolerations }}
      containers:
        - name: {{ .name }}
          image: {{ .values.image | quote }}
          {{- include "slif.containerSecurity" . | nindent 10 }}
          {{- .container | nindent 10 }}
          ports:
            - {name: main, containerPort: {{ .port }}}
          resources: {{ toJson .values.resources }}
          volumeMounts:
            - {name: data, mountPath: {{ .folder }}}
            - {name: tmp, mountPath: /tmp}
            {{- with .runFolder }}
            - {name: tmp, mountPath: {{ . }}, subPath: run}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- with .values.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources: {requests: {storage: {{ .values.storage }}}}
{{- end }}
