//! What `./dev` does about the machine's Rust. Shell functions stand in for `cargo` and `rustup`.

use crate::studio::{Ran, Studio};

const NEEDED: &str = env!("CARGO_PKG_RUST_VERSION");

/// A rustup that says what it is asked to install, and whose `cargo` is then new enough.
const RUSTUP: &str = r#"rustup() {
  case $1 in
  toolchain) echo "rustup $*" && version=$3.0 && installed=yes ;;
  which) [ -n "${installed:-}" ] && echo /toolchain/bin/cargo ;;
  esac
}"#;

/// Runs `require_rust` with a `cargo` of this version, and no other program within reach.
fn require_rust(version: &str, more_functions: &str) -> Ran {
    let setup = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scripts/setup.sh");
    let script = format!(
        r#"set -euo pipefail
        . "$0"
        PATH=/nowhere
        unset RUSTUP_TOOLCHAIN
        version={version}
        cargo() {{ echo "cargo $version (0123abc 2026-01-01)"; }}
        {more_functions}
        require_rust
        echo "toolchain ${{RUSTUP_TOOLCHAIN:-usual}} on $PATH""#
    );
    Ran::of(Studio::new().command("bash").args(["-c", &script, setup]))
}

#[test]
fn a_cargo_that_is_new_enough_is_used_as_it_is() {
    for version in [&format!("{NEEDED}.0"), "1.1000.0-nightly", "2.0.0"] {
        assert_eq!(require_rust(version, RUSTUP).with_status(0).stdout, "toolchain usual on /nowhere\n");
    }
}

#[test]
fn an_old_cargo_gives_way_to_one_from_rustup() {
    let said = require_rust("1.63.0", RUSTUP).with_status(0).stdout;
    assert!(said.contains(&format!("rustup toolchain install {NEEDED}")), "{said}");
    assert!(said.contains(&format!("toolchain {NEEDED} on /toolchain/bin:")), "{said}");
}

#[test]
fn without_rustup_an_old_cargo_is_refused_with_what_to_do() {
    require_rust("unknown", "cargo() { return 1; }").fails(1, "https://rustup.rs");
    require_rust("1.9.0", "").fails(1, &format!("needs Rust {NEEDED} or later, and this machine has 1.9.0"));
}
