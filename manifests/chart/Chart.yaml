apiVersion: v2
name: ingress-guard
description: A Kubernetes admission webhook that refuses Ingresses, routes and Services that cannot work
type: application
version: 0.2.0
appVersion: 0.2.0
# The first version with matchConditions on by default.
kubeVersion: ">=1.28.0-0"
