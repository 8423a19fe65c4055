#!/bin/sh
# Runs the pinned Emscripten: the one on the PATH if it is that version, else one installed locally.
set -eu
version=4.0.9
prefix=${TOOLCHAIN_DIR:-$(cd "$(dirname "$0")/.." && pwd)/.toolchain}/emscripten

if [ ! -x "$prefix/bin/emcc" ]; then
    if emcc --version 2>/dev/null | head -n 1 | grep -qF " $version"; then exec emcc "$@"; fi
    if ! command -v micromamba >/dev/null; then
        echo "Emscripten $version is needed. Put it on the PATH (emsdk install $version &&" >&2
        echo "emsdk activate $version), or install micromamba and run this again." >&2
        exit 1
    fi
    micromamba create -y -q -p "$prefix" -c conda-forge "emscripten=$version" >&2
fi
# That folder has a Node.js of its own, so it goes on the PATH of the compiler alone.
PATH="$prefix/bin:$PATH" CONDA_PREFIX="$prefix" exec "$prefix/bin/emcc" "$@"
