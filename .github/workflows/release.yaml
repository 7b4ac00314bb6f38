name: Release

on:
  push:
    tags: [operators/*/v*, orchestrator/v*, orchestrator/function/v*, labels-injector/v*, charts/c5c3/v*]

permissions:
  contents: read
  packages: write

jobs:
  release:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    env:
      # The repository's variable REGISTRY names another, with its login in REGISTRY_USER and the secret REGISTRY_PASSWORD.
      REGISTRY: ${{ vars.REGISTRY || format('ghcr.io/{0}', github.repository_owner) }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - env:
          LOGIN: ${{ vars.REGISTRY_USER || github.repository_owner }}
          PASSWORD: ${{ vars.REGISTRY && secrets.REGISTRY_PASSWORD || !vars.REGISTRY && secrets.GITHUB_TOKEN || '' }}
        run: sudo docker login "${REGISTRY%%/*}" --username "$LOGIN" --password-stdin <<<"$PASSWORD"
      - run: sudo make packages
      - run: sudo env "PATH=$PATH" make release "TAG=$GITHUB_REF_NAME" "REGISTRY=${REGISTRY,,}"
