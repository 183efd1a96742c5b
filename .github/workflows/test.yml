name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --constraint constraints.txt --editable '.[dev]'
      - run: python -m mypy
      # UTF-8 is for the tests' own files. The processes that they start do not inherit it.
      - run: python -m pytest --numprocesses auto -rs
        env:
          PYTHONUTF8: "1"
