apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - namespace.yaml
  - rbac.yaml
  - deployment.yaml
  - service.yaml
  - webhook.yaml
configMapGenerator:
  - name: ingress-guard-policy
    namespace: ingress-guard
    files: [policy.yaml]
    # The pods reload it, so a change must not restart them.
    options: {disableNameSuffixHash: true}
