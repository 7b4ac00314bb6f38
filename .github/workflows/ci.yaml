name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test, verify]
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: make ${{ matrix.target }}

  cloud:
    strategy:
      fail-fast: false
      matrix:
        target: [test-images, e2e SUITE=core]
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/setup
      - run: sudo hack/install-packages.sh
      - run: sudo env "PATH=$PATH" make ${{ matrix.target }}
      - if: always()
        run: sudo env "PATH=$PATH" make down
