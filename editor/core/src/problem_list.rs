//! A list of problems, each with its fixes.

use crate::document::Document;
use crate::selecting::select_only;
use crate::ui::{theme, widgets};
use crate::{Context, Request};
use chicane_pipeline::checks::{Fix, Problem, Severity};
use chicane_world::maths::on_map;
use chicane_world::network::RoadPlace;
use egui::{Align, Color32, CursorIcon, Label, Layout, RichText, ScrollArea, Sense, Ui};
use lucide_icons::Icon;

/// The road cursor stops this far short of a problem, so that the preview has it in sight.
const RUN_UP_M: f64 = 30.0;

/// What the user asked of one problem.
enum Choice {
    Show,
    /// By its index among the problem's fixes.
    Fix(usize),
    StopAccepting,
}

/// What the user asked of a list, which is yet to be done.
pub struct Asked(Problem, Choice);

/// Fills the room that there is.
pub fn show(ui: &mut Ui, problems: &[&Problem]) -> Option<Asked> {
    let mut asked = None;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, problems.len(), |ui, range| {
        for &problem in &problems[range] {
            if let Some(choice) = row(ui, problem) {
                asked = Some(Asked(problem.clone(), choice));
            }
        }
    });
    asked
}

impl Asked {
    /// Goes to the problem, or makes the edit.
    pub fn carry_out(self, cx: &mut Context) {
        let Self(problem, choice) = self;
        match choice {
            Choice::Show => go_to(cx, &problem),
            Choice::Fix(index) => apply(cx, &problem.fixes[index]),
            Choice::StopAccepting => stop_accepting(&mut cx.document, &problem),
        }
    }
}

/// Its icon, and the colour of that.
pub fn look(problem: &Problem) -> (Icon, Color32) {
    match problem.severity {
        _ if problem.accepted => (Icon::Check, theme::SUBDUED),
        Severity::Error => (Icon::CircleX, theme::ERROR),
        Severity::Warning => (Icon::TriangleAlert, theme::WARNING),
    }
}

fn row(ui: &mut Ui, problem: &Problem) -> Option<Choice> {
    let mut choice = None;
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        choice = buttons(ui, problem);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (icon, icon_colour) = look(problem);
            ui.label(widgets::glyph(icon).color(icon_colour)).on_hover_text(problem.code);
            let colour = if problem.accepted { theme::SUBDUED } else { theme::TEXT };
            let message = Label::new(RichText::new(&problem.message).color(colour)).truncate().sense(Sense::click());
            if ui.add(message).on_hover_cursor(CursorIcon::PointingHand).clicked() {
                choice = Some(Choice::Show);
            }
        });
    });
    choice
}

/// Laid out from the right.
fn buttons(ui: &mut Ui, problem: &Problem) -> Option<Choice> {
    if problem.accepted {
        return ui.button("Stop accepting").clicked().then_some(Choice::StopAccepting);
    }
    let mut choice = None;
    for (index, fix) in problem.fixes.iter().enumerate().rev() {
        if ui.button(fix.label()).clicked() {
            choice = Some(Choice::Fix(index));
        }
    }
    choice
}

fn go_to(cx: &mut Context, problem: &Problem) {
    if let Some(subject) = problem.subject {
        if cx.level().flight_tiles.iter().any(|tile| tile.id == subject) {
            cx.document.shown_tile = Some(subject);
        }
        select_only(cx, subject);
    }
    if let Some(map) = problem.position.map(on_map) {
        cx.frame([map; 2]);
        if let Some((road, near)) = cx.world().network().nearest(map) {
            cx.cursor.move_to_place(RoadPlace::new(road, (near.distance_m - RUN_UP_M).max(0.0)));
        }
    }
}

fn apply(cx: &mut Context, fix: &Fix) {
    if let Some(asset) = fix.asset_to_relink() {
        cx.request(Request::RelinkAsset(asset.to_owned()));
    } else {
        cx.document.edit(fix.label(), |edit| fix.apply(edit.level, edit.before, edit.ids));
    }
}

fn stop_accepting(document: &mut Document, problem: &Problem) {
    document.edit("Stop accepting a warning", |edit| {
        edit.level.accepted.retain(|accepted| accepted.code != problem.code || accepted.subject != problem.subject);
    });
}
