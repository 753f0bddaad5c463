//! What the player sees over a flight, and how the pointer flies it.

use chicane_formats::FlightKind;
use chicane_game::balloon::{BONUSES, Status};
use chicane_game::replay::Recording;
use chicane_game::{Input, TICK_S};
use chicane_world::flight::colour_of;
use egui::{Align2, Color32, Rect, Vec2, vec2};
use lucide_icons::Icon;

use super::canvas::{ALARM, FAINT, GOLD, INK};
use super::{Canvas, Hud};
use crate::balloon::icon_of;
use crate::ui::text::grouped;
use crate::ui::theme;

const DROP_SHOWS_S: f64 = 1.3;
/// Past this many, cans and lives are counted and not drawn one by one.
const MOST_PIPS: u32 = 8;
/// The pointer reaches the balloon's limit at this share of the way to the picture's edge.
const POINTER_REACH: f64 = 0.8;
const THICK_MIST: f64 = 0.3;

/// Adds the pointer to the keys' input: its place over the picture, from 0 to 1, and whether its button is down.
///
/// It wipes wherever it goes. With its button down it steers too, unless a key does.
pub fn with_pointer(input: Input, pointer: Option<(Vec2, bool)>, recording: &Recording) -> Input {
    let (Some((place, is_down)), Some(flight)) = (pointer, recording.game().as_flight()) else { return input };
    let venue = recording.venue();
    let right_m = (f64::from(place.x) * 2.0 - 1.0) / POINTER_REACH * venue.world.level.settings.balloon.reach_m;
    let steer = if is_down && input.steer() == 0.0 { flight.steer_towards(venue, right_m) } else { input.steer() };
    let mut both = Input::new(0.0, 0.0, steer);
    let wipes = flight.mist() > 0.0;
    (both.action, both.wipe) =
        (input.action, wipes.then(|| [place.x, place.y].map(|share| (share * 255.0).round() as u8)));
    both
}

pub(super) fn paint(hud: &Hud<'_>) {
    let (canvas, Some(flight)) = (&hud.canvas, hud.recording.game().as_flight()) else { return };
    let (status, rules) = (flight.status(), &hud.recording.venue().world.level.settings.balloon);
    score(hud, status);
    pips(canvas, Align2::RIGHT_TOP, Icon::Heart, [status.lives, rules.lives], ALARM);
    pips(canvas, Align2::RIGHT_BOTTOM, icon_of(FlightKind::Can), [status.load, rules.load_limit], GOLD);
    bonuses(canvas, status, rules.bonus_s);

    let age_of = |tick: u64| hud.recording.game().tick().saturating_sub(tick) as f64 * TICK_S / DROP_SHOWS_S;
    if status.lives == 0 {
        let is_best = status.score > 0 && hud.best_score.is_none_or(|best| status.score >= best);
        canvas.banner(
            if is_best { "NEW BEST" } else { "GAME OVER" },
            &grouped(status.score.into()),
            if is_best { GOLD } else { ALARM },
        );
    } else if let Some((points, age)) =
        status.last_drop.map(|(points, tick)| (points, age_of(tick) as f32)).filter(|drop| drop.1 < 1.0)
    {
        let (at, fade) = (canvas.at(canvas.rect.center(), 0.0, -50.0 - 30.0 * age), (3.0 * (1.0 - age)).min(1.0));
        for (shift, colour) in [(1.5, theme::HALO), (0.0, INK)] {
            canvas.text(
                canvas.at(at, shift, shift),
                Align2::CENTER_CENTER,
                format!("+{}", grouped(points.into())),
                30.0,
                colour.gamma_multiply(fade),
            );
        }
    } else if flight.mist() > THICK_MIST && hud.scene.flight.as_ref().is_some_and(|scene| scene.wipes.len() < 2) {
        let plate = canvas.plate(Align2::CENTER_BOTTOM, vec2(220.0, 26.0), vec2(0.0, -50.0));
        canvas.text(plate.center(), Align2::CENTER_CENTER, "WIPE WITH THE POINTER, OR SPACE", 11.0, INK);
    }
}

fn score(hud: &Hud<'_>, status: Status) {
    const ROW: f32 = 16.0;
    let rows = [("BEST", hud.best_score), ("TO BEAT", hud.rival.and_then(|rival| rival.score))];
    let rows: Vec<(&str, u32)> = rows.into_iter().filter_map(|(label, score)| Some((label, score?))).collect();
    let canvas = &hud.canvas;
    let plate = canvas.plate(Align2::LEFT_TOP, vec2(148.0, 58.0 + ROW * rows.len() as f32), Vec2::ZERO);
    let (left, right) =
        (|down| canvas.at(plate.left_top(), 11.0, down), |down| canvas.at(plate.right_top(), -11.0, down));
    canvas.text(left(14.0), Align2::LEFT_CENTER, "SCORE", 10.0, FAINT);
    canvas.figure(left(36.0), Align2::LEFT_CENTER, &grouped(status.score.into()), 26.0, INK);
    if status.multiplier() > 1 {
        canvas.text(right(14.0), Align2::RIGHT_CENTER, format!("STREAK ×{}", status.multiplier()), 10.0, GOLD);
    }
    for (row, (label, score)) in rows.into_iter().enumerate() {
        let down = 61.0 + ROW * row as f32;
        canvas.text(left(down), Align2::LEFT_CENTER, label, 10.0, FAINT);
        canvas.figure(
            right(down),
            Align2::RIGHT_CENTER,
            &grouped(score.into()),
            12.0,
            if status.score > score { GOLD } else { INK },
        );
    }
}

/// A row of icons, of which `count` out of `most` are lit.
fn pips(canvas: &Canvas, corner: Align2, icon: Icon, [count, most]: [u32; 2], colour: Color32) {
    const PITCH: f32 = 22.0;
    let slots = if most > MOST_PIPS { 4 } else { most };
    let plate = canvas.plate(corner, vec2(slots as f32 * PITCH + 12.0, 32.0), Vec2::ZERO);
    if most > MOST_PIPS {
        return canvas.text(
            plate.center(),
            Align2::CENTER_CENTER,
            format!("{} {count} / {most}", icon.unicode()),
            16.0,
            colour,
        );
    }
    for slot in 0..slots {
        let (size, colour) = if slot < count { (18.0, colour) } else { (13.0, FAINT.gamma_multiply(0.4)) };
        let at = canvas.at(plate.left_center(), 6.0 + PITCH * (slot as f32 + 0.5), 0.0);
        canvas.text(at, Align2::CENTER_CENTER, icon.unicode(), size, colour);
    }
}

/// A bar for the time left on each bonus that is running.
fn bonuses(canvas: &Canvas, status: Status, full_s: f64) {
    let running = BONUSES.into_iter().zip(status.bonuses_s).filter(|(_, left_s)| *left_s > 0.0);
    for (row, (bonus, left_s)) in running.enumerate() {
        let plate = canvas.plate(Align2::RIGHT_TOP, vec2(78.0, 26.0), vec2(0.0, 36.0 + 30.0 * row as f32));
        let (at, colour) = (|right, down| canvas.at(plate.left_center(), right, down), theme::colour(colour_of(bonus)));
        canvas.text(at(15.0, 0.0), Align2::CENTER_CENTER, icon_of(bonus).unicode(), 15.0, colour);
        let bar = Rect::from_min_max(at(29.0, -2.5), at(29.0 + 40.0 * (left_s / full_s).min(1.0) as f32, 2.5));
        canvas.painter.rect_filled(bar, bar.height(), colour);
    }
}
