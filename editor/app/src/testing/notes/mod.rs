//! Testers' notes: pinned to a moment of a run, listed, and shown on the map.

mod overlay;
mod pane;
mod pinning;
mod retest;

use chicane_core::context::{Home, Menu};
use chicane_core::preferences::Switch;
use chicane_core::subject::{Action, Pane, plain};
use chicane_core::view::Overlay;
use chicane_core::{Context, Subject};
use egui::Key;
use lucide_icons::Icon;

use self::pinning::Draft;

const NOTES_OVERLAY: Switch = Switch::on("overlay.notes");

/// The notes themselves are in [`Context::notebook`].
#[derive(Default)]
pub struct Notes {
    draft: Option<Draft>,
}

impl Subject for Notes {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new("play.note", "Pin a note…", Icon::MessageSquarePlus, Self::begin_note)
            .menu(Menu::Play, 3)
            .keys(&[plain(Key::T)])
            .enabled(|_, cx| cx.player.recording().is_some()),
        Action::overlay(NOTES_OVERLAY, "Notes", Icon::MessageSquare, 1),
    ];

    const PANES: &'static [Pane<Self>] = &[Pane::new("notes", "Notes", Icon::MessageSquare, Home::Bottom, pane::show)];

    fn update(&mut self, cx: &mut Context) {
        cx.notebook.follow_file(cx.document.path(), cx.egui.time(), &mut cx.notices);
    }

    fn level_opened(&mut self, _cx: &mut Context) {
        self.draft = None;
    }

    fn dialogs(&mut self, cx: &mut Context) {
        self.draft_dialog(cx);
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        if cx.preferences.is_on(NOTES_OVERLAY) {
            overlay::show_notes(&cx.notebook, cx.world(), overlay);
        }
    }
}
