apiVersion: v1
kind: ServiceAccount
metadata:
  name: ingress-guard
  namespace: ingress-guard
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: ingress-guard
rules:
  - apiGroups: [networking.k8s.io]
    resources: [ingresses, ingressclasses]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [services, nodes, namespaces, pods, configmaps]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [deployments, statefulsets, daemonsets]
    verbs: [list, watch]
  - apiGroups: [elbv2.k8s.aws, eks.amazonaws.com]
    resources: [ingressclassparams]
    verbs: [list, watch]
  # To confirm a rival before a denial.
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [get]
  - apiGroups: [""]
    resources: [services]
    verbs: [get]
  # For the background audit.
  - apiGroups: [""]
    resources: [events]
    verbs: [list, create, update, delete]
  - apiGroups: [wgpolicyk8s.io]
    resources: [policyreports]
    verbs: [list, create, update, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: ingress-guard
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: ingress-guard
subjects:
  - kind: ServiceAccount
    name: ingress-guard
    namespace: ingress-guard
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: ingress-guard
  namespace: ingress-guard
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, list, create, update, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: ingress-guard
  namespace: ingress-guard
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: ingress-guard
subjects:
  - kind: ServiceAccount
    name: ingress-guard
    namespace: ingress-guard
