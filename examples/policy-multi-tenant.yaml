# yaml-language-server: $schema=../docs/policy.schema.json
# A cluster that several teams share, part of the way through its rollout.
mode: warn

overrides:
  - namespaces: [team-a, payments]
    mode: enforce
  - namespaceLabels: {environment: sandbox}
    mode: audit
    reason: Nothing here serves customers
  # A restore creates every object anew, so old faults look new. Keep this entry last.
  - users: ["system:serviceaccount:velero:velero", "system:serviceaccount:velero:velero-server"]
    mode: warn
    rules: {host-not-allowed: warn, alb-group-not-allowed: warn}
    reason: Velero restores the cluster as it was

rules:
  route-takeover: deny
  foreign-protection: deny

hosts:
  - {match: "*.pay.example.com", namespaces: [payments]}
  - {match: shop.example.com, namespaces: [team-a]}
  # The rest of that host stays with team-a.
  - {match: shop.example.com, paths: [/checkout], namespaces: [payments]}
  # Each namespace owns its own subdomain.
  - {match: "*.{namespace}.apps.example.com"}

albGroups:
  - {match: "pay-*", namespaces: [payments]}
  - {match: "{namespace}-internal"}

guardrails:
  - exceptNamespaces: [ingress-nginx, kube-system]
    allowedClasses: [nginx, alb]
    allowInternetFacing: false
    allowLoadBalancer: false
    allowNodePort: false
    allowExternalIPs: false
    allowHostless: false
    allowWildcardHosts: false
    forbiddenAnnotations: ["*snippet*"]
  - namespaces: [payments]
    allowInternetFacing: true
    requireTls: true
    requiredAnnotations:
      - {key: alb.ingress.kubernetes.io/wafv2-acl-arn, value: "arn:aws:wafv2:*", classes: [alb]}

controllerDefaults:
  aws: {targetType: ip}
