# A tag vX.Y.Z builds the programs, libraries, wheels, npm packages and images for x86-64 and arm64.
# The files go to a draft GitHub release, and the images to ghcr.io.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { arch: amd64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    container:
      image: debian:12
      options: --init
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: scripts/test long/profiled
      - name: Check that the tag is the version
        run: test "$(build/profiled/dynaloop --version)" = "dynaloop ${GITHUB_REF_NAME#v}"
      - run: DYNALOOP_BUILD_DIR=build/profiled scripts/package dist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.arch }}
          path: dist/

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      packages: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Build and push the images
        run: |
          for arch in amd64 arm64; do
            mkdir "dist/$arch"
            tar -xzf dist/dynaloop-*-linux-"$arch".tar.gz -C "dist/$arch" dynaloop
          done
          image=ghcr.io/${GITHUB_REPOSITORY,,} version=${GITHUB_REF_NAME#v}
          build=(docker buildx build --push --platform "linux/amd64,linux/arm64" --build-arg BINARY=prebuilt)
          "${build[@]}" --tag "$image:$version" --tag "$image:latest" .
          "${build[@]}" --target minimal --tag "$image:$version-minimal" --tag "$image:minimal" .
          rm -r dist/amd64 dist/arm64
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          (cd dist && sha256sum dynaloop* >SHA256SUMS)
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes dist/*
