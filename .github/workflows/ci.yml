name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        # The oldest that is supported, and that of the image.
        node: [20, 24]
    steps:
      - uses: actions/checkout@v7
        with:
          # The upgrade tests take the first release from the history.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
          generate-run-shell: false
      - name: Remove the runner's own tools, which would outrank the versions that the tests install
        run: type -aP helm kubectl kustomize | sudo xargs --no-run-if-empty rm -f
      # .ci/run installs Chromium only as root, and Ubuntu's package is a snap. The runner has Chrome.
      - run: .ci/run
        env:
          CHROMIUM: /usr/bin/google-chrome
