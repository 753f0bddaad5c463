//! A studio's own art, prefabs, and the files that levels share.

mod live;
mod own_art;
mod pane;
mod prefab_rows;
mod prefab_tool;
mod prefabs;
mod preview;
mod settings;
mod sharing;

use std::path::Path;
use std::sync::Weak;

use chicane_formats::{Id, Level};
use egui::Key;
use lucide_icons::Icon;

pub use self::own_art::{add as add_art, relink};
use crate::Editor;
use crate::feature::Feature;
use crate::shell::command::{Action, CTRL, CTRL_SHIFT, Menu, with};

/// The Level menu's group.
const GROUP: u8 = 3;
const ADD_ART: &str = "assets.add";
const ADD_SHARED: &str = "assets.add_shared";
const MAKE_PREFAB: &str = "prefab.make";
const UNPACK_PREFAB: &str = "prefab.unpack";

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new(ADD_ART, "Add your own art…", Icon::ImagePlus, own_art::ask_to_add).menu(Menu::Level, GROUP),
        Action::new(ADD_SHARED, "Use a shared file…", Icon::FileSymlink, sharing::ask_to_link).menu(Menu::Level, GROUP),
        Action::new(MAKE_PREFAB, "Make a prefab", Icon::Group, prefabs::make)
            .menu(Menu::Level, GROUP)
            .keys(&[with(CTRL, Key::G)])
            .enabled(prefabs::can_make),
        Action::new(UNPACK_PREFAB, "Turn the prefab into single props", Icon::Ungroup, prefabs::unpack)
            .menu(Menu::Level, GROUP)
            .keys(&[with(CTRL_SHIFT, Key::G)])
            .enabled(|editor| prefabs::selected(editor).next().is_some()),
    ],
    panes: &[pane::PANE],
    tools: &[prefab_tool::TOOL],
    update: live::update,
    level_opened: |editor| editor.assets = State::default(),
    is_busy: |editor| editor.assets.live.is_busy(),
    open_file,
    dialogs: settings::show,
    handles: prefabs::handles,
    inspect_selection: prefab_rows::show,
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    live: live::Live,
    settings: Option<settings::Dialog>,
    /// The prefab that the tool places.
    chosen_prefab: Option<Id>,
    /// A level, one of its prefabs, and how many instances that has.
    instances_counted: Option<(Weak<Level>, Id, usize)>,
}

fn open_file(editor: &mut Editor, file: &Path) -> bool {
    let take: fn(&mut Editor, &Path) = match file {
        _ if own_art::is_art(file) => own_art::add,
        _ if sharing::is_shared_file(file) => sharing::link,
        _ => return false,
    };
    if editor.shell.is_editing() {
        take(editor, file);
    } else {
        editor.notices.warning("Open a level first, and then add that file to it.");
    }
    true
}
