# shellcheck shell=bash
# Sourced by the checks. Sets $tools and $scratch, moves to the repository's root, and on exit stops the
# server and removes $scratch.
set -euo pipefail

fail() {
    echo "$0: $*" >&2
    exit 1
}

started_in=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")/.."
tools=$PWD/target/ci
scratch=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server" || true; wait; rm -rf "$scratch"' EXIT

export PATH=$tools/venv/bin:$PATH:/usr/sbin
export PYTHONDONTWRITEBYTECODE=1 PYTEST_ADDOPTS='-q --tb=short -p no:cacheprovider' RUFF_NO_CACHE=true
export HYPOTHESIS_STORAGE_DIRECTORY=$scratch/hypothesis

# Sets $binary from the check's arguments.
need_binary() {
    [[ $# == 1 ]] || fail "expected one argument, the path of the othello program"
    # shellcheck disable=SC2034 # Read by the scripts that source this one.
    binary=$(cd "$started_in" && realpath -e "$1")
}

need_debian() {
    local name missing=() sudo=()
    for name; do
        dpkg-query --show --showformat '${Status}' "$name" 2>/dev/null | grep -q 'ok installed' || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    # Checks run side by side, and apt does not wait for itself.
    local apt=(flock .ci/common.sh "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    "${apt[@]}" update
    "${apt[@]}" install --no-install-recommends "${missing[@]}"
}

need_python() {
    [[ -x $tools/venv/bin/pip ]] || python3 -m venv "$tools/venv"
    "$tools/venv/bin/pip" install --quiet --disable-pip-version-check --no-compile "$@"
}

need_browser() {
    # The headless shell runs the tests on little more than half the CPU time of the whole browser.
    [[ -n ${CHROMIUM:-} ]] || need_debian chromium-headless-shell fonts-liberation
}

# Puts a Rust that can build for WebAssembly first in the path.
need_wasm() {
    local rust=$tools/rust-wasm
    [[ -x $rust/bin/cargo ]] ||
        micromamba create -qy -p "$rust" -c conda-forge {rust,rust-std-wasm32-unknown-unknown}=1.96.0
    export PATH=$rust/bin:$PATH CARGO_TARGET_DIR=$tools/wasm CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}

lint_python() {
    need_python ruff==0.17.8
    ruff check --line-length 110 --extend-select B,E,I,SIM,UP "$@"
    ruff format --line-length 110 --diff "$@"
}

# Runs a command that serves, and sets $server to its process and $url to its address.
start_server() {
    local line
    mkfifo "$scratch/address"
    "$@" >"$scratch/address" &
    server=$!
    read -r -t 20 line <"$scratch/address" || fail "the server did not start"
    # shellcheck disable=SC2034 # Read by the scripts that source this one.
    url=${line#listening on }
}

need_debian shellcheck
shellcheck --external-sources .ci/common.sh ".ci/${0##*/}"
