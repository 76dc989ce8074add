# Runs the tests and the demo on each system that morrow supports.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # This job also has the linters, a real notification server and a browser. It has no micromamba, so it skips Wine.
  all-checks:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      # The tests compare notes byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements.lock
      - name: Install without a compiler
        run: python -m pip install --only-binary ":all:" --requirement requirements.lock
      - run: python -m pip install --no-deps --editable .
      - run: python -m morrow demo
      - if: runner.os != 'Windows'
        run: python -m pytest --numprocesses auto
      - if: runner.os == 'Windows'
        run: python -m pytest tests/system/test_windows.py
      # Many of the other tests need a POSIX shell, terminal or file modes.
      - if: runner.os == 'Windows'
        run: python -m pytest --numprocesses auto "@tests/wine/tests.txt"
        env:
          PYTHONUTF8: "1"
