{{- if .Values.prometheusRule.enabled -}}
{{- $ours := printf "job=%q, namespace=%q" (include "guard.name" .) .Release.Namespace -}}
{{- /* A self-managed leaf is renewed with 56 hours left. */ -}}
{{- $servingDays := ternary 1 7 (eq .Values.certificates.mode "self-managed") -}}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "guard.metadata" (list . "") | nindent 2 }}
    {{- with .Values.prometheusRule.labels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  groups:
    # docs/runbook.md has an entry for each.
    - name: ingress-guard
      rules:
        - alert: IngressGuardDown
          expr: absent(up{ {{- $ours -}} } == 1)
          for: 2m
          labels: {severity: {{ ternary "critical" "warning" (has "Fail" (append (values .Values.webhook.failurePolicy) (include "guard.ingressFailurePolicy" .))) }}}
          annotations:
            summary: No replica of ingress-guard answers, so writes fail or pass unreviewed.
        - alert: IngressGuardReplicaDown
          expr: sum by (job, namespace) (up{ {{- $ours -}} }) < {{ .Values.replicas }}
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: ingress-guard has fewer replicas than it should.
        - alert: IngressGuardViewStale
          expr: ingress_guard_view_age_seconds{ {{- $ours -}} } > 120
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: A replica of ingress-guard decides on an old view of the cluster.
        - alert: IngressGuardViewForbidden
          expr: ingress_guard_view_forbidden{ {{- $ours -}} } > 0
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: ingress-guard may not list a kind that it needs, so it decides on an old state or on none.
        - alert: IngressGuardCallersRefused
          expr: increase(ingress_guard_refused_callers_total{ {{- $ours -}} }[15m]) > 0
          labels: {severity: warning}
          annotations:
            summary: ingress-guard refused a caller. If that is the API server, writes fail or pass unreviewed.
        # A series with labels is born at 1, which increase() does not see.
        - alert: IngressGuardDegradedDecisions
          expr: |-
            increase(ingress_guard_degraded_decisions_total{ {{- $ours -}} }[15m]) > 0
            or (ingress_guard_degraded_decisions_total{ {{- $ours -}} }
              unless ingress_guard_degraded_decisions_total{ {{- $ours -}} } offset 15m)
          labels: {severity: warning}
          annotations:
            summary: ingress-guard decided on its cache alone, so a conflict may have passed.
        - alert: IngressGuardRuleErrors
          expr: |-
            increase(ingress_guard_rule_errors_total{ {{- $ours -}} }[15m]) > 0
            or (ingress_guard_rule_errors_total{ {{- $ours -}} }
              unless ingress_guard_rule_errors_total{ {{- $ours -}} } offset 15m)
          labels: {severity: warning}
          annotations:
            summary: A rule of ingress-guard failed and was skipped.
        - alert: IngressGuardPolicyInvalid
          expr: ingress_guard_policy_valid{ {{- $ours -}} } == 0
          for: 2m
          labels: {severity: critical}
          annotations:
            summary: The policy of ingress-guard is invalid, so no new pod can start.
        - alert: IngressGuardPolicyIneffective
          expr: ingress_guard_policy_warnings{ {{- $ours -}} } > 0
          for: 2m
          labels: {severity: warning}
          annotations:
            summary: An entry of the policy of ingress-guard can match nothing.
        - alert: IngressGuardOverrideExpiring
          expr: max by (job, namespace) (ingress_guard_overrides{ {{- $ours -}} , state="expiring"}) > 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: An override of the policy of ingress-guard expires within 14 days, and what it lets through is then denied.
        - alert: IngressGuardOverrideExpired
          expr: max by (job, namespace) (ingress_guard_overrides{ {{- $ours -}} , state="expired"}) > 0
          for: 10m
          labels: {severity: info}
          annotations:
            summary: An override of the policy of ingress-guard has expired, and has no effect.
        - alert: IngressGuardCertificateExpiring
          expr: |-
            ingress_guard_certificate_expiry_timestamp_seconds{ {{- $ours -}} , certificate="serving"} - time() < {{ $servingDays }} * 86400
            or ingress_guard_certificate_expiry_timestamp_seconds{ {{- $ours -}} , certificate=~"ca|client-ca"} - time() < 30 * 86400
          for: 10m
          labels: {severity: critical}
          annotations:
            summary: A certificate of ingress-guard is overdue for renewal.
        - alert: IngressGuardCertificateErrors
          expr: increase(ingress_guard_certificate_errors_total{ {{- $ours -}} }[5m]) > 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: ingress-guard cannot load or maintain its certificate.
        - alert: IngressGuardSlow
          expr: histogram_quantile(0.99, sum by (job, namespace, le) (rate(ingress_guard_review_duration_seconds_bucket{ {{- $ours -}} }[5m]))) > 1
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: One review of ingress-guard in a hundred takes more than a second.
        {{- if not (regexMatch "--audit-interval[= ]0+( |$)" (join " " .Values.extraArgs)) }}
        - alert: IngressGuardNoAuditLeader
          expr: sum by (job, namespace) (ingress_guard_audit_leader{ {{- $ours -}} }) == 0
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: No replica of ingress-guard audits, so its Events and reports are getting old.
        {{- end }}
{{- end }}
