//! Moving a palette, an asset's settings or a prefab into a file that other levels can use, and using such a file.

use std::path::Path;

use chicane_core::Context;
use chicane_core::context::PathRequest;
use chicane_core::names::file_name;
use chicane_core::ui::widgets;
use chicane_formats::{Level, SharedPart, paths};
use egui::{Response, Ui};
use lucide_icons::Icon;

const PALETTE_FILE: (&str, &str) = ("Palette", SharedPart::PALETTE_ENDING);
const ASSET_FILE: (&str, &str) = ("Asset", SharedPart::ASSET_ENDING);
const PREFAB_FILE: (&str, &str) = ("Prefab", SharedPart::PREFAB_ENDING);
const KINDS: &[(&str, &str)] = &[PALETTE_FILE, ASSET_FILE, PREFAB_FILE];

pub(super) fn is_shared_file(file: &Path) -> bool {
    KINDS.iter().any(|(_, ending)| paths::has_ending(file, ending))
}

pub(super) fn ask_to_link(cx: &mut Context) {
    PathRequest::open("Use a shared file", KINDS).ask(cx, |cx, file| link(cx, &file));
}

pub(super) fn link(cx: &mut Context, file: &Path) {
    let mut level = Level::clone(cx.level());
    match level.link_shared_file(file, cx.document.folder()) {
        Ok(_) => {
            cx.document.edit(format!("Use {}", file_name(file)), |edit| *edit.level = level);
            cx.reveal(super::ASSETS_PANE);
        }
        Err(error) => cx.notices.error(format!("That file can't be used.\n{error}")),
    }
}

/// The button for [`toggle`].
pub(super) fn button(ui: &mut Ui, level: &Level, part: &SharedPart) -> Response {
    match level.shared_path(part) {
        Some(path) => widgets::button(ui, Icon::Unlink, "Stop sharing")
            .on_hover_text(format!("Keep a copy in this level, and leave {path} alone.")),
        None => widgets::button(ui, Icon::Share2, "Share…")
            .on_hover_text("Keep it in a file of its own, which other levels can use."),
    }
}

/// Asks for a file to share a part in, or brings a shared one back into the level.
pub(super) fn toggle(cx: &mut Context, part: SharedPart, name: &str) {
    if cx.level().shared_path(&part).is_some() {
        cx.document.edit(format!("Stop sharing {name}"), |edit| edit.level.share(part, None));
    } else {
        ask_to_share(cx, part, name.to_owned());
    }
}

fn ask_to_share(cx: &mut Context, part: SharedPart, name: String) {
    let kinds = match part {
        SharedPart::Palette => &[PALETTE_FILE],
        SharedPart::Asset(_) => &[ASSET_FILE],
        SharedPart::Prefab(_) => &[PREFAB_FILE],
    };
    let stem = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
    PathRequest::save("Share as", kinds, &stem).ask(cx, move |cx, file| share(cx, part, &name, &file));
}

fn share(cx: &mut Context, part: SharedPart, name: &str, file: &Path) {
    let path = paths::relative(cx.document.folder(), file);
    cx.document.edit(format!("Share {name}"), |edit| {
        if part == SharedPart::Palette {
            edit.level.palette.get_or_insert_with(|| edit.before.palette().clone().into());
        }
        edit.level.share(part, Some(path));
    });
    cx.notices.done(format!("{} will be written whenever you save the level.", file_name(file)));
}
