name: Publish images

on:
  workflow_dispatch:
    inputs:
      images:
        description: Comma-separated images; empty means all

permissions:
  contents: read
  packages: write

jobs:
  push:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      IMAGES: ${{ inputs.images }}
      OWNER: ${{ github.repository_owner }}
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: sudo hack/install-packages.sh
      - run: sudo env "PATH=$PATH" make test-images
      - env:
          TOKEN: ${{ secrets.GITHUB_TOKEN }}
        run: sudo docker login ghcr.io --username "$OWNER" --password-stdin <<<"$TOKEN"
      - run: sudo env "PATH=$PATH" make images PUSH=1 "REGISTRY=ghcr.io/${OWNER,,}" "IMAGES=$IMAGES"
