name: CI
on: [push, pull_request]
jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run
  # These machines have no software graphics driver, so they run the tests that need no window.
  others:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup default stable
      - run: cargo build --locked --workspace --features chicane/gamepad,chicane/sound
      - run: >
          cargo test --locked -p chicane-formats -p chicane-assets -p chicane-world -p chicane-game
          -p chicane-pipeline -p chicane-cli
