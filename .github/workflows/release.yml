name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: .ci/run
      - run: pipx run build
      - uses: actions/upload-artifact@v7
        with:
          name: packages
          path: dist/*

  app:
    strategy:
      fail-fast: false
      matrix:
        # The app needs the C library that it was built with, or a later one.
        system: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          # Before 3.13 the clock on Windows ticks only every 16 ms. After it, numba has no wheel for
          # an Intel Mac.
          python-version: "3.13"
      - run: python scripts/build_app.py
      - uses: actions/upload-artifact@v7
        with:
          name: app-${{ matrix.system }}
          path: dist/boardgames-*

  publish:
    if: github.ref_type == 'tag'
    needs: [check, app]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
