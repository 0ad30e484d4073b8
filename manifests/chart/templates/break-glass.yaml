{{- if .Values.webhook.breakGlass -}}
# Grants nothing real. Binding it suspends all reviews: see docs/runbook.md.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ include "guard.name" . }}-break-glass
  labels:
    {{- include "guard.labels" . | nindent 4 }}
rules:
  - apiGroups: [ingress-guard.internal]
    resources: [breakglass]
    verbs: [engage]
{{- end }}
