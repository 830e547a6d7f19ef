name: CI
on: [push, pull_request, workflow_call]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: bash .ci/run
  local:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        node: ["26", "20"]
        include:
          # On this version, a path and its descriptor have different device numbers.
          - { os: windows-latest, node: "22.14" }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - uses: denoland/setup-deno@v2
      - run: deno install --frozen
      - run: deno task build
      - run: node --test --test-concurrency=1 tests/local/*.test.js
      - run: deno test -A --no-check tests/local/*.test.js
