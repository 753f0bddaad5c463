//! What is wrong with the level, where it is, and how to mend it.

use chicane_core::context::Home;
use chicane_core::problem_list::{self, look};
use chicane_core::subject::Pane;
use chicane_core::ui::{text, theme, widgets};
use chicane_core::view::Overlay;
use chicane_core::{Context, Subject};
use chicane_pipeline::checks::{Problem, Severity};
use egui::{Button, Ui};
use glam::DVec3;
use lucide_icons::Icon;

const PANE_ID: &str = "problems";
const MOST_MARKED: usize = 200;
/// A badge stands this far beside its place, so that it hides nothing that must be dragged.
const BADGE_ASIDE_POINTS: f64 = 14.0;
/// With the pointer this close to a badge, its message shows.
const BADGE_REACH_POINTS: f32 = 10.0;

/// Shows what the derived stages have found, in a pane, in the views and in the status bar.
#[derive(Default)]
pub struct Problems;

impl Subject for Problems {
    const PANES: &'static [Pane<Self>] =
        &[Pane::new(PANE_ID, "Problems", Icon::TriangleAlert, Home::Bottom, |_, ui, cx| show(ui, cx))];

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        let pointer = overlay.painter.ctx().pointer_hover_pos();
        for problem in unaccepted(cx).take(MOST_MARKED) {
            let Some(position) = problem.position else { continue };
            let aside_m = BADGE_ASIDE_POINTS * overlay.view.metres_per_point(position);
            let beside = position + DVec3::new(aside_m, aside_m, -aside_m);
            let (icon, colour) = look(problem);
            overlay.bold_path([position, beside], (1.0, colour));
            overlay.badge(beside, icon, colour);
            if let Some(pointer) = pointer
                && let Some(badge) = overlay.on_screen(beside)
                && badge.distance(pointer) < BADGE_REACH_POINTS
            {
                overlay.label(beside, &problem.message);
            }
        }
    }

    fn status(&mut self, ui: &mut Ui, cx: &mut Context) {
        let count = |severity: Severity| unaccepted(cx).filter(|problem| problem.severity == severity).count();
        let (icon, colour, summary) = match (count(Severity::Error), count(Severity::Warning)) {
            (0, 0) => (Icon::CircleCheck, theme::GOOD, "No problems".to_owned()),
            (0, warnings) => (Icon::TriangleAlert, theme::WARNING, text::counted(warnings, "warning")),
            (errors, 0) => (Icon::CircleX, theme::ERROR, text::counted(errors, "error")),
            (errors, warnings) => {
                let both = format!("{}, {}", text::counted(errors, "error"), text::counted(warnings, "warning"));
                (Icon::CircleX, theme::ERROR, both)
            }
        };
        let button = Button::new((summary.as_str(), widgets::glyph(icon).color(colour))).frame_when_inactive(false);
        if ui.add(button).accessible_name(summary).clicked() {
            cx.reveal(PANE_ID);
        }
    }
}

fn unaccepted(cx: &Context) -> impl Iterator<Item = &Problem> {
    cx.derived.problems().filter(|problem| !problem.accepted)
}

fn show(ui: &mut Ui, cx: &mut Context) {
    let mut problems: Vec<&Problem> = cx.derived.problems().collect();
    if problems.is_empty() {
        return widgets::empty_state(ui, Icon::CircleCheck, "No problems", "The level is checked after every edit.");
    }
    problems.sort_by_key(|problem| (problem.accepted, problem.severity != Severity::Error));
    if let Some(asked) = widgets::padded(ui, |ui| problem_list::show(ui, &problems)) {
        asked.carry_out(cx);
    }
}
