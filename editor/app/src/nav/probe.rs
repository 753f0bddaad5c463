//! The tool that shows the way between two places, or where it breaks and why. It follows every edit.

use std::sync::{Arc, Weak};

use chicane_world::course::{Break, Course, Probe};
use egui::Ui;
use glam::DVec3;
use lucide_icons::Icon;

use super::inspect::spot_under;
use super::route_overlay::ROUTE;
use crate::Editor;
use crate::ui::{rows, text, theme, widgets};
use crate::viewport::{Overlay, Phase, Pointer, Tool};
use crate::worker::Worker;

/// From this far up, the top floor at any place is underfoot.
const SKY_M: f64 = 1_000.0;

#[derive(Default)]
pub struct Probing {
    pub found: Option<Probe>,
    ends: Option<[DVec3; 2]>,
    worker: Worker<Probe>,
    /// What the newest request was for.
    asked: (Weak<Course>, Option<[DVec3; 2]>),
}

impl Probing {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

pub fn update(editor: &mut Editor) {
    let course = editor.nav.course().filter(|_| editor.tools.kind().id == super::PROBE_TOOL).cloned();
    let probing = &mut editor.nav.probe;
    match probing.worker.poll() {
        Some(Ok(found)) => probing.found = Some(found),
        Some(Err(cause)) => editor.notices.error(format!("The probe failed: {cause}")),
        None => {}
    }
    let Some((course, [from, to])) = course.zip(probing.ends) else { return };
    let is_known = probing.asked.0.as_ptr() == Arc::as_ptr(&course) && probing.asked.1 == probing.ends;
    if !is_known && !probing.is_busy() {
        probing.asked = (Arc::downgrade(&course), probing.ends);
        probing.worker.request(&editor.ctx, move |(), _| course.probe(from, to));
    }
}

#[derive(Default)]
pub struct ProbeTool {
    /// The first place, until the second is clicked.
    from: Option<DVec3>,
}

impl Tool for ProbeTool {
    fn hint(&self, _: &Editor) -> String {
        let place = if self.from.is_some() { "should get to" } else { "starts" };
        format!("Click where a car {place} · Alt reaches under a bridge")
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        let place = editor.nav.course().map_or(pointer.ground, |course| place_under(course, pointer));
        let starts = phase == Phase::Press && self.from.is_none();
        if starts {
            self.from = Some(place);
        }
        let Some(from) = self.from else { return };
        if editor.nav.probe.ends.replace([from, place]) != Some([from, place]) {
            update(editor);
        }
        if (phase == Phase::Press && !starts) || (phase == Phase::Release && pointer.moved) {
            self.from = None;
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        let Probing { ends: Some([from, to]), found: Some(found), .. } = &editor.nav.probe else { return };
        overlay
            .bold_path(found.path.iter().copied(), (2.5, if found.broken.is_some() { theme::WARNING } else { ROUTE }));
        overlay.badge(*from, Icon::CarFront, theme::STRONG);
        overlay.badge(*to, Icon::Flag, theme::STRONG);
        match &found.broken {
            Some(broken) => {
                overlay.bold_path(found.path.last().copied().into_iter().chain([broken.position]), (2.5, theme::ERROR));
                overlay.badge(broken.position, Icon::X, theme::ERROR);
                overlay.label(broken.position, reason(broken));
            }
            None => overlay.label(*to, text::metres(found.length_m())),
        }
    }

    fn is_midway(&self) -> bool {
        self.from.is_some()
    }
}

/// Off the mesh, it is still the top of whatever is there, such as a ramp that is too steep.
fn place_under(course: &Course, pointer: &Pointer<'_>) -> DVec3 {
    let off_mesh = || pointer.ground.with_y(course.collision.ground(pointer.ground + DVec3::Y * SKY_M).height_m);
    spot_under(course, pointer).map_or_else(off_mesh, |spot| spot.position)
}

fn reason(broken: &Break) -> String {
    let mut reason = broken.obstruction.to_string();
    reason[..1].make_ascii_uppercase();
    reason
}

pub fn rows(ui: &mut Ui, editor: &mut Editor) {
    match &editor.nav.probe.found {
        None => widgets::note(ui, "Click two places to see the way between them, or what stops a car."),
        Some(found @ Probe { broken: None, .. }) => rows::fact(ui, "Shortest way", text::metres(found.length_m())),
        Some(found @ Probe { broken: Some(broken), .. }) => {
            rows::fact(ui, "Breaks after", text::metres(found.length_m()));
            ui.add(egui::Label::new(reason(broken)).wrap());
            let culprit = broken
                .culprit
                .and_then(|id| editor.level().objects.get(id))
                .map(|object| (object.id, object.kind.label()));
            if let Some((id, label)) = culprit
                && widgets::button(ui, Icon::MousePointer2, &format!("Select the {}", label.to_lowercase())).clicked()
            {
                crate::select::select_only(editor, id);
            }
        }
    }
    widgets::section(ui, "Bake settings", true, |ui| super::bake_settings(ui, editor));
}
