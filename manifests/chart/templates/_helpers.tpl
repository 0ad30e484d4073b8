{{/* The name of every object. It leaves room for suffixes. */}}
{{- define "guard.name" -}}
{{- ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) (contains .Chart.Name .Release.Name) | trunc 50 | trimSuffix "-" -}}
{{- end -}}

{{- define "guard.serviceAccount" -}}
{{- .Values.serviceAccount.name | default (include "guard.name" .) -}}
{{- end -}}

{{- define "guard.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "guard.labels" -}}
{{ include "guard.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end -}}

{{/* The metadata of a namespaced object. Takes the root and a suffix for the name. Labels come last. */}}
{{- define "guard.metadata" -}}
{{- $root := first . -}}
name: {{ include "guard.name" $root }}{{ last . }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "guard.labels" $root | nindent 2 }}
{{- end -}}

{{- define "guard.policy" -}}
{{- .Values.policyFile | default (.Values.policy | default dict | toYaml) -}}
{{- end -}}

{{/* Not empty if the policy can deny anything. A policy without a mode enforces. */}}
{{- define "guard.enforces" -}}
{{- $policy := include "guard.policy" . | fromYaml -}}
{{- with $policy.Error }}{{ fail (printf "policyFile is not YAML: %s" .) }}{{ end -}}
{{- if eq ($policy.mode | default "enforce") "enforce" }}yes{{ end -}}
{{- range $policy.overrides }}{{ if eq (.mode | default "") "enforce" }}yes{{ end }}{{ end -}}
{{- end -}}

{{/* Takes the root and a reviewed kind of kinds.json. */}}
{{- define "guard.failurePolicy" -}}
{{- $root := first . -}}
{{- $fails := and (last .).failsClosed (not (empty (include "guard.enforces" $root))) -}}
{{- index $root.Values.webhook.failurePolicy (last .).name | default (ternary "Fail" "Ignore" $fails) -}}
{{- end -}}

{{- define "guard.ingressFailurePolicy" -}}
{{- include "guard.failurePolicy" (list . (dict "name" "ingresses" "failsClosed" true)) -}}
{{- end -}}

{{/* The Secret to mount. Empty for self-managed certificates. */}}
{{- define "guard.tlsSecret" -}}
{{- if eq .Values.certificates.mode "cert-manager" -}}
{{- include "guard.name" . }}-tls
{{- else if eq .Values.certificates.mode "files" -}}
{{- required "certificates.mode=files needs certificates.files.secretName" .Values.certificates.files.secretName -}}
{{- end -}}
{{- end -}}

{{/* Whom every webhook calls, and for which namespaces. */}}
{{- define "guard.webhookTarget" -}}
clientConfig:
  service:
    name: {{ include "guard.name" . }}
    namespace: {{ .Release.Namespace | quote }}
    path: /validate
    port: 443
  {{- with .Values.certificates.files.caBundle }}
  caBundle: {{ b64enc . }}
  {{- end }}
namespaceSelector:
  matchExpressions:
    - key: kubernetes.io/metadata.name
      operator: NotIn
      values:
        {{- concat (list .Release.Namespace "kube-system") .Values.webhook.excludeNamespaces | uniq | toYaml | nindent 8 }}
{{- end -}}

{{- define "guard.breakGlassCondition" -}}
{{- $glass := printf "authorizer.serviceAccount('%s', 'break-glass').group('ingress-guard.internal').resource('breakglass')" .Release.Namespace -}}
# No role grants the second verb by name, so a cluster that allows everything stays guarded.
- name: break-glass-not-engaged
  expression: |-
    !({{ $glass }}.check('engage').allowed() &&
      !{{ $glass }}.check('never-granted').allowed())
{{- end -}}
