{{- if eq .Values.certificates.mode "cert-manager" -}}
{{- $name := include "guard.name" . -}}
{{- $issuerRef := .Values.certificates.certManager.issuerRef -}}
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "guard.metadata" (list . "-tls") | nindent 2 }}
spec:
  dnsNames: [{{ $name }}.{{ .Release.Namespace }}.svc]
  secretName: {{ $name }}-tls
  issuerRef:
    {{- $issuerRef | default (dict "name" $name) | toYaml | nindent 4 }}
{{- if not $issuerRef }}
---
# A long-lived CA signs the serving certificate, so that a renewal does not change the caBundle.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "guard.metadata" (list . "") | nindent 2 }}
spec:
  ca:
    secretName: {{ $name }}-issuer
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  {{- include "guard.metadata" (list . "-ca") | nindent 2 }}
spec:
  isCA: true
  commonName: ingress-guard CA
  duration: 87600h
  secretName: {{ $name }}-issuer
  issuerRef:
    name: {{ $name }}-self-signed
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  {{- include "guard.metadata" (list . "-self-signed") | nindent 2 }}
spec:
  selfSigned: {}
{{- end }}
{{- end }}
