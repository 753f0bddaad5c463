//! The tool that shows the way between two places, or where it breaks and why. It follows every edit.

use std::sync::{Arc, Weak};

use chicane_core::Context;
use chicane_core::selecting::select_only;
use chicane_core::subject::Tool;
use chicane_core::ui::{rows, text, theme, widgets};
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_core::worker::Worker;
use chicane_world::course::{Break, Course, Probe};
use egui::{Label, Ui};
use glam::DVec3;
use lucide_icons::Icon;

use super::route_overlay::ROUTE;
use super::screen::spot_under;
use super::{Navmesh, PROBE_TOOL, bake_views};

/// From this far up, the top floor at any place is underfoot.
const SKY_M: f64 = 1_000.0;

/// The two places, and the way between them.
#[derive(Default)]
pub(super) struct Probing {
    ends: Option<[DVec3; 2]>,
    found: Option<Probe>,
    worker: Worker<Probe>,
    /// The course of the newest request.
    asked_course: Weak<Course>,
    /// Its two places.
    asked_ends: Option<[DVec3; 2]>,
}

impl Probing {
    pub fn found(&self) -> Option<&Probe> {
        self.found.as_ref()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub fn update(&mut self, cx: &mut Context) {
        match self.worker.poll() {
            Some(Ok(found)) => self.found = Some(found),
            Some(Err(cause)) => cx.notices.error(format!("The probe failed: {cause}")),
            None => {}
        }
        if cx.tools.kind().id != PROBE_TOOL || self.is_busy() {
            return;
        }
        let Some(course) = cx.derived.course() else { return };
        let Some([from, to]) = self.ends else { return };
        let is_known = self.asked_course.as_ptr() == Arc::as_ptr(course) && self.asked_ends == self.ends;
        if !is_known {
            self.asked_course = Arc::downgrade(course);
            self.asked_ends = self.ends;
            let course = course.clone();
            self.worker.request(&cx.egui, move |(), _| course.probe(from, to));
        }
    }

    /// The tool's rows.
    pub fn settings(&self, ui: &mut Ui, cx: &mut Context) {
        match &self.found {
            None => widgets::note(ui, "Click two places to see the way between them, or what stops a car."),
            Some(found @ Probe { broken: None, .. }) => rows::fact(ui, "Shortest way", text::metres(found.length_m())),
            Some(found @ Probe { broken: Some(broken), .. }) => {
                rows::fact(ui, "Breaks after", text::metres(found.length_m()));
                ui.add(Label::new(reason(broken)).wrap());
                culprit_button(broken, ui, cx);
            }
        }
        bake_views::settings(ui, cx);
    }

    fn paint(&self, overlay: &Overlay<'_>) {
        let Self { ends: Some([from, to]), found: Some(found), .. } = self else { return };
        let colour = if found.broken.is_some() { theme::WARNING } else { ROUTE };
        overlay.bold_path(found.path.iter().copied(), (2.5, colour));
        overlay.badge(*from, Icon::CarFront, theme::STRONG);
        overlay.badge(*to, Icon::Flag, theme::STRONG);
        let Some(broken) = &found.broken else { return overlay.label(*to, text::metres(found.length_m())) };
        if let Some(&last) = found.path.last() {
            overlay.bold_path([last, broken.position], (2.5, theme::ERROR));
        }
        overlay.badge(broken.position, Icon::X, theme::ERROR);
        overlay.label(broken.position, reason(broken));
    }
}

#[derive(Default)]
pub(super) struct ProbeTool {
    /// The first place, until the second is clicked.
    from: Option<DVec3>,
}

impl Tool<Navmesh> for ProbeTool {
    fn hint(&self, _: &Navmesh, _: &Context) -> String {
        let place = if self.from.is_some() { "should get to" } else { "starts" };
        format!("Click where a car {place} · Alt reaches under a bridge")
    }

    fn pointer(&mut self, navmesh: &mut Navmesh, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        let place = cx.derived.course().map_or(pointer.ground, |course| place_under(course, pointer));
        let starts = phase == Phase::Press && self.from.is_none();
        if starts {
            self.from = Some(place);
        }
        let Some(from) = self.from else { return };
        let ends = Some([from, place]);
        if navmesh.probing.ends != ends {
            navmesh.probing.ends = ends;
            navmesh.probing.update(cx);
        }
        let is_second_click = phase == Phase::Press && !starts;
        let is_end_of_drag = phase == Phase::Release && pointer.moved;
        if is_second_click || is_end_of_drag {
            self.from = None;
        }
    }

    fn overlay(&self, navmesh: &Navmesh, _: &Context, overlay: &mut Overlay<'_>) {
        navmesh.probing.paint(overlay);
    }

    fn is_midway(&self) -> bool {
        self.from.is_some()
    }
}

/// Off the mesh, it is still the top of whatever is there, such as a ramp that is too steep.
fn place_under(course: &Course, pointer: &Pointer<'_>) -> DVec3 {
    if let Some(spot) = spot_under(&course.navmesh, pointer) {
        return spot.position;
    }
    let top = course.collision.ground(pointer.ground + DVec3::Y * SKY_M);
    pointer.ground.with_y(top.height_m)
}

fn reason(broken: &Break) -> String {
    let mut reason = broken.obstruction.to_string();
    reason[..1].make_ascii_uppercase();
    reason
}

/// Offers to select the object that is in the way, if it is one.
fn culprit_button(broken: &Break, ui: &mut Ui, cx: &mut Context) {
    let Some(id) = broken.culprit else { return };
    let Some(culprit) = cx.level().objects.get(id) else { return };
    let label = format!("Select the {}", culprit.kind.label().to_lowercase());
    if widgets::button(ui, Icon::MousePointer2, &label).clicked() {
        select_only(cx, id);
    }
}
