fn main() {
    // The samples are embedded by listing their folder, which cargo can't see for itself.
    println!("cargo::rerun-if-changed=../../samples");
}
