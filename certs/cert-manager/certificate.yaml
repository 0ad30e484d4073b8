# A long-lived CA signs the serving certificate, so that a renewal does not change the caBundle.
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: self-signed, namespace: ingress-guard}
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: ingress-guard-ca, namespace: ingress-guard}
spec:
  isCA: true
  commonName: ingress-guard CA
  duration: 87600h
  secretName: ingress-guard-issuer
  issuerRef: {name: self-signed}
---
apiVersion: cert-manager.io/v1
kind: Issuer
metadata: {name: ingress-guard, namespace: ingress-guard}
spec:
  ca: {secretName: ingress-guard-issuer}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {name: ingress-guard-tls, namespace: ingress-guard}
spec:
  dnsNames: [ingress-guard.ingress-guard.svc]
  secretName: ingress-guard-tls
  issuerRef: {name: ingress-guard}
