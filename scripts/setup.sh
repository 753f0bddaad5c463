# shellcheck shell=bash disable=SC2034
# What a fresh Debian or Ubuntu machine lacks, and how to call cargo. ./dev, .ci/run and the scripts source this.

MANIFEST=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)/Cargo.toml
RUST_NEEDED=$(sed -n 's/^rust-version = "\(.*\)".*/\1/p' "$MANIFEST")

# The Vulkan drivers include a software one, so nothing needs a graphics card.
WINDOW_PACKAGES=(mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 libfontconfig1)
DEVICE_PACKAGES=(pkg-config libudev-dev libasound2-dev)
TEST_PACKAGES=(xvfb xdotool git python3)

# Installs a C compiler, Rust, and those of the named packages that are missing.
set_up() {
  install_packages build-essential "$@"
  PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
  if ! command -v cargo >/dev/null; then
    install_packages curl ca-certificates
    echo "Installing Rust with rustup." >&2
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y
  fi
  require_rust
}

# Every job asks for the same features, or cargo would compile the outside crates again for each.
cargo_here() {
  local verb=$1
  shift
  cargo "$verb" --manifest-path "$MANIFEST" --locked --features chicane/gamepad,chicane/sound "$@"
}

WINDOWS_TARGET=x86_64-pc-windows-gnu

# The same for Windows, from Linux. Without rustup's library for it, that is built from the source at RUST_SRC_PATH.
cargo_for_windows() {
  local verb=$1
  shift
  install_packages gcc-mingw-w64-x86-64-win32
  if [ -n "${RUST_SRC_PATH:-}" ] && [ ! -d "$(rustc --print sysroot)/lib/rustlib/$WINDOWS_TARGET" ]; then
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$RUST_SRC_PATH \
      cargo "$verb" -Zbuild-std --locked --target "$WINDOWS_TARGET" "$@"
  elif rustup target add "$WINDOWS_TARGET"; then
    cargo "$verb" --locked --target "$WINDOWS_TARGET" "$@"
  else
    echo "rustup can't add $WINDOWS_TARGET. Set RUST_SRC_PATH to the 'library' folder of this Rust's source." >&2
    return 1
  fi
}

# Where cargo is too old, this job gets a newer one from rustup. The machine's default stays as it is.
require_rust() {
  local found newer_cargo
  found=$(cargo_version)
  is_at_least "$found" "$RUST_NEEDED" && return
  if ! command -v rustup >/dev/null; then
    echo "Chicane needs Rust $RUST_NEEDED or later, and this machine has ${found:-no cargo that works}." >&2
    echo "Install rustup from https://rustup.rs, or a newer Rust from your system's packages, and try again." >&2
    return 1
  fi
  if ! rustup which --toolchain "$RUST_NEEDED" cargo >/dev/null 2>&1; then
    echo "Installing Rust $RUST_NEEDED with rustup, because this machine has ${found:-no cargo that works}." >&2
    rustup toolchain install "$RUST_NEEDED" --profile minimal --component clippy,rustfmt --no-self-update
  fi
  newer_cargo=$(rustup which --toolchain "$RUST_NEEDED" cargo)
  # The old cargo may be the system's own, which rustup has no say over.
  export PATH=${newer_cargo%[/\\]*}:$PATH RUSTUP_TOOLCHAIN=$RUST_NEEDED
}

# Such as 1.95.0, or nothing if cargo doesn't run.
cargo_version() {
  if [[ $(cargo --version 2>/dev/null) =~ [0-9]+\.[0-9]+\.[0-9]+ ]]; then
    echo "${BASH_REMATCH[0]}"
  fi
}

# is_at_least VERSION LEAST
is_at_least() {
  local given least part
  IFS=. read -ra given <<<"$1"
  IFS=. read -ra least <<<"$2"
  for part in 0 1 2; do
    [ "${given[part]:-0}" -le "${least[part]:-0}" ] || return 0
    [ "${given[part]:-0}" -ge "${least[part]:-0}" ] || return 1
  done
}

install_packages() {
  # Other systems bring their own compiler and window libraries: see docs/pipelines.md.
  command -v apt-get >/dev/null || return 0
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "Installing ${missing[*]}." >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
