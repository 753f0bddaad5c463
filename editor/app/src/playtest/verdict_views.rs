//! The verdict in the top bar, on the road and in the profile.

use std::sync::Arc;

use chicane_game::EventKind;
use chicane_pipeline::verdict::{FLIGHT_S, Failure, Outcome, Verdict};
use chicane_world::maths::on_map;
use egui::{Button, Color32, RichText, Ui};
use lucide_icons::Icon;

use super::SpeedLine;
use crate::profile::Trace;
use crate::ui::legend::Legend;
use crate::ui::text::{grouped, lap_time, metres};
use crate::ui::{theme, widgets};
use crate::viewport::Overlay;
use crate::{Editor, nav, race};

/// How strongly a verdict for an older edit shows.
const STALE_OPACITY: f32 = 0.3;
/// Changes in lap time smaller than this round to nothing.
const LEAST_CHANGE_S: f64 = 0.005;
/// A standing start within this far of the road's beginning is where the profile's trace begins.
const RUN_IN_M: f64 = 150.0;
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

/// What the views need of a verdict's speeds, worked out once rather than in every frame.
pub(super) struct Chart {
    /// Distances and speeds.
    samples: Arc<[(f64, f64)]>,
    range_mps: Option<[f64; 2]>,
}

impl Chart {
    pub fn of(verdict: &Verdict) -> Self {
        let samples = verdict.speeds.samples();
        // Where the grid is just past 0 m, the lap's last metres come before it, and would show as a spike.
        let start =
            samples.iter().take_while(|sample| sample.distance_m < RUN_IN_M).position(|sample| sample.speed_mps == 0.0);
        let samples = samples[start.unwrap_or(0)..].iter().map(|sample| (sample.distance_m, sample.speed_mps));
        Self { samples: samples.collect(), range_mps: verdict.speeds.range_mps() }
    }
}

pub(super) fn traces(editor: &Editor, traces: &mut Vec<Trace>) {
    let super::State { judge, charts: [before, Some(latest)], .. } = &editor.playtest else { return };
    let trace = |chart: &Chart, label, colour| Trace { label, colour, samples: chart.samples.clone() };
    traces.extend(before.as_ref().map(|before| trace(before, "Before", theme::SUBDUED)));
    traces.push(match judge.current(editor.world()) {
        Some(_) => trace(latest, "Bot", theme::WARNING),
        None => trace(latest, "Bot (testing…)", theme::WARNING.gamma_multiply(STALE_OPACITY)),
    });
}

/// Whether the bot's speed is on the road. It makes way for any other colouring, which would hide it or be taken for it.
pub fn shows_speeds(editor: &Editor) -> bool {
    let is_taken = editor.stress.colours_road() || nav::colours_road(editor) || race::shows_plan(editor);
    editor.preferences.preview.show_speeds && !is_taken
}

pub(super) fn colour_road(editor: &Editor, overlay: &mut Overlay<'_>) {
    let super::State { judge, charts: [_, chart], .. } = &editor.playtest;
    let Some((verdict, judged_world)) = judge.latest() else { return };
    let is_current = judge.current(editor.world()).is_some();
    if let Some(range_mps) = chart.as_ref().and_then(|chart| chart.range_mps).filter(|_| shows_speeds(editor)) {
        let (unit, samples) = (editor.preferences.preview.unit, verdict.speeds.samples());
        // An edit that leaves the road alone leaves the line where it is, so it need not flicker.
        let opacity =
            if is_current || judged_world.road.key() == editor.world().road.key() { 1.0 } else { STALE_OPACITY };
        let point = &|index: usize| (samples[index].position, samples[index].speed_mps);
        let hovered = SpeedLine { points: samples.len(), point, range_mps, opacity }.paint(overlay);
        let title =
            if is_current { format!("Bot's speed, {}", unit.label()) } else { "Bot's speed, testing…".to_owned() };
        overlay.legend(Legend::Ramp { title, range: unit.of_mps(range_mps[0])..=unit.of_mps(range_mps[1]) });
        if is_current {
            show_incidents(verdict, overlay);
            if let Some((position, speed_mps)) = hovered {
                overlay.label(position, format!("{:.0} {}", unit.of_mps(speed_mps), unit.label()));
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
