# shellcheck shell=bash
# Installing tools, for `test` and `.ci/run`. All but Debian's packages stay in the checkout.

target=${CARGO_TARGET_DIR:-$PWD/target}
export CARGO_TARGET_DIR=$target PATH=$target/debug:$target/python/bin:$PATH

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

install_packages() {
    local sudo=()
    [[ $EUID == 0 ]] || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
}

# Each argument is COMMAND:PACKAGE.
need() {
    local missing=() pair
    for pair; do
        command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

need_python() {
    python3 -c 'import ensurepip' 2>/dev/null || install_packages python3-venv
    [[ -x $target/python/bin/pip ]] || python3 -m venv "$target/python"
    hash -r
    pip install --quiet --disable-pip-version-check "$@"
}

need_node() {
    need npm:npm
    npm install --silent --no-audit --no-fund
}

# Puts a Rust that builds for WebAssembly on the PATH: rustup's, or else conda-forge's.
need_wasm() {
    local rust=$target/wasm-rust
    if [[ ! -x $rust/bin/cargo ]]; then
        [[ -d $(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown ]] && return
        rustup target add wasm32-unknown-unknown 2>/dev/null && return
        micromamba create --quiet --yes --prefix "$rust" --channel conda-forge rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 >&2
    fi
    export PATH=$rust/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=/usr/bin/gcc
}
