apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: ingress-guard
webhooks:
  - name: ingresses.ingress-guard.internal
    # An unreviewed Ingress can take another team's traffic.
    failurePolicy: Fail
    rules:
      - apiGroups: [networking.k8s.io]
        apiVersions: [v1]
        resources: [ingresses]
        operations: [CREATE, UPDATE]
    clientConfig:
      service:
        name: ingress-guard
        namespace: ingress-guard
        path: /validate
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: [ingress-guard, kube-system]
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    timeoutSeconds: 5
  - name: services.ingress-guard.internal
    # Too much of a cluster writes Services to make them wait for us.
    failurePolicy: Ignore
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [services]
        operations: [CREATE, UPDATE]
    clientConfig:
      service:
        name: ingress-guard
        namespace: ingress-guard
        path: /validate
    namespaceSelector:
      matchExpressions:
        - key: kubernetes.io/metadata.name
          operator: NotIn
          values: [ingress-guard, kube-system]
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    timeoutSeconds: 5
