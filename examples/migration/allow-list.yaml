apiVersion: gateway.envoyproxy.io/v1alpha1
kind: SecurityPolicy
metadata: { name: admin, namespace: shop }
spec:
  targetRefs: [{ group: gateway.networking.k8s.io, kind: HTTPRoute, name: admin }]
  authorization:
    defaultAction: Deny
    rules:
      - { action: Allow, principal: { clientCIDRs: [192.0.2.0/24] } }
