name: Release

# It needs the variable REGISTRY and the secret NPM_TOKEN: see "Releases" in docs/architecture.md.
on:
  push:
    tags: ['v[0-9]*']

permissions: {}

concurrency:
  group: release-${{ github.ref }}
  cancel-in-progress: false

defaults:
  run:
    shell: bash

jobs:
  names:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions:
      contents: read
    outputs:
      version: ${{ steps.names.outputs.version }}
      image: ${{ steps.names.outputs.image }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: names
        name: Check that the tag, the package and the chart agree
        env:
          REGISTRY: ${{ vars.REGISTRY }}
        run: |
          fail() { echo "::error::$1"; exit 1; }
          [[ $REGISTRY =~ ^[a-z0-9.-]+(:[0-9]+)?$ ]] ||
            fail "Set the repository variable REGISTRY to the host of GitHub's container registry."
          # An image's tag cannot hold the + of build metadata.
          [[ $GITHUB_REF_NAME =~ ^v[0-9]+\.[0-9]+\.[0-9]+(-[0-9A-Za-z.-]+)?$ ]] ||
            fail 'The tag must look like v1.2.3 or v1.2.3-rc.1.'
          version=${GITHUB_REF_NAME#v}
          agrees() { [[ $2 == "$version" ]] || fail "The tag is v$version, but $1 is $2."; }
          in_chart() { helm show chart manifests/chart | sed -n "s/^$1: //p"; }
          agrees 'version in package.json' "$(node -p 'require("./package.json").version')"
          agrees 'version in Chart.yaml' "$(in_chart version)"
          agrees 'appVersion in Chart.yaml' "$(in_chart appVersion)"
          printf '%s\n' "version=$version" "image=$REGISTRY/${GITHUB_REPOSITORY,,}" >> "$GITHUB_OUTPUT"

  test:
    needs: names
    permissions:
      contents: read
    uses: ./.github/workflows/ci.yml

  image:
    needs: [names, test]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with:
          registry: ${{ vars.REGISTRY }}
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - uses: docker/build-push-action@v7
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          push: true
          sbom: true
          provenance: mode=max
          tags: ${{ needs.names.outputs.image }}:${{ needs.names.outputs.version }}
          labels: |
            org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
            org.opencontainers.image.revision=${{ github.sha }}
            org.opencontainers.image.version=${{ needs.names.outputs.version }}
            org.opencontainers.image.licenses=Apache-2.0

  chart:
    # A chart whose image is missing would block every write of an Ingress.
    needs: [names, image]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
      packages: write
    env:
      IMAGE: ${{ needs.names.outputs.image }}
      VERSION: ${{ needs.names.outputs.version }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: pack-chart
        name: Pack the chart, with the released image as its default
        # Not the digest: `helm upgrade --reuse-values` would keep it, and with it the old image.
        run: |
          sed -i "s|^  repository: ingress-guard\$|  repository: $IMAGE|" manifests/chart/values.yaml
          helm package manifests/chart --destination "$RUNNER_TEMP"
          helm template "$RUNNER_TEMP/ingress-guard-$VERSION.tgz" | grep -F "image: \"$IMAGE:$VERSION\""
      - name: Publish the chart
        env:
          TOKEN: ${{ github.token }}
        run: |
          helm registry login "${IMAGE%%/*}" --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
          helm push "$RUNNER_TEMP/ingress-guard-$VERSION.tgz" "oci://$IMAGE/charts"

  package:
    # Last, because npm never takes a version twice.
    needs: [names, chart]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: read
      # Signs the provenance.
      id-token: write
    env:
      VERSION: ${{ needs.names.outputs.version }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - id: pack-package
        name: Pack the package
        # npm refuses a provenance from another repository than the one that the package names.
        run: |
          npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
          npm pack --pack-destination "$RUNNER_TEMP"
      - id: publish-package
        name: Publish the package
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          registry=$(npm config get registry)
          # npm reads the variable itself, so the token is in no file.
          echo "${registry#*:}:_authToken=\${NPM_TOKEN}" > "$RUNNER_TEMP/npmrc"
          if [[ $VERSION == *-* ]]; then tag=next; else tag=latest; fi
          npm publish "$RUNNER_TEMP/ingress-guard-$VERSION.tgz" --userconfig "$RUNNER_TEMP/npmrc" \
            --provenance --access public --tag "$tag"
