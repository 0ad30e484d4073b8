{{- $dashboard := .Values.grafanaDashboard | default dict -}}
{{- if $dashboard.enabled -}}
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "guard.metadata" (list . "-dashboard") | nindent 2 }}
    {{- toYaml ($dashboard.labels | default (dict "grafana_dashboard" "1")) | nindent 4 }}
  {{- with $dashboard.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  ingress-guard.json: |
    {{- .Files.Get "dashboard.json" | trim | nindent 4 }}
{{- end }}
