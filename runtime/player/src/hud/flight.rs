//! What the player sees over a flight, and how the pointer flies it.

use chicane_formats::FlightKind;
use chicane_game::balloon::{BONUSES, Status};
use chicane_game::replay::Recording;
use chicane_game::{Input, TICK_S};
use chicane_world::flight::colour_of;
use egui::{Align2, Color32, Rect, Response, Vec2, vec2};
use lucide_icons::Icon;

use super::canvas::{ALARM, FAINT, GOLD, INK};
use super::{Canvas, Hud};
use chicane_kit::text::grouped;
use chicane_kit::theme;

const DROP_SHOWS_S: f64 = 1.3;
/// Past this many, cans and lives are counted and not drawn one by one.
const MOST_PIPS: u32 = 8;
/// The pointer reaches the balloon's limit at this share of the way to the picture's edge.
const POINTER_REACH: f64 = 0.8;
const THICK_MIST: f64 = 0.3;

/// The mouse or the finger, over the game's picture.
#[derive(Clone, Copy)]
pub struct Pointer {
    /// From (0, 0) at the picture's top left to (1, 1) at its bottom right.
    place: Vec2,
    is_down: bool,
}

impl Pointer {
    /// `None` unless it hovers over the widget of `response`, or drags from it.
    pub fn over(picture: Rect, response: &Response) -> Option<Self> {
        let screen = response.hover_pos().or(response.interact_pointer_pos())?;
        Some(Self { place: (screen - picture.min) / picture.size(), is_down: response.is_pointer_button_down_on() })
    }
}

/// Adds the pointer to the keys' input in a flight. Other games' input is left as it is.
///
/// It wipes wherever it goes. With its button down it steers too, unless a key does.
pub fn with_pointer(input: Input, pointer: Pointer, recording: &Recording) -> Input {
    let Some(flight) = recording.game().as_flight() else { return input };
    let Pointer { place, is_down } = pointer;
    let mut steer = input.steer();
    if is_down && steer == 0.0 {
        let venue = recording.venue();
        let from_middle = f64::from(place.x) * 2.0 - 1.0;
        let right_m = from_middle / POINTER_REACH * venue.world.level.settings.balloon.reach_m;
        steer = flight.steer_towards(venue, right_m);
    }
    let mut both = Input::new(0.0, 0.0, steer);
    both.action = input.action;
    if flight.mist() > 0.0 {
        both.wipe = Some([place.x, place.y].map(|share| (share * 255.0).round() as u8));
    }
    both
}

pub(super) fn paint(hud: &Hud<'_>) {
    let Some(flight) = hud.recording.game().as_flight() else { return };
    let canvas = &hud.canvas;
    let status = flight.status();
    let rules = &hud.recording.venue().world.level.settings.balloon;
    score(hud, status);
    pips(canvas, Align2::RIGHT_TOP, Icon::Heart, status.lives, rules.lives, ALARM);
    pips(canvas, Align2::RIGHT_BOTTOM, icon_of(FlightKind::Can), status.load, rules.load_limit, GOLD);
    bonuses(canvas, status, rules.bonus_s);

    let age_of = |tick: u64| {
        let ticks_ago = hud.recording.game().tick().saturating_sub(tick);
        (ticks_ago as f64 * TICK_S / DROP_SHOWS_S) as f32
    };
    let has_hardly_wiped = hud.scene.flight.as_ref().is_some_and(|scene| scene.wipes.len() < 2);
    if status.lives == 0 {
        game_over(hud, status.score);
    } else if let Some((points, tick)) = status.last_drop
        && age_of(tick) < 1.0
    {
        drop_points(canvas, points.into(), age_of(tick));
    } else if flight.mist() > THICK_MIST && has_hardly_wiped {
        let plate = canvas.plate(Align2::CENTER_BOTTOM, vec2(220.0, 26.0), vec2(0.0, -50.0));
        canvas.text(plate.center(), Align2::CENTER_CENTER, "WIPE WITH THE POINTER, OR SPACE", 11.0, INK);
    }
}

fn game_over(hud: &Hud<'_>, score: u32) {
    let is_best = score > 0 && hud.best_score.is_none_or(|best| score >= best);
    let (title, colour) = if is_best { ("NEW BEST", GOLD) } else { ("GAME OVER", ALARM) };
    hud.canvas.banner(title, &grouped(score.into()), colour);
}

/// What a drop scored. It rises and fades as `age` goes from 0 to 1.
fn drop_points(canvas: &Canvas, points: u64, age: f32) {
    let text = format!("+{}", grouped(points));
    let at = canvas.at(canvas.rect.center(), 0.0, -50.0 - 30.0 * age);
    let shadow_at = canvas.at(at, 1.5, 1.5);
    let opacity = (3.0 * (1.0 - age)).min(1.0);
    canvas.text(shadow_at, Align2::CENTER_CENTER, &text, 30.0, theme::HALO.gamma_multiply(opacity));
    canvas.text(at, Align2::CENTER_CENTER, &text, 30.0, INK.gamma_multiply(opacity));
}

fn score(hud: &Hud<'_>, status: Status) {
    const ROW: f32 = 16.0;
    let mut rows = Vec::new();
    if let Some(score) = hud.best_score {
        rows.push(("BEST", score));
    }
    if let Some(score) = hud.rival.and_then(|rival| rival.score) {
        rows.push(("TO BEAT", score));
    }
    let canvas = &hud.canvas;
    let plate = canvas.plate(Align2::LEFT_TOP, vec2(148.0, 58.0 + ROW * rows.len() as f32), Vec2::ZERO);
    let left = |down| canvas.at(plate.left_top(), 11.0, down);
    let right = |down| canvas.at(plate.right_top(), -11.0, down);
    canvas.text(left(14.0), Align2::LEFT_CENTER, "SCORE", 10.0, FAINT);
    canvas.figure(left(36.0), Align2::LEFT_CENTER, &grouped(status.score.into()), 26.0, INK);
    if status.multiplier() > 1 {
        canvas.text(right(14.0), Align2::RIGHT_CENTER, format!("STREAK ×{}", status.multiplier()), 10.0, GOLD);
    }
    for (row, (label, score)) in rows.into_iter().enumerate() {
        let down = 61.0 + ROW * row as f32;
        canvas.text(left(down), Align2::LEFT_CENTER, label, 10.0, FAINT);
        let colour = if status.score > score { GOLD } else { INK };
        canvas.figure(right(down), Align2::RIGHT_CENTER, &grouped(score.into()), 12.0, colour);
    }
}

/// A row of icons, of which `count` out of `most` are lit.
fn pips(canvas: &Canvas, corner: Align2, icon: Icon, count: u32, most: u32, colour: Color32) {
    const PITCH: f32 = 22.0;
    let slots = if most > MOST_PIPS { 4 } else { most };
    let plate = canvas.plate(corner, vec2(slots as f32 * PITCH + 12.0, 32.0), Vec2::ZERO);
    if most > MOST_PIPS {
        let text = format!("{} {count} / {most}", icon.unicode());
        canvas.text(plate.center(), Align2::CENTER_CENTER, text, 16.0, colour);
        return;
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
        let at = |right, down| canvas.at(plate.left_center(), right, down);
        let colour = theme::colour(colour_of(bonus));
        canvas.text(at(15.0, 0.0), Align2::CENTER_CENTER, icon_of(bonus).unicode(), 15.0, colour);
        let share_left = (left_s / full_s).min(1.0) as f32;
        let bar = Rect::from_min_max(at(29.0, -2.5), at(29.0 + 40.0 * share_left, 2.5));
        canvas.painter.rect_filled(bar, bar.height(), colour);
    }
}

/// The icon of a kind of marker, in the HUD and the editor alike.
pub fn icon_of(kind: FlightKind) -> Icon {
    match kind {
        FlightKind::Can => Icon::Cylinder,
        FlightKind::DropZone => Icon::Target,
        FlightKind::Cloud => Icon::Cloud,
        FlightKind::Obstacle => Icon::TriangleAlert,
        FlightKind::Magnet => Icon::Magnet,
        FlightKind::Shield => Icon::Shield,
        FlightKind::DoubleScore => Icon::ChevronsUp,
    }
}
