- id: ingress-guard
  name: ingress-guard
  description: Finds Ingresses and Services that cannot work
  language: node
  entry: ingress-guard check --skip-foreign
  types_or: [yaml, json]
  # The files are one apply: split among processes, they would hide conflicts from each other.
  require_serial: true
