apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "guard.metadata" (list . "-policy") | nindent 2 }}
data:
  {{- include "guard.policy" . | trimSuffix "\n" | printf "%s\n" | dict "policy.yaml" | toYaml | nindent 2 }}
