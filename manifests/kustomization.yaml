apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ingress-guard.yaml
# No image is published. Build one, and name it here or in an overlay: see docs/install.md.
images:
  - name: ingress-guard
    newName: ingress-guard
