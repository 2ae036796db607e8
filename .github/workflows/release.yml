# Tests on the three systems, and builds a wheel and an archive for each.
# A tag such as v0.1.0 also drafts a release with them. Nothing is sent to a registry.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: stable
  # So that the command needs no Visual C++ runtime.
  CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable --no-self-update
      - run: cargo test --locked --no-fail-fast
      # The runners have Python, a JDK, a C++ compiler and Node.
      - run: |
          cargo test --locked --test command -- --ignored languages::{cpp,java,python} windows::

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: rustup update stable --no-self-update
      - name: Build the wheel
        run: |
          pip install "maturin[zig]" uv
          flags=(--release --target "$TARGET" --out dist)
          # Zig links against an old glibc, so that the wheel runs on any Linux since 2014.
          if [ "$RUNNER_OS" = Linux ]; then flags+=(--zig --compatibility manylinux2014); fi
          maturin build "${flags[@]}"
      - run: python .ci/try_wheel.py dist/*.whl
      - name: Pack the same command as an archive
        run: |
          name=oracle2048-$TARGET
          python -m zipfile --extract dist/*.whl wheel
          mkdir "$name"
          cp -R wheel/*.data/scripts/* README.md LICENSE-* docs reference "$name"
          chmod +x "$name"/oracle2048*
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
