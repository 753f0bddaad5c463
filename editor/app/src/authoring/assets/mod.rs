//! A studio's own art, prefabs, and the files that levels share.

mod card;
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
use std::sync::Arc;

use chicane_core::context::{Home, Menu};
use chicane_core::subject::{Action, CTRL, CTRL_SHIFT, Pane, ToolKind, with};
use chicane_core::view::Handle;
use chicane_core::{Context, Request, Subject};
use chicane_formats::{Id, Level, Prefab};
use egui::{Key, Ui};
use lucide_icons::Icon;

use self::prefab_rows::InstanceCount;

/// The Level menu's group.
const GROUP: u8 = 3;
const ADD_ART: &str = "assets.add";
const ADD_SHARED: &str = "assets.add_shared";
const MAKE_PREFAB: &str = "prefab.make";
const UNPACK_PREFAB: &str = "prefab.unpack";
const ASSETS_PANE: &str = "assets";

/// The watch on the level's art, its settings dialog, and the prefab that is being placed.
#[derive(Default)]
pub struct Assets {
    live: live::Live,
    settings: Option<settings::Dialog>,
    chosen_prefab: Option<Id>,
    instance_count: Option<InstanceCount>,
}

impl Subject for Assets {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new(ADD_ART, "Add your own art…", Icon::ImagePlus, own_art::ask_to_add).menu(Menu::Level, GROUP),
        Action::new(ADD_SHARED, "Use a shared file…", Icon::FileSymlink, |_, cx| sharing::ask_to_link(cx))
            .menu(Menu::Level, GROUP),
        Action::new(MAKE_PREFAB, "Make a prefab", Icon::Group, prefabs::make)
            .menu(Menu::Level, GROUP)
            .keys(&[with(CTRL, Key::G)])
            .enabled(|_, cx| prefabs::can_make(&cx.document)),
        Action::new(UNPACK_PREFAB, "Turn the prefab into single props", Icon::Ungroup, |_, cx| {
            prefabs::unpack(&mut cx.document);
        })
        .menu(Menu::Level, GROUP)
        .keys(&[with(CTRL_SHIFT, Key::G)])
        .enabled(|_, cx| prefabs::can_unpack(&cx.document)),
    ];

    const PANES: &'static [Pane<Self>] = &[Pane::new(ASSETS_PANE, "Assets", Icon::Images, Home::LowerLeft, pane::show)];

    const TOOLS: &'static [ToolKind<Self>] = &[prefab_tool::TOOL];

    fn update(&mut self, cx: &mut Context) {
        self.live.update(&cx.egui, &mut cx.document);
    }

    fn level_opened(&mut self, _: &mut Context) {
        *self = Self::default();
    }

    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        match request {
            Request::AddArt(file) => own_art::add(self, cx, &file),
            Request::RelinkAsset(id) => own_art::ask_to_relink(cx, id),
            other => return Some(other),
        }
        None
    }

    fn open_file(&mut self, cx: &mut Context, path: &Path) -> bool {
        let is_art = own_art::is_art(path);
        if !is_art && !sharing::is_shared_file(path) {
            return false;
        }
        if !cx.is_editing() {
            cx.notices.warning("Open a level first, and then add that file to it.");
        } else if is_art {
            own_art::add(self, cx, path);
        } else {
            sharing::link(cx, path);
        }
        true
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.live.is_busy()
    }

    fn dialogs(&mut self, cx: &mut Context) {
        if let Some(dialog) = self.settings.take() {
            self.settings = dialog.show(cx);
        }
    }

    fn handles(&self, cx: &Context, handles: &mut Vec<Handle>) {
        prefabs::handles(&cx.document, handles);
    }

    fn inspect_selection(&mut self, ui: &mut Ui, cx: &mut Context) {
        prefab_rows::show(self, ui, cx);
    }
}

impl Assets {
    fn open_settings(&mut self, level: &Level, id: &str) {
        self.settings = own_art::find(level, id).map(settings::Dialog::new);
    }

    /// The prefab that the tool places: the chosen one, or else the level's first.
    fn prefab_to_place<'a>(&self, level: &'a Level) -> Option<&'a Arc<Prefab>> {
        let chosen = self.chosen_prefab.and_then(|id| prefabs::find(level, id));
        chosen.or(level.prefabs.first())
    }
}
