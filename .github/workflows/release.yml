name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup update stable
      - if: runner.os == 'Linux'
        run: npm test
      - run: npm run package
      - name: Gather the installer and the command line
        run: |
          mkdir release
          find target/release/bundle -maxdepth 2 \( -name '*.deb' -o -name '*.dmg' -o -name '*-setup.exe' \) -exec cp {} release \;
          cli=goldsieve
          if [ "$RUNNER_OS" = Windows ]; then cli=goldsieve.exe; fi
          tar -czf "release/goldsieve-cli-$RUNNER_OS-$RUNNER_ARCH.tar.gz" LICENSE -C target/package NOTICES.txt -C ../release "$cli"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: release

  publish:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: release
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes-file CHANGELOG.md release/*
        env:
          GH_TOKEN: ${{ github.token }}
