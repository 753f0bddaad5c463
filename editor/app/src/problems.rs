//! What is wrong with the level, where it is, and how to mend it.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use chicane_pipeline::checks::{self, Problem, Severity};
use chicane_world::World;
use chicane_world::maths::on_map;
use egui::{Align, Button, Color32, Label, Layout, RichText, ScrollArea, Sense, Ui};
use lucide_icons::Icon;

use crate::Editor;
use crate::feature::Feature;
use crate::shell::dock::{self, Home, Pane};
use crate::ui::{text, theme, widgets};
use crate::viewport::Overlay;
use crate::worker::Worker;

const MOST_MARKED: usize = 200;

pub static FEATURE: Feature = Feature {
    panes: &[Pane {
        id: "problems",
        title: "Problems",
        icon: Icon::TriangleAlert,
        home: Home::Bottom,
        open_at_first: true,
        available: |_| true,
        show,
    }],
    update,
    level_opened: |editor| editor.problems = State::default(),
    is_busy: |editor| editor.problems.checker.is_busy() || !editor.problems.is_for(editor.world()),
    overlay,
    status,
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    checker: Worker<Vec<Problem>>,
    checked: Weak<World>,
    by_source: BTreeMap<&'static str, Vec<Problem>>,
}

impl State {
    /// Replaces the problems that `source`, such as the navmesh, has found.
    pub fn report(&mut self, source: &'static str, problems: Vec<Problem>) {
        self.by_source.insert(source, problems);
    }

    /// Lists a stage's panic as its one problem.
    pub fn report_failure(&mut self, source: &'static str, cause: &str) {
        let message =
            format!("The {source} stage failed: {cause}. Your level is unharmed; undo the last change to go on.");
        self.report(source, vec![Problem::error("stage-failed", message)]);
    }

    pub fn all(&self) -> impl Iterator<Item = &Problem> {
        self.by_source.values().flatten()
    }

    fn is_for(&self, world: &Arc<World>) -> bool {
        self.checked.as_ptr() == Arc::as_ptr(world)
    }
}

fn update(editor: &mut Editor) {
    let (problems, world) = (&mut editor.problems, editor.document.world());
    match problems.checker.poll() {
        Some(Ok(found)) => problems.report("checking", found),
        Some(Err(cause)) => problems.report_failure("checking", &cause),
        None => {}
    }
    // A check under way is left to finish, or a long drag would never show one.
    if !problems.is_for(world) && !problems.checker.is_busy() {
        problems.checked = Arc::downgrade(world);
        let world = world.clone();
        problems.checker.request(&editor.ctx, move |(), _| checks::check_world(&world));
    }
}

fn look(problem: &Problem) -> (Icon, Color32) {
    match problem.severity {
        _ if problem.accepted => (Icon::Check, theme::SUBDUED),
        Severity::Error => (Icon::CircleX, theme::ERROR),
        Severity::Warning => (Icon::TriangleAlert, theme::WARNING),
    }
}

fn overlay(editor: &Editor, overlay: &mut Overlay<'_>) {
    let pointer = overlay.painter.ctx().pointer_hover_pos();
    for problem in editor.problems.all().filter(|problem| !problem.accepted).take(MOST_MARKED) {
        let Some(position) = problem.position else { continue };
        // Beside the place, so that it hides nothing that must be dragged.
        let aside_m = 14.0 * overlay.view.metres_per_point(position);
        let beside = position + glam::DVec3::new(aside_m, aside_m, -aside_m);
        let (icon, colour) = look(problem);
        overlay.bold_path([position, beside], (1.0, colour));
        overlay.badge(beside, icon, colour);
        if overlay.on_screen(beside).zip(pointer).is_some_and(|(badge, pointer)| badge.distance(pointer) < 10.0) {
            overlay.label(beside, &problem.message);
        }
    }
}

fn status(ui: &mut Ui, editor: &mut Editor) {
    let count = |severity: Severity| {
        editor.problems.all().filter(|problem| problem.severity == severity && !problem.accepted).count()
    };
    let (icon, colour, summary) = match (count(Severity::Error), count(Severity::Warning)) {
        (0, 0) => (Icon::CircleCheck, theme::GOOD, "No problems".to_owned()),
        (0, warnings) => (Icon::TriangleAlert, theme::WARNING, text::counted(warnings, "warning")),
        (errors, 0) => (Icon::CircleX, theme::ERROR, text::counted(errors, "error")),
        (errors, warnings) => (
            Icon::CircleX,
            theme::ERROR,
            format!("{}, {}", text::counted(errors, "error"), text::counted(warnings, "warning")),
        ),
    };
    let button = Button::new((summary.as_str(), widgets::glyph(icon).color(colour))).frame_when_inactive(false);
    if ui.add(button).accessible_name(summary).clicked() {
        dock::reveal(editor, "problems");
    }
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    let mut problems: Vec<&Problem> = editor.problems.all().collect();
    if problems.is_empty() {
        return widgets::empty_state(ui, Icon::CircleCheck, "No problems", "The level is checked after every edit.");
    }
    problems.sort_by_key(|problem| (problem.accepted, problem.severity != Severity::Error));
    let mut asked = None;
    widgets::padded(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, theme::ROW_HEIGHT, problems.len(), |ui, range| {
            for &problem in &problems[range] {
                asked = asked.take().or(row(ui, problem).map(|request| (problem.clone(), request)));
            }
        });
    });
    match asked {
        Some((problem, Request::Show)) => go_to(editor, &problem),
        Some((problem, Request::Fix(index))) => {
            let fix = &problem.fixes[index];
            match fix.asset_to_relink() {
                Some(asset) => crate::assets::relink(editor, asset),
                None => _ = editor.document.edit(fix.label(), |edit| fix.apply(edit.level, edit.before, edit.ids)),
            }
        }
        Some((problem, Request::Reopen)) => {
            let is_this = |accepted: &chicane_formats::AcceptedWarning| {
                accepted.code == problem.code && accepted.subject == problem.subject
            };
            editor
                .document
                .edit("Stop accepting a warning", |edit| edit.level.accepted.retain(|accepted| !is_this(accepted)));
        }
        None => {}
    }
}

enum Request {
    Show,
    Fix(usize),
    Reopen,
}

fn row(ui: &mut Ui, problem: &Problem) -> Option<Request> {
    let mut request = None;
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        if problem.accepted {
            request = ui.button("Stop accepting").clicked().then_some(Request::Reopen);
        }
        for (index, fix) in problem.fixes.iter().enumerate().rev().filter(|_| !problem.accepted) {
            if ui.button(fix.label()).clicked() {
                request = Some(Request::Fix(index));
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let (icon, colour) = look(problem);
            ui.label(widgets::glyph(icon).color(colour)).on_hover_text(problem.code);
            let message =
                RichText::new(&problem.message).color(if problem.accepted { theme::SUBDUED } else { theme::TEXT });
            if ui
                .add(Label::new(message).truncate().sense(Sense::click()))
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked()
            {
                request = Some(Request::Show);
            }
        });
    });
    request
}

fn go_to(editor: &mut Editor, problem: &Problem) {
    if let Some(subject) = problem.subject {
        if editor.level().flight_tiles.iter().any(|tile| tile.id == subject) {
            editor.document.shown_tile = Some(subject);
        }
        crate::select::select_only(editor, subject);
    }
    if let Some(map) = problem.position.map(on_map) {
        editor.frame([map; 2]);
        if let Some(near) = editor.world().road.nearest(map) {
            editor.cursor.move_to((near.distance_m - 30.0).max(0.0));
        }
    }
}
