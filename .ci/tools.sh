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
