//! Gives the Windows program its icon.

fn main() -> std::io::Result<()> {
    const ICON: &str = "../../assets/icon.ico";
    println!("cargo::rerun-if-changed={ICON}");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        winresource::WindowsResource::new().set_icon(ICON).compile()?;
    }
    Ok(())
}
