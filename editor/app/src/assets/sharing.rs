//! Moving a palette, an asset's settings or a prefab into a file that other levels can use, and using such a file.

use std::path::Path;

use chicane_formats::{Level, SharedPart, paths};
use egui::{Response, Ui};
use lucide_icons::Icon;

use crate::Editor;
use crate::files::{PathRequest, file_name};
use crate::ui::widgets;

static KINDS: [(&str, &str); 3] = [
    ("Palette", SharedPart::PALETTE_ENDING),
    ("Asset", SharedPart::ASSET_ENDING),
    ("Prefab", SharedPart::PREFAB_ENDING),
];

pub(super) fn is_shared_file(file: &Path) -> bool {
    KINDS.iter().any(|(_, ending)| paths::has_ending(file, ending))
}

pub(super) fn ask_to_link(editor: &mut Editor) {
    PathRequest::open("Use a shared file", &KINDS).ask(editor, |editor, file| link(editor, &file));
}

pub(super) fn link(editor: &mut Editor, file: &Path) {
    let mut level = Level::clone(editor.level());
    match level.link_shared_file(file, editor.document.folder()) {
        Ok(_) => {
            editor.document.edit(format!("Use {}", file_name(file)), |edit| *edit.level = level);
            crate::shell::dock::reveal(editor, super::pane::PANE.id);
        }
        Err(error) => editor.notices.error(format!("That file can't be used.\n{error}")),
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
pub(super) fn toggle(editor: &mut Editor, part: SharedPart, name: &str) {
    if editor.level().shared_path(&part).is_some() {
        editor.document.edit(format!("Stop sharing {name}"), |edit| edit.level.share(part, None));
        return;
    }
    let kind = match part {
        SharedPart::Palette => &KINDS[0],
        SharedPart::Asset(_) => &KINDS[1],
        SharedPart::Prefab(_) => &KINDS[2],
    };
    let (label, stem) =
        (format!("Share {name}"), name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-"));
    PathRequest::save("Share as", std::slice::from_ref(kind), &stem).ask(editor, move |editor, file| {
        let path = paths::relative(editor.document.folder(), &file);
        editor.document.edit(label, |edit| {
            if part == SharedPart::Palette {
                edit.level.palette.get_or_insert_with(|| edit.before.palette().clone().into());
            }
            edit.level.share(part, Some(path));
        });
        editor.notices.done(format!("{} will be written whenever you save the level.", file_name(&file)));
    });
}
