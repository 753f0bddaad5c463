//! The verdict in the top bar, on the road and in the profile.

use chicane_game::EventKind;
use chicane_pipeline::verdict::{FLIGHT_S, Failure, Outcome, Sample, Verdict};
use chicane_world::maths::on_map;
use egui::{Button, Color32, Mesh, Pos2, RichText, Ui};
use lucide_icons::Icon;

use crate::Editor;
use crate::profile::Trace;
use crate::ui::legend::{Legend, ramp};
use crate::ui::text::{grouped, lap_time, metres};
use crate::ui::{theme, widgets};
use crate::viewport::Overlay;

/// How strongly a verdict for an older edit shows.
const STALE_OPACITY: f32 = 0.3;
/// Changes in lap time smaller than this round to nothing.
const LEAST_CHANGE_S: f64 = 0.005;
/// The speed line's width: as much of the road as this, within these limits in points.
const LINE_M: f64 = 7.0;
const LINE_POINTS: std::ops::RangeInclusive<f32> = 3.0..=9.0;
/// Samples farther apart along the road than this have a shortcut between them, or a gap.
const BREAK_M: f64 = 60.0;
const HOVER_POINTS: f32 = 10.0;
/// How much of the map is shown round the place where the bot failed.
const FAILURE_VIEW_M: f64 = 80.0;

pub(super) fn toolbar(ui: &mut Ui, editor: &mut Editor) {
    ui.add_space(theme::SPACE);
    let judge = &editor.playtest.judge;
    let is_current = judge.ruling(editor.world()).is_some();
    if let Some(Err(reason)) = judge.ruling(editor.world()) {
        ui.weak("No verdict").on_hover_text(reason.to_string());
        return;
    }
    let Some(outcome) = judge.latest().map(|(verdict, _)| verdict.outcome) else {
        ui.weak("Testing…");
        return;
    };
    let (icon, colour, headline, help) = describe(outcome);
    let (change, change_colour) = match is_current {
        true => judge.before().and_then(|before| change(before.outcome, outcome)).unwrap_or_default(),
        false => ("testing…".to_owned(), theme::SUBDUED),
    };
    let colour = if is_current { colour } else { theme::SUBDUED };
    let name = format!("Verdict: {headline} {change}");
    let headline = RichText::new(headline).font(theme::bold(theme::TEXT_SIZE + 1.0)).color(colour);
    let button =
        Button::new((widgets::glyph(icon).color(colour), headline, RichText::new(change).color(change_colour)));
    if ui.add(button).accessible_name(name.trim()).on_hover_text(help).clicked() {
        match outcome {
            Outcome::Failed { position, distance_m, .. } => {
                editor.frame([on_map(position) - FAILURE_VIEW_M, on_map(position) + FAILURE_VIEW_M]);
                editor.cursor.move_to(distance_m);
            }
            _ => editor.preferences.preview.show_speeds ^= true,
        }
    }
}

fn describe(outcome: Outcome) -> (Icon, Color32, String, String) {
    match outcome {
        Outcome::Lap { time_s } => {
            let help = "The bot's lap from a standing start, with no traffic, and its change since the last edit. \
                        Click to show or hide its speed on the road.";
            (Icon::Timer, theme::STRONG, format!("Lap {}", lap_time(time_s)), help.to_owned())
        }
        Outcome::Score(score) => {
            let help = format!("The autopilot's score in {FLIGHT_S} seconds, and its change since the last edit.");
            (Icon::Trophy, theme::STRONG, format!("Score {}", grouped(score.into())), help)
        }
        Outcome::Failed { cause, distance_m, .. } => {
            let help = format!("{} {} along the road. Click to go there.", failure_label(cause), metres(distance_m));
            (Icon::TriangleAlert, theme::ERROR, "Can't finish".to_owned(), help)
        }
    }
}

fn failure_label(cause: Failure) -> &'static str {
    match cause {
        Failure::Stuck => "The bot gets stuck",
        Failure::OutOfTime => "The bot runs out of time",
    }
}

fn change(before: Outcome, now: Outcome) -> Option<(String, Color32)> {
    let (text, is_better) = match (before, now) {
        (Outcome::Lap { time_s: before_s }, Outcome::Lap { time_s }) if (time_s - before_s).abs() >= LEAST_CHANGE_S => {
            (format!("({:+.2})", time_s - before_s), time_s < before_s)
        }
        (Outcome::Score(before), Outcome::Score(score)) if score != before => {
            (format!("({:+})", i64::from(score) - i64::from(before)), score > before)
        }
        (_, Outcome::Failed { .. }) | (Outcome::Failed { .. }, _) => return None,
        _ => return Some(("(no change)".to_owned(), theme::SUBDUED)),
    };
    Some((text, if is_better { theme::GOOD } else { theme::WARNING }))
}

pub(super) fn traces(editor: &Editor, traces: &mut Vec<Trace>) {
    let judge = &editor.playtest.judge;
    let Some((latest, _)) = judge.latest() else { return };
    let trace = |verdict: &Verdict, label, colour| {
        let samples = verdict.speeds.samples().iter().map(|sample| (sample.distance_m, sample.speed_mps));
        Trace { label, colour, samples: samples.collect() }
    };
    traces.extend(judge.before().map(|before| trace(before, "Before", theme::SUBDUED)));
    traces.push(match judge.current(editor.world()) {
        Some(_) => trace(latest, "Bot", theme::GOOD),
        None => trace(latest, "Bot (testing…)", theme::GOOD.gamma_multiply(STALE_OPACITY)),
    });
}

pub(super) fn colour_road(editor: &Editor, overlay: &mut Overlay<'_>) {
    let Some((verdict, judged_world)) = editor.playtest.judge.latest() else { return };
    let is_current = editor.playtest.judge.current(editor.world()).is_some();
    if let Some([slowest_mps, fastest_mps]) =
        verdict.speeds.range_mps().filter(|_| editor.preferences.preview.show_speeds && !editor.stress.colours_road())
    {
        let unit = editor.preferences.preview.unit;
        // An edit that leaves the road alone leaves the line where it is, so it need not flicker.
        let opacity =
            if is_current || judged_world.road.key() == editor.world().road.key() { 1.0 } else { STALE_OPACITY };
        let share = |sample: &Sample| (sample.speed_mps - slowest_mps) / (fastest_mps - slowest_mps).max(f64::EPSILON);
        speed_line(overlay, verdict.speeds.samples(), |sample| ramp(share(sample)).gamma_multiply(opacity));
        let title =
            if is_current { format!("Bot's speed, {}", unit.label()) } else { "Bot's speed, testing…".to_owned() };
        overlay.legend(Legend::Ramp { title, range: unit.of_mps(slowest_mps)..=unit.of_mps(fastest_mps) });
        if is_current {
            show_incidents(verdict, overlay);
            if let Some(sample) = under_pointer(overlay, verdict.speeds.samples()) {
                overlay.label(sample.position, format!("{:.0} {}", unit.of_mps(sample.speed_mps), unit.label()));
            }
        }
    }
    if let (Outcome::Failed { cause, position, .. }, true) = (verdict.outcome, is_current) {
        overlay.badge(position, Icon::TriangleAlert, theme::ERROR);
        overlay.label(position, failure_label(cause));
    }
}

fn show_incidents(verdict: &Verdict, overlay: &Overlay<'_>) {
    for incident in &verdict.incidents {
        let icon = if incident.kind == EventKind::OffRoad { Icon::Sprout } else { Icon::Zap };
        overlay.badge(incident.position, icon, theme::WARNING);
    }
}

/// One mesh for the whole line, with its samples thinned to a few points apart on the screen.
fn speed_line(overlay: &Overlay<'_>, samples: &[Sample], colour_of: impl Fn(&Sample) -> Color32) {
    let (mut mesh, seen) = (Mesh::default(), overlay.view.rect().expand(*LINE_POINTS.end()));
    for run in samples.chunk_by(|a, b| b.distance_m - a.distance_m < BREAK_M) {
        let mut last: Option<(Pos2, &Sample)> = None;
        let mut last_edge = None;
        for sample in run {
            let here = overlay.view.project(sample.position);
            match (last, here) {
                (Some((from, _)), Some(to)) if from.distance(to) < *LINE_POINTS.start() => continue,
                (Some((from, start)), Some(to)) if seen.intersects(egui::Rect::from_two_pos(from, to)) => {
                    let width = (LINE_M / overlay.view.metres_per_point(sample.position)) as f32;
                    let aside =
                        (to - from).normalized().rot90() * width.clamp(*LINE_POINTS.start(), *LINE_POINTS.end()) / 2.0;
                    let behind = last_edge.unwrap_or_else(|| add_edge(&mut mesh, from, aside, colour_of(start)));
                    let ahead = *last_edge.insert(add_edge(&mut mesh, to, aside, colour_of(sample)));
                    for strip in 0..3 {
                        mesh.add_triangle(behind + strip, behind + strip + 1, ahead + strip);
                        mesh.add_triangle(behind + strip + 1, ahead + strip + 1, ahead + strip);
                    }
                }
                _ => last_edge = None,
            }
            last = here.map(|here| (here, sample));
        }
    }
    overlay.painter.add(mesh);
}

/// Four vertices across the line, whose outer two are clear so that its edges are smooth. Returns the first's index.
fn add_edge(mesh: &mut Mesh, middle: Pos2, aside: egui::Vec2, colour: Color32) -> u32 {
    let (first, rim) = (mesh.vertices.len() as u32, aside + aside.normalized());
    for (shift, colour) in
        [(-rim, Color32::TRANSPARENT), (-aside, colour), (aside, colour), (rim, Color32::TRANSPARENT)]
    {
        mesh.colored_vertex(middle + shift, colour);
    }
    first
}

fn under_pointer<'a>(overlay: &Overlay<'_>, samples: &'a [Sample]) -> Option<&'a Sample> {
    let resting = |input: &egui::InputState| input.pointer.hover_pos().filter(|_| !input.pointer.any_down());
    let pointer = overlay.painter.ctx().input(resting).filter(|_| overlay.has_pointer)?;
    let gaps =
        samples.iter().filter_map(|sample| Some((overlay.view.project(sample.position)?.distance(pointer), sample)));
    gaps.filter(|(gap, _)| *gap < HOVER_POINTS).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, sample)| sample)
}
