# shellcheck shell=bash disable=SC2034
# What a fresh Debian or Ubuntu machine lacks. ./dev and .ci/run source this.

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
