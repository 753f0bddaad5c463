//! The run on show, from its first tick to its last, with what happened on the way.

use std::ops::RangeInclusive;

use chicane_formats::replay::POSE_TICKS;
use chicane_game::replay::Recording;
use chicane_game::{Contact, EventKind, TICK_RATE, TICK_S};
use egui::{Align, Align2, Color32, Layout, Painter, Rect, RichText, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::notes_pane;
use crate::Editor;
use crate::preview::{self, Session};
use crate::shell::command::Command;
use crate::shell::dock::{Home, Pane};
use crate::ui::{text, theme, widgets};

pub(super) const PANE_ID: &str = "timeline";
pub(super) const PANE: Pane = Pane {
    id: PANE_ID,
    title: "Timeline",
    icon: Icon::Film,
    home: Home::Bottom,
    open_at_first: true,
    available: |_| true,
    show,
};

const SPEEDS: [(f64, &str); 4] = [(0.1, "0.1×"), (0.5, "0.5×"), (1.0, "1×"), (2.0, "2×")];
/// The ruler grows by doubling from this, so that it seldom moves under the pointer.
const SHORTEST_TICKS: u64 = 30 * TICK_RATE as u64;
const RULER_HEIGHT: f32 = 18.0;
const MARKS_HEIGHT: f32 = 24.0;
const LABEL_GAP: f32 = 70.0;
const MARK_RADIUS: f32 = 8.0;

/// Something to see on the timeline.
struct Flag {
    tick: u64,
    icon: Icon,
    colour: Color32,
    label: String,
}

/// From ticks to the screen and back.
struct Ruler {
    ticks: RangeInclusive<f64>,
    xs: RangeInclusive<f64>,
}

impl Ruler {
    fn new(session: &Session, rect: Rect) -> Self {
        let (first, last) = session.ticks().into_inner();
        let doubled = SHORTEST_TICKS * (last - first).div_ceil(SHORTEST_TICKS).next_power_of_two();
        let span = if session.wheel == preview::Wheel::Spectator { (last - first).max(1) } else { doubled };
        Self { ticks: first as f64..=(first + span) as f64, xs: rect.left().into()..=rect.right().into() }
    }

    fn x_of(&self, tick: u64) -> f32 {
        egui::remap(tick as f64, self.ticks.clone(), self.xs.clone()) as f32
    }

    fn tick_at(&self, x: f32) -> u64 {
        egui::remap_clamp(x.into(), self.xs.clone(), self.ticks.clone()).round() as u64
    }
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    if editor.preview.session().is_none() {
        return widgets::empty_state(ui, Icon::Film, "No run yet", "Every run in the preview is recorded here.");
    }
    widgets::padded(ui, |ui| {
        ui.horizontal(|ui| controls(ui, editor));
        if let Some(tick) = editor.preview.session().and_then(|session| track(ui, session)) {
            preview::seek(editor, tick);
            ui.ctx().request_repaint();
        }
    });
}

fn controls(ui: &mut Ui, editor: &mut Editor) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for id in ["play.rewind", "play.step_back", "play.pause", "play.step"] {
        ui.push_id(id, |ui| Command::named(id).icon_button(ui, editor));
    }
    ui.add_space(theme::SPACE);
    for (speed, label) in SPEEDS {
        let is_chosen = editor.preview.session().is_some_and(|session| session.speed == speed);
        if ui.selectable_label(is_chosen, label).on_hover_text("How fast the run plays").clicked() {
            editor.preview.player.session_mut().into_iter().for_each(|session| session.speed = speed);
        }
    }
    ui.add_space(theme::SPACE);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = theme::SPACE / 2.0;
        Command::named("play.save_replay").icon_button(ui, editor);
        Command::named("play.note").icon_button(ui, editor);
        if Command::named("play.challenge").is_enabled(editor) {
            Command::named("play.challenge").button(ui, editor);
        }
        Command::named("play.take_over").button(ui, editor);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            editor.preview.session().map(|session| readout(ui, session))
        });
    });
}

fn readout(ui: &mut Ui, session: &Session) {
    let time = RichText::new(text::lap_time(session.tick() as f64 * TICK_S)).font(theme::bold(theme::TEXT_SIZE));
    ui.add_sized([56.0, theme::ROW_HEIGHT], egui::Label::new(time)).on_hover_text(format!("Tick {}", session.tick()));
    let (caveat, reason) = match session.recording() {
        None => ("Poses only", "This version can't simulate the run again, so it shows the poses that were recorded."),
        Some(run) if !run.is_comparable() => {
            ("Not comparable", "The run began part of the way along, or had an edit, a rewind or a change of driver.")
        }
        Some(_) => return,
    };
    // The bot's idle laps are seldom comparable, and nobody needs warning of that.
    let is_idle = session.recording().is_some_and(|run| !run.has_player());
    let colour = if is_idle { theme::SUBDUED } else { theme::WARNING };
    ui.add(egui::Label::new(RichText::new(caveat).color(colour)).truncate()).on_hover_text(reason);
}

/// Paints the run, and returns the tick that the user asks for.
fn track(ui: &mut Ui, session: &Session) -> Option<u64> {
    let size = ui.available_size().max(vec2(0.0, RULER_HEIGHT + MARKS_HEIGHT));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(true, session.tick() as f64, "Playhead"));
    let (painter, ruler) = (ui.painter_at(rect), Ruler::new(session, rect.shrink(MARK_RADIUS + 2.0)));
    let lane = rect.with_min_y(rect.top() + RULER_HEIGHT);
    painter.rect_filled(lane, theme::RADIUS, theme::BAR);
    painter.rect_filled(lane.with_max_x(ruler.x_of(*session.ticks().end())), theme::RADIUS, theme::FIELD);
    paint_times(&painter, &ruler, rect);
    if let Some(recording) = session.recording() {
        paint_speed(&painter, &ruler, lane.with_min_y(lane.top() + MARKS_HEIGHT + 2.0), recording);
    }

    let head_x = ruler.x_of(session.tick());
    painter.vline(head_x, lane.y_range(), Stroke::new(1.5, theme::STRONG));
    let head = [(-5.0, -7.0), (5.0, -7.0), (0.0, 1.0)].map(|(x, y)| pos2(head_x + x, lane.top() + y));
    painter.add(egui::Shape::convex_polygon(head.into(), theme::STRONG, Stroke::NONE));

    let (flags, flag_y) = (flags(session), lane.top() + MARKS_HEIGHT / 2.0 + 2.0);
    let place_of = |flag: &Flag| pos2(ruler.x_of(flag.tick), flag_y);
    for flag in &flags {
        painter.circle(place_of(flag), MARK_RADIUS, theme::PANEL, Stroke::new(1.0, flag.colour));
        painter.text(place_of(flag), Align2::CENTER_CENTER, flag.icon.unicode(), theme::regular(10.0), flag.colour);
    }
    let hovered = response
        .hover_pos()
        .and_then(|pointer| flags.iter().rfind(|flag| place_of(flag).distance(pointer) <= MARK_RADIUS));
    let pressed_at = response.interact_pointer_pos().map(|pointer| ruler.tick_at(pointer.x));
    match hovered.filter(|_| !response.dragged()) {
        Some(flag) => {
            response.on_hover_text_at_pointer(&flag.label);
            pressed_at.map(|_| flag.tick)
        }
        None => pressed_at,
    }
}

fn paint_times(painter: &Painter, ruler: &Ruler, rect: Rect) {
    const STEPS_S: [u64; 10] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600];
    let (first, last) = (*ruler.ticks.start() as u64, *ruler.ticks.end() as u64);
    let least = ((last - first) as f32 * LABEL_GAP / rect.width().max(LABEL_GAP)) as u64;
    let steps = STEPS_S.map(|step_s| step_s * u64::from(TICK_RATE));
    let step = steps.into_iter().find(|&step| step >= least).unwrap_or(least.next_multiple_of(steps[steps.len() - 1]));
    for tick in (first.next_multiple_of(step)..=last).step_by(step as usize) {
        let (x, seconds) = (ruler.x_of(tick), tick / u64::from(TICK_RATE));
        painter.vline(x, rect.top() + 4.0..=rect.bottom(), Stroke::new(1.0, theme::HOVER));
        if x + LABEL_GAP / 2.0 > rect.right() {
            break;
        }
        let time = format!("{}:{:02}", seconds / 60, seconds % 60);
        painter.text(
            pos2(x + 4.0, rect.top() + 2.0),
            Align2::LEFT_TOP,
            time,
            theme::regular(theme::SMALL_SIZE),
            theme::SUBDUED,
        );
    }
}

/// The player's speed, filled in from below.
fn paint_speed(painter: &Painter, ruler: &Ruler, rect: Rect, recording: &Recording) {
    let Some(poses) = recording.poses().first().filter(|_| rect.height() > MARK_RADIUS) else { return };
    let samples = poses.iter().zip(0..).step_by(poses.len() / (rect.width() as usize / 2).max(1) + 1);
    let fastest_mps = samples.clone().map(|(pose, _)| pose.speed_mps.abs()).fold(10.0, f32::max);
    let points = samples.map(|(pose, index)| {
        let x = ruler.x_of(recording.ticks().start() + index * POSE_TICKS);
        pos2(x, rect.bottom() - 2.0 - pose.speed_mps.abs() / fastest_mps * (rect.height() - 4.0))
    });
    let (points, mut fill) = (points.collect::<Vec<_>>(), egui::Mesh::default());
    for (point, first) in points.iter().zip((0..).step_by(2)) {
        fill.colored_vertex(*point, theme::INFO.gamma_multiply(0.3));
        fill.colored_vertex(pos2(point.x, rect.bottom()), theme::INFO.gamma_multiply(0.04));
        if first > 0 {
            fill.add_triangle(first - 2, first - 1, first);
            fill.add_triangle(first - 1, first, first + 1);
        }
    }
    painter.add(fill);
    painter.line(points, Stroke::new(1.2, theme::INFO));
    painter.text(
        rect.right_bottom() - vec2(6.0, 4.0),
        Align2::RIGHT_BOTTOM,
        "Speed",
        theme::regular(theme::SMALL_SIZE),
        theme::SUBDUED,
    );
}

/// The most important last, so that they are painted on top.
fn flags(session: &Session) -> Vec<Flag> {
    let marks = session.recording().map_or(&[][..], Recording::marks);
    let events = marks.iter().filter_map(|mark| {
        let (icon, colour, label) = match mark.event.kind {
            EventKind::Lap(lap) => (Icon::Flag, theme::GOOD, format!("Lap in {}", text::lap_time(lap.time_s))),
            EventKind::Checkpoint => (Icon::Milestone, theme::SUBDUED, "Checkpoint".into()),
            EventKind::Hit(contact) => (Icon::Zap, theme::ERROR, format!("Hit {}", name_of(contact))),
            EventKind::OffRoad => (Icon::Sprout, theme::WARNING, "Left the road".into()),
            EventKind::Reset => (Icon::RotateCcw, theme::WARNING, "Put back on the road".into()),
            EventKind::Score(points) => (Icon::Star, theme::GOOD, format!("Scored {points}")),
            EventKind::GameOver => (Icon::X, theme::ERROR, "Game over".into()),
            _ => return None,
        };
        Some(Flag { tick: mark.tick, icon, colour, label })
    });
    let notes = session.notes.iter().map(|note| {
        let (icon, colour) = notes_pane::look_of(note.status);
        Flag { tick: note.tick, icon, colour, label: note.text.clone() }
    });
    events.chain(notes).collect()
}

fn name_of(contact: Contact) -> &'static str {
    match contact {
        Contact::Wall => "a wall",
        Contact::Car => "a car",
        Contact::Prop => "a prop",
        Contact::Block => "a block",
    }
}
