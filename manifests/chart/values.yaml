# See docs/install.md. Give the release a namespace of its own: that namespace is not reviewed.

image:
  # A released chart names the released image. With the chart of a checkout, build one and name it here.
  repository: ingress-guard
  # Empty: the chart's appVersion.
  tag: ""
  # sha256:..., which outranks the tag.
  digest: ""
  pullPolicy: IfNotPresent
# As in a Pod: [{name: my-registry}]
imagePullSecrets: []

# See docs/policy.md. Running pods pick up a change within about a minute, without a restart.
policy:
  mode: enforce
  # Helm replaces a list whole: if you set overrides, repeat this entry, and keep it last.
  overrides:
    # A restore creates every object anew, so old faults look new.
    - users: ["system:serviceaccount:velero:velero", "system:serviceaccount:velero:velero-server"]
      mode: warn
      rules: {host-not-allowed: warn, alb-group-not-allowed: warn}
      reason: Velero restores the cluster as it was

# The text of a policy file, in place of all of `policy`: --set-file policyFile=policy.yaml. Helm does not check its keys,
# so try it first with `ingress-guard audit --policy policy.yaml`.
policyFile: ""

webhook:
  # What becomes of a write while no replica answers: Fail or Ignore.
  failurePolicy:
    # Empty: Fail if the policy enforces anywhere, as an unreviewed Ingress can take another team's traffic.
    # Otherwise Ignore.
    ingresses: ""
    # Too much of a cluster writes Services to make them wait for us.
    services: Ignore
    # Each further kind, such as those of Gateway API, is Ignore, unless it is named here by its resource and group.
    # httproutes.gateway.networking.k8s.io: Fail
  timeoutSeconds: 5
  # Not reviewed, besides kube-system and the release's namespace.
  excludeNamespaces: []
  # Lets one ClusterRoleBinding suspend all reviews: see docs/runbook.md.
  breakGlass: true
  # Warns when a Service, Gateway or class that routes need is deleted. It never refuses: see docs/explain.md.
  # warnOnDelete: true

certificates:
  # self-managed: the pods keep a CA in the Secret <name>-ca, rotate it, and set the caBundle.
  # cert-manager: cert-manager issues, renews and injects.
  # files: you provide a Secret and the caBundle.
  mode: self-managed
  certManager:
    # Empty: the chart makes a CA of its own. Yours must fill in ca.crt: {name: my-ca, kind: ClusterIssuer}
    issuerRef: {}
  files:
    # Holds tls.crt and tls.key, for the name <name>.<namespace>.svc.
    secretName: ""
    # The CA, as PEM. Leave it empty if something injects it; webhookAnnotations can ask for that.
    caBundle: ""
# Only callers with a certificate from this CA get a review. Give the API server its certificate first, or every call
# fails: see docs/install.md. Name a ConfigMap or a Secret in the release's namespace.
# clientCA:
#   configMapName: webhook-callers # or secretName
#   key: ca.crt # the entry that holds the CA, as PEM; nothing else is mounted

# Lets the webhook warn of a TLS or password Secret that is missing, unusable, expired or for another host.
# It then may list and watch EVERY Secret of the cluster, with its values: RBAC cannot grant less. It keeps no value,
# but whoever takes over its pod or its ServiceAccount can read them all.
readSecrets: false

# On the ValidatingWebhookConfiguration.
webhookAnnotations: {}

# The pod's HTTPS port, which the API server must reach. Private GKE and EKS control planes reach 10250 by default,
# and 8443 may take a firewall rule. But 10250 collides with the kubelet on Fargate and under hostNetwork.
port: 8443
# The pod's HTTP port for probes and metrics.
opsPort: 8080
# For control planes that cannot reach pod addresses. Both ports must then be free on the node, two replicas cannot
# share a node, a rolling update needs one more free node, and the namespace must allow privileged pods.
hostNetwork: false

replicas: 2
# How long a pod serves on after SIGTERM. The termination grace is 25 seconds more.
shutdownDelaySeconds: 5
logLevel: info
# More flags of `serve`, such as --audit-interval=60.
extraArgs: []

# For up to 10,000 each of Ingresses, Services and Deployments: see docs/install.md.
resources:
  requests:
    cpu: 250m
    memory: 320Mi

serviceAccount:
  # Empty: the name of the other objects.
  name: ""
  annotations: {}
podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
# Empty: spread over nodes and zones where possible.
topologySpreadConstraints: []
podDisruptionBudget:
  enabled: true

networkPolicy:
  enabled: false
  # Required if enabled: the peers that the API server's calls come from, such as [{ipBlock: {cidr: 10.0.0.0/28}}].
  # Behind Konnectivity those are its agents' pods.
  webhookFrom: []
  # The peers that may read the metrics. Empty: any.
  metricsFrom: []

# Both need the Prometheus Operator. `labels` are those by which your Prometheus selects them.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

# dashboard.json in a ConfigMap, for Grafana's sidecar. Off unless enabled. `labels` replace the one shown here.
# grafanaDashboard:
#   enabled: true
#   labels: {grafana_dashboard: "1"}
#   annotations: {}
