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
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: .ci/run
      - run: pipx run build
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/*

  app:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, since the app needs the C library that it was built with.
        system: [ubuntu-22.04, macos-14, windows-2022]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python scripts/build_app.py
      - uses: actions/upload-artifact@v4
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
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
