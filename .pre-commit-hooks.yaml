- id: ingress-guard
  name: ingress-guard
  description: Finds Ingresses, Services and routes that cannot work, in the changed files
  language: node
  entry: ingress-guard check --skip-foreign
  # pre-commit puts the files after these, and a file's name must not pass for a flag.
  args: [--]
  types_or: [yaml, json]
  # The files are one apply: split among processes, they would hide conflicts from each other.
  require_serial: true

- id: ingress-guard-fix
  name: ingress-guard (fix)
  description: Writes the patches that are certain into the changed files, and reports the rest
  language: node
  entry: ingress-guard check --skip-foreign --fix
  args: [--]
  types_or: [yaml, json]
  require_serial: true

- id: ingress-guard-render
  name: ingress-guard (render)
  description: Builds the repository's kustomizations, charts, and Argo CD and Flux objects, and reviews them all
  language: node
  entry: ingress-guard check --render .
  # One patch or values file may change any target, so the changed files only decide whether it runs.
  files: (\.(ya?ml|json|tpl|env|properties|tgz)|(^|/)(Kustomization|Chart\.lock))$
  pass_filenames: false
