# Publishes the page on each push to main, and attaches the packages to each release.
# The repository's Pages source must be set to "GitHub Actions".
name: Publish

on:
  push:
    branches: [main]
  release:
    types: [published]
  workflow_dispatch:

# The jobs that run the project's code can only read. Those that can write run none of it.
permissions: {}

jobs:
  web:
    runs-on: ubuntu-24.04
    # The build scripts take their compilers and sources from Debian 12.
    container: debian:12
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: scripts/build-web
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build-web/site
      - uses: actions/upload-artifact@v4
        with:
          name: package-npm
          path: build-web/pskit-*.tgz
          if-no-files-found: error

  native:
    if: github.event_name == 'release'
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build the .deb
        run: |
          scripts/install-packages build package
          dpkg-buildpackage -b -us -uc
          mkdir packages
          mv ../pskit_*.deb packages
      - name: Build the zip for Windows
        run: |
          scripts/build-windows
          mv build-windows/pskit-*-windows.zip packages
      - uses: actions/upload-artifact@v4
        with:
          name: package-native
          path: packages
          if-no-files-found: error

  pages:
    if: github.ref == 'refs/heads/main'
    needs: web
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  release:
    if: github.event_name == 'release'
    needs: [web, native]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: package-*
          path: packages
          merge-multiple: true
      - run: gh release upload "$TAG" packages/* --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
