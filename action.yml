name: ingress-guard
description: Finds Ingresses, Services and Gateway API routes that cannot work, and annotates their lines

inputs:
  paths:
    description: Files and folders to review, one a line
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
  render:
    description: Whether to build kustomizations, charts, and Argo CD and Flux objects (true, false, or auto for when paths is ".")
    default: auto
  offline:
    description: Whether rendering must do without the network (true or false)
    default: 'false'
  render-timeout:
    description: The seconds that one run of helm or kustomize may take
    default: ''
  base:
    description: Report only what is new since this git revision; auto is the base of the pull request, if there is one
    default: ''
  exclude:
    description: Globs of paths to leave out, one a line
    default: ''
  config:
    description: The file that describes the repository, if it is not .ingress-guard.yaml
    default: ''
  fix:
    description: Whether to write the patches that are certain into the checkout (true or false)
    default: 'false'
  summary:
    description: Whether to add the report to the summary of the job (true or false)
    default: 'true'
  markdown-file:
    description: Where to write the report as Markdown too, for a comment on the pull request
    default: ''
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
        GUARD_RENDER: ${{ inputs.render }}
        GUARD_OFFLINE: ${{ inputs.offline }}
        GUARD_RENDER_TIMEOUT: ${{ inputs.render-timeout }}
        GUARD_BASE: ${{ inputs.base }}
        GUARD_EXCLUDE: ${{ inputs.exclude }}
        GUARD_CONFIG: ${{ inputs.config }}
        GUARD_FIX: ${{ inputs.fix }}
        GUARD_SUMMARY: ${{ inputs.summary }}
        GUARD_MARKDOWN_FILE: ${{ inputs.markdown-file }}
        GUARD_SARIF_FILE: ${{ inputs.sarif-file }}
        GUARD_EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
      run: |
        fail() { echo "::error::$1"; exit 2; }
        is_on() {
          case "$2" in
            true) return 0 ;;
            false | '') return 1 ;;
            *) fail "The input \"$1\" must be true or false." ;;
          esac
        }
        # Adds an argument for each line of $2, with $1 before it.
        add() {
          while read -r line; do
            if [[ -n $line ]]; then args+=("$1$line"); fi
          done <<< "$2"
        }

        args=(--format=github "--namespace=${GUARD_NAMESPACE:-default}")
        if [[ $GUARD_RENDER == auto ]]; then
          # Whoever names paths may have rendered them already.
          if [[ ${GUARD_PATHS//[[:space:]]/} =~ ^\./?$ ]]; then GUARD_RENDER=true; else GUARD_RENDER=false; fi
        fi
        if is_on render "$GUARD_RENDER"; then args+=(--render); fi
        if is_on offline "$GUARD_OFFLINE"; then args+=(--offline); fi
        if is_on strict "$GUARD_STRICT"; then args+=(--strict); fi
        if is_on fix "$GUARD_FIX"; then args+=(--fix); fi
        add --render-timeout= "$GUARD_RENDER_TIMEOUT"
        add --policy= "$GUARD_POLICY"
        add --config= "$GUARD_CONFIG"
        add --state= "$GUARD_STATE"
        add --exclude= "$GUARD_EXCLUDE"
        add --also=sarif= "$GUARD_SARIF_FILE"
        add --also=markdown= "$GUARD_MARKDOWN_FILE"
        if is_on summary "$GUARD_SUMMARY"; then add --also=markdown= "$GITHUB_STEP_SUMMARY"; fi

        first_parent() { git cat-file commit HEAD | sed -n '2s/^parent //p'; }
        base=$GUARD_BASE
        if [[ $base == auto ]]; then
          base=$GUARD_EVENT_BASE
          # The event's base may be older than the one that GitHub merged the pull request into.
          if [[ $GITHUB_EVENT_NAME == pull_request && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
            base=$(first_parent)
          fi
        fi
        # actions/checkout fetches only one commit by default.
        if [[ -n $base ]] && ! git rev-parse --quiet --verify --end-of-options "$base^{commit}" > /dev/null; then
          fetch=(git fetch --quiet --no-tags)
          if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
            # For any other base, git needs the history to find where the work branched off.
            if [[ $base == "$(first_parent)" ]]; then fetch+=(--depth=1); else fetch+=(--unshallow); fi
          fi
          "${fetch[@]}" --end-of-options origin "${base#origin/}" ||
            fail 'The base is not in the checkout, and cannot be fetched. Check its name, or give actions/checkout "fetch-depth: 0".'
          base=$(git rev-parse FETCH_HEAD)
        fi
        add --base= "$base"

        args+=(--)
        add '' "$GUARD_PATHS"
        node "$GUARD_HOME/dist/main.js" check "${args[@]}"
