# The policy: see docs/policy.md. Running pods pick up a change within about a minute.
mode: enforce
overrides:
  # A restore creates every object anew, so old faults look new. Keep this entry last.
  - users: ["system:serviceaccount:velero:velero", "system:serviceaccount:velero:velero-server"]
    mode: warn
    rules: {host-not-allowed: warn, alb-group-not-allowed: warn}
    reason: Velero restores the cluster as it was
