//! Draws the offsets' arrows.

use chicane_core::Context;
use chicane_core::ui::legend::Legend;
use chicane_core::ui::theme;
use chicane_core::view::{Overlay, paint_tag};
use chicane_formats::BotOffset;
use chicane_player::SpeedUnit;
use egui::{Color32, Vec2};
use lucide_icons::Icon;

use super::Bots;
use super::arrows::{Arrow, Ends};

const FRESH: Color32 = theme::WARNING;
const LOCKED: Color32 = theme::INFO;
const STALE: Color32 = theme::SUBDUED;
const UNKEPT: Color32 = theme::GOOD;
/// Caps and locks are marked once a metre is this long on the screen.
const DETAILED_POINTS_PER_M: f64 = 2.5;
/// How far those marks stand from their node.
const MARK_GAP_POINTS: f32 = 16.0;

/// Paints the selected arrows, what training has learnt but isn't kept yet, and with `shows_all` the rest.
pub(super) fn paint(bots: &Bots, cx: &Context, overlay: &mut Overlay<'_>, shows_all: bool) {
    let unit = cx.preferences.preview.unit;
    for Arrow { placed, ends } in bots.arrows.all() {
        let is_selected = cx.document.selection.contains(&placed.id);
        if cx.visibility.is_hidden(placed.id) || !(is_selected || shows_all) {
            continue;
        }
        let colour = if is_selected {
            theme::ACCENT
        } else if placed.stale {
            STALE
        } else if placed.offset.locked {
            LOCKED
        } else {
            FRESH
        };
        paint_one(overlay, *ends, &placed.offset, unit, colour, placed.stale);
    }
    let mut keys = Vec::new();
    if shows_all {
        keys.push((FRESH, "Offset".to_owned()));
        keys.push((LOCKED, "Locked (padlock)".to_owned()));
        keys.push((STALE, "Stale (hollow)".to_owned()));
        keys.push((theme::TEXT, "Number: speed cap".to_owned()));
    }
    if let Some((track, learnt)) = bots.trainer.unkept() {
        for (&node, offset) in learnt.iter().filter(|(_, offset)| !offset.locked) {
            paint_one(overlay, Ends::of(track, node, offset), offset, unit, UNKEPT, false);
        }
        keys.push((UNKEPT, "Learnt, not kept yet".to_owned()));
    }
    if !keys.is_empty() {
        overlay.legend(Legend::Keys { title: "Bot offsets".into(), keys });
    }
}

fn paint_one(overlay: &Overlay<'_>, ends: Ends, offset: &BotOffset, unit: SpeedUnit, colour: Color32, is_stale: bool) {
    let Ends { node, tip } = ends;
    let Some(screen) = overlay.on_screen(node) else { return };
    overlay.arrow(node, tip, (2.0, colour));
    overlay.dot(node, 3.5, colour);
    if is_stale {
        overlay.dot(node, 2.0, theme::PANEL);
    }
    let is_close = overlay.view.metres_per_point(node) * DETAILED_POINTS_PER_M < 1.0;
    if !is_close {
        return;
    }
    let marks = marks_of(offset, unit);
    if !marks.is_empty() {
        // On the side away from the arrow.
        let away = overlay.view.project(tip).map(|tip| (screen - tip).normalized());
        let away = away.filter(|away| away.length() > 0.5).unwrap_or(Vec2::UP);
        paint_tag(&overlay.painter, screen + away * MARK_GAP_POINTS, &marks, colour);
    }
}

/// A padlock if it is locked, and its speed cap if it has one.
fn marks_of(offset: &BotOffset, unit: SpeedUnit) -> String {
    let mut marks = String::new();
    if offset.locked {
        marks.push(Icon::Lock.unicode());
    }
    if offset.speed_cap_mps > 0.0 {
        marks += &format!("{:.0}", unit.of_mps(offset.speed_cap_mps));
    }
    marks
}
