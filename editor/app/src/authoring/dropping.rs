//! What to tell a user about dropping files on the window.

/// The window library gets no dropped files on Wayland, which it prefers wherever there is one.
fn is_on_wayland() -> bool {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(target_os = "linux") && (is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET"))
}

/// How to add art of one's own on this desktop.
pub(super) fn how_to_add_art() -> &'static str {
    if is_on_wayland() {
        "Level > Add your own art takes a PNG, SVG or glTF file. On Wayland, a dropped file doesn't reach Chicane."
    } else {
        "Drop a PNG, SVG or glTF file on the window to add your own."
    }
}
