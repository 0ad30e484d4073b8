# The manifests, with a certificate that cert-manager issues, renews and injects.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../manifests
  - certificate.yaml
patches:
  - patch: |-
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingWebhookConfiguration
      metadata:
        name: ingress-guard
        annotations:
          cert-manager.io/inject-ca-from: ingress-guard/ingress-guard-tls
