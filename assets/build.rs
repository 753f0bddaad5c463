//! Cargo can't see which files `include_dir!` reads, so it is told here.

fn main() {
    for folder in ["backdrops", "matcaps", "models", "palettes", "sprites"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
