# The quick tests on Windows and macOS. This has not been run on GitHub.
name: Windows and macOS

on: [push, pull_request]

permissions:
  contents: read

jobs:
  quick:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      # The tests compare some files byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python start.py test --quick
