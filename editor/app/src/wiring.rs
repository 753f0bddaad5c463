//! Joins the subjects into an editor, and runs its frames. Nothing else sees more than one subject.

use std::path::PathBuf;
use std::sync::Arc;

use chicane_core::subject::{Joined, Subjects, join};
use chicane_core::{Context, Subject};
use egui::Ui;

use crate::shell::files::Files;
use crate::shell::window::Window;
use crate::{authoring, shell, shipping, testing, views};

/// In the order in which their tools, panes, menu items and overlays appear.
fn subjects() -> Vec<Joined> {
    vec![
        join::<Files>(),
        join::<shipping::export::Export>(),
        join::<shell::path_dialog::PathDialog>(),
        join::<Window>(),
        join::<views::map::Map>(),
        join::<views::view3d::View3d>(),
        join::<authoring::road::Road>(),
        join::<authoring::trackside::Trackside>(),
        join::<authoring::shaping::Shaping>(),
        join::<authoring::layouts::Layouts>(),
        join::<authoring::climate::Climate>(),
        join::<authoring::cameras::Cameras>(),
        join::<authoring::scenery::Scenery>(),
        join::<views::inspector::Inspector>(),
        join::<views::profile::Profile>(),
        join::<authoring::terrain::Terrain>(),
        join::<authoring::import::Import>(),
        join::<authoring::land::Land>(),
        join::<authoring::structures::Structures>(),
        join::<testing::navmesh::Navmesh>(),
        join::<testing::preview::Preview>(),
        join::<testing::verdict::Verdict>(),
        join::<testing::notes::Notes>(),
        join::<testing::testers::Testers>(),
        join::<shipping::problems::Problems>(),
        join::<testing::bots::Bots>(),
        join::<testing::stress::Stress>(),
        join::<testing::report::DesignReport>(),
        join::<authoring::balloon::Balloon>(),
        join::<testing::results::Results>(),
        join::<authoring::assets::Assets>(),
        join::<shipping::packs::Packs>(),
        join::<shipping::statistics::Statistics>(),
        join::<shell::history::History>(),
        join::<shell::memory::Memory>(),
        // Last, so that no overlay hides what can be grabbed.
        join::<views::select::Select>(),
    ]
}

/// The whole editor: what its subjects share, and the subjects.
pub struct Editor {
    pub cx: Context,
    subjects: Subjects,
}

impl Editor {
    /// An editor at its welcome screen.
    pub fn new(egui: egui::Context, graphics: Option<egui_wgpu::RenderState>, home: PathBuf) -> Self {
        let mut cx = Context::new(egui, graphics, home);
        let subjects = Subjects::new(subjects(), &mut cx);
        Self { cx, subjects }
    }

    pub fn subject<S: Subject>(&self) -> &S {
        self.subjects.get()
    }

    pub fn subject_mut<S: Subject>(&mut self) -> &mut S {
        self.subjects.get_mut()
    }

    /// Does something from outside a frame, and carries out all that it requests.
    pub fn act(&mut self, action: impl FnOnce(&mut Context)) {
        action(&mut self.cx);
        self.subjects.carry_out_requests(&mut self.cx);
        self.subjects.take_stock(&mut self.cx);
    }

    /// Blocks until what is being opened or saved is, and carries out all that follows from that.
    pub fn wait_for_disk(&mut self) {
        self.subjects.wait_for_disk(&mut self.cx);
    }

    /// Takes over the work of an editor whose window is gone: its level, history, notes and recovery copy.
    pub fn carry_on_from(&mut self, mut earlier: Self) {
        let files = std::mem::take(earlier.subject_mut::<Files>());
        if earlier.cx.has_level() {
            earlier.cx.document.commit();
            self.act(|cx| cx.open(earlier.cx.document));
        }
        self.cx.notebook = earlier.cx.notebook;
        self.subject_mut::<Files>().carry_on_from(files);
    }

    /// Whether any background work is under way.
    pub fn is_busy(&self) -> bool {
        let is_deriving = self.cx.has_level() && self.cx.derived.is_busy(&self.cx.document);
        is_deriving || self.subjects.is_busy(&self.cx)
    }
}

impl eframe::App for Editor {
    fn logic(&mut self, _: &egui::Context, _: &mut eframe::Frame) {
        self.subjects.before_frame(&mut self.cx);
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let Self { cx, subjects } = self;
        let world_at_start = cx.raced().clone();
        // One at a time, because what a key does depends on what the last one did.
        for event in subjects.get_mut::<Window>().key_events(cx) {
            subjects.take_stock(cx);
            subjects.host(cx, |window: &mut Window, cx, others| window.handle_key(cx, others, event));
        }
        if cx.has_level() {
            cx.derived.update(&cx.egui, &cx.document);
        }
        subjects.update(cx);
        subjects.take_stock(cx);
        subjects.host(cx, |window: &mut Window, cx, others| window.show(ui, cx, others));
        subjects.dialogs(cx);
        subjects.host(cx, |window: &mut Window, cx, _| window.end_frame(cx));
        if !Arc::ptr_eq(&world_at_start, cx.raced()) {
            cx.derived.update(&cx.egui, &cx.document);
            subjects.after_edit(cx);
            // Panes drawn before an edit have yet to show it.
            cx.egui.request_repaint();
        }
    }

    fn on_exit(&mut self) {
        self.subjects.stop(&mut self.cx);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_an_id_of_its_own() {
        let home = tempfile::tempdir().unwrap();
        let editor = Editor::new(egui::Context::default(), None, home.path().into());
        let mut ids = std::collections::BTreeSet::new();
        for command in editor.cx.commands() {
            assert!(ids.insert(command.id()), "{} is used twice", command.id());
        }
    }
}
