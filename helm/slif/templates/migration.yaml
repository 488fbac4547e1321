{{- $component := list . "migrate" }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "slif.metadata" $component | nindent 2 }}
  annotations:
    # After an install, because the Secret and a bundled database do not exist before it.
    helm.sh/hook: post-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  # Enough tries for a new database to start.
  backoffLimit: 10
  template:
    metadata:
      labels:
        {{- include "slif.selector" $component | nindent 8 }}
    spec:
      {{- include "slif.podSecurity" (list . 10001) | nindent 6 }}
      restartPolicy: Never
      nodeSelector: {{ toJson .Values.defaults.nodeSelector }}
      tolerations: {{ toJson .Values.defaults.tolerations }}
      containers:
        - name: migrate
          {{- include "slif.image" . | nindent 10 }}
          {{- include "slif.containerSecurity" . | nindent 10 }}
          args: [migrate]
          env:
            {{- include "slif.env" $component | nindent 12 }}
          resources: {{ toJson .Values.defaults.resources }}
          volumeMounts:
            {{- include "slif.volumeMounts" $component | nindent 12 }}
      volumes:
        {{- include "slif.volumes" $component | nindent 8 }}
