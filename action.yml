name: ingress-guard
description: Finds Ingresses and Services that cannot work, and annotates their lines

inputs:
  paths:
    description: Files and folders to review as one apply, one a line
    default: .
  state:
    description: Files and folders that stand for the whole cluster, one a line
    default: ''
  policy:
    description: The policy file
    default: ''
  namespace:
    description: The namespace of objects that name none
    default: default
  strict:
    description: Whether warnings fail the step too (true or false)
    default: 'false'
  sarif-file:
    description: Where to write the findings as SARIF too
    default: ''

runs:
  using: composite
  steps:
    - name: Build ingress-guard
      shell: bash
      env:
        GUARD_HOME: ${{ github.action_path }}
      run: |
        cd "$GUARD_HOME"
        # A job that uses the action twice builds it once.
        if [[ ! -f dist/main.js ]]; then
          npm ci --include=dev --ignore-scripts --no-audit --no-fund
          npm run --silent build
        fi

    - name: Review the manifests
      shell: bash
      # Inputs reach the shell only as variables, so that none can become code.
      env:
        GUARD_HOME: ${{ github.action_path }}
        GUARD_PATHS: ${{ inputs.paths }}
        GUARD_STATE: ${{ inputs.state }}
        GUARD_POLICY: ${{ inputs.policy }}
        GUARD_NAMESPACE: ${{ inputs.namespace }}
        GUARD_STRICT: ${{ inputs.strict }}
        GUARD_SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        args=("--namespace=${GUARD_NAMESPACE:-default}")
        case "$GUARD_STRICT" in
          true) args+=(--strict) ;;
          false | '') ;;
          *) echo '::error::The input "strict" must be true or false.'; exit 2 ;;
        esac
        if [[ -n $GUARD_POLICY ]]; then args+=("--policy=$GUARD_POLICY"); fi
        while read -r path; do
          if [[ -n $path ]]; then args+=("--state=$path"); fi
        done <<< "$GUARD_STATE"
        args+=(--)
        while read -r path; do
          if [[ -n $path ]]; then args+=("$path"); fi
        done <<< "$GUARD_PATHS"

        check() { node "$GUARD_HOME/dist/main.js" check "--format=$1" "${args[@]}"; }
        if [[ -n $GUARD_SARIF_FILE ]]; then
          mkdir -p -- "$(dirname -- "$GUARD_SARIF_FILE")"
          # Kept aside until the end: in a reviewed folder, a half-written .json would be read as input.
          sarif=$(mktemp)
          trap 'if [[ -s $sarif ]]; then cat "$sarif" > "$GUARD_SARIF_FILE"; fi; rm -f "$sarif"' EXIT
          # The run below repeats the errors and the exit status.
          check sarif > "$sarif" 2> /dev/null || true
        fi
        check github
