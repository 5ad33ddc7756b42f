# Tests every push on three systems. A tag also publishes the program for each, and the page.
name: Test and release

on: [push, pull_request]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest image, so that the program runs with older C libraries too.
          - { runner: ubuntu-22.04, system: linux, ending: "" }
          - { runner: windows-latest, system: windows, ending: .exe }
          - { runner: macos-latest, system: macos, ending: "" }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - run: .ci/test
      - run: .ci/install-package "$PWD/target/installed"
      # A bare download would lose the right to be run.
      - name: Pack the program
        run: |
          mkdir release
          if [[ '${{ matrix.ending }}' ]]; then
            cp target/installed/bin/pca-tutor.exe release/pca-tutor-windows.exe
          else
            tar -czf 'release/pca-tutor-${{ matrix.system }}.tar.gz' -C target/installed/bin pca-tutor
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: release/*

  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add wasm32-unknown-unknown
      - run: web/build
      - run: cp web/dist/index.html pca-tutor.html
      - uses: actions/upload-artifact@v4
        with:
          name: page
          path: pca-tutor.html

  publish:
    if: github.ref_type == 'tag'
    needs: [program, page]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md for what has changed."
        env:
          GH_TOKEN: ${{ github.token }}
