//! The verdict on the road: the bot's speed, its incidents, and where it fails.

use chicane_core::Context;
use chicane_core::preferences::SPEEDS_OVERLAY;
use chicane_core::ui::legend::Legend;
use chicane_core::ui::theme;
use chicane_core::view::{Overlay, SpeedLine};
use chicane_game::EventKind;
use chicane_pipeline::verdict::{Outcome, Verdict};
use chicane_player::SpeedUnit;
use lucide_icons::Icon;

use super::{STALE_OPACITY, failure_label};

/// Whether the bot's speed is on the road.
///
/// It makes way for any other colouring, which would hide it or be taken for it.
pub fn shows_speeds(cx: &Context) -> bool {
    cx.preferences.is_on(SPEEDS_OVERLAY) && !cx.is_road_coloured()
}

pub(super) fn show_speeds(cx: &Context, range_mps: [f64; 2], overlay: &mut Overlay<'_>) {
    let judge = &cx.derived.judge;
    let Some((verdict, judged_world)) = judge.latest() else { return };
    let is_current = judge.current(cx.raced()).is_some();
    let unit = cx.preferences.preview.unit;

    // An edit that leaves the road alone leaves the line where it is, so it need not flicker.
    let is_on_same_road = is_current || judged_world.road.key() == cx.raced().road.key();
    let opacity = if is_on_same_road { 1.0 } else { STALE_OPACITY };
    let samples = verdict.speeds.samples();
    let point = &|index: usize| (samples[index].position, samples[index].speed_mps);
    let hovered = SpeedLine { points: samples.len(), point, range_mps, opacity }.paint(overlay);
    overlay.legend(legend(range_mps, unit, is_current));

    if is_current {
        show_incidents(verdict, overlay);
        if let Some((position, speed_mps)) = hovered {
            overlay.label(position, format!("{:.0} {}", unit.of_mps(speed_mps), unit.label()));
        }
    }
}

fn legend([slowest_mps, fastest_mps]: [f64; 2], unit: SpeedUnit, is_current: bool) -> Legend {
    let detail = if is_current { unit.label() } else { "testing…" };
    Legend::Ramp { title: format!("Bot's speed, {detail}"), range: unit.of_mps(slowest_mps)..=unit.of_mps(fastest_mps) }
}

fn show_incidents(verdict: &Verdict, overlay: &Overlay<'_>) {
    for incident in &verdict.incidents {
        let icon = if incident.kind == EventKind::OffRoad { Icon::Sprout } else { Icon::Zap };
        overlay.badge(incident.position, icon, theme::WARNING);
    }
}

pub(super) fn show_failure(cx: &Context, overlay: &mut Overlay<'_>) {
    let Some(verdict) = cx.derived.judge.current(cx.raced()) else { return };
    if let Outcome::Failed { cause, position, .. } = verdict.outcome {
        overlay.badge(position, Icon::TriangleAlert, theme::ERROR);
        overlay.label(position, failure_label(cause));
    }
}
