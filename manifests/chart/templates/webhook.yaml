{{- $name := include "guard.name" . -}}
{{- $annotations := deepCopy .Values.webhookAnnotations -}}
{{- if eq .Values.certificates.mode "cert-manager" -}}
{{- $_ := set $annotations "cert-manager.io/inject-ca-from" (printf "%s/%s-tls" .Release.Namespace $name) -}}
{{- end -}}
{{- $kinds := .Files.Get "kinds.json" | fromJson -}}
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ $name }}
  labels:
    {{- include "guard.labels" . | nindent 4 }}
  {{- with $annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
webhooks:
  {{- range $kinds.reviewed }}
  - name: {{ .name }}.ingress-guard.internal
    failurePolicy: {{ include "guard.failurePolicy" (list $ .) }}
    rules:
      - apiGroups: [{{ quote .group }}]
        apiVersions: [{{ join ", " .versions }}]
        resources: [{{ .resource }}]
        operations: [CREATE, UPDATE]
        scope: Namespaced
    {{- include "guard.webhookTarget" $ | nindent 4 }}
    matchConditions:
      # Rules read only the spec, the annotations and the labels. A dry run still gets the warnings of a stored fault,
      # unless the object is terminating: removing a finalizer is an UPDATE, and a deletion must not wait for us.
      - name: changes-what-rules-read
        expression: |-
          !(request.operation == 'UPDATE' && object != null && oldObject != null &&
            (has(object.spec) ? has(oldObject.spec) && object.spec == oldObject.spec : !has(oldObject.spec)) &&
            (has(object.metadata.annotations)
              ? has(oldObject.metadata.annotations) && object.metadata.annotations == oldObject.metadata.annotations
              : !has(oldObject.metadata.annotations)) &&
            (has(oldObject.metadata.deletionTimestamp) || !(has(request.dryRun) && request.dryRun) &&
              (has(object.metadata.labels)
                ? has(oldObject.metadata.labels) && object.metadata.labels == oldObject.metadata.labels
                : !has(oldObject.metadata.labels))))
      {{- if $.Values.webhook.breakGlass }}
      {{- include "guard.breakGlassCondition" $ | nindent 6 }}
      {{- end }}
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    timeoutSeconds: {{ $.Values.webhook.timeoutSeconds }}
  {{- end }}
  {{- if .Values.webhook.warnOnDelete }}
  # It only warns, so nothing here may hold up a deletion.
  - name: deletions.ingress-guard.internal
    failurePolicy: Ignore
    rules:
      {{- range $kinds.needed }}
      - apiGroups: [{{ quote .group }}]
        apiVersions: [{{ join ", " .versions }}]
        resources: [{{ .resource }}]
        operations: [DELETE]
      {{- end }}
    {{- include "guard.webhookTarget" $ | nindent 4 }}
    matchConditions:
      # The last is the user of both where the controller manager runs without --use-service-account-credentials.
      - name: not-cleaning-up
        expression: |-
          !(request.userInfo.username in [
            'system:serviceaccount:kube-system:namespace-controller',
            'system:serviceaccount:kube-system:generic-garbage-collector',
            'system:kube-controller-manager'])
      - name: not-deleted-already
        expression: oldObject == null || !has(oldObject.metadata.deletionTimestamp)
      {{- if $.Values.webhook.breakGlass }}
      {{- include "guard.breakGlassCondition" $ | nindent 6 }}
      {{- end }}
    admissionReviewVersions: [v1]
    sideEffects: None
    timeoutSeconds: {{ min 2 $.Values.webhook.timeoutSeconds }}
  {{- end }}
