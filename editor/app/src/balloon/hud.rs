//! What the player sees over a flight, and how the pointer flies it.

use chicane_formats::FlightKind;
use chicane_game::balloon::{BONUSES, Flight, Status};
use chicane_game::{Input, Rules, TICK_S, Venue};
use chicane_pipeline::results::{Outcome, Rival};
use chicane_world::flight::colour_of;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Vec2, vec2};
use lucide_icons::Icon;

use super::icon_of;
use crate::ui::{text, theme};

/// The HUD is laid out for a view of this size, and scaled to fit.
const USUAL_SIZE: Vec2 = vec2(560.0, 420.0);
const MARGIN: f32 = 12.0;
const DROP_SHOWS_S: f64 = 1.3;
/// Past this many, cans and lives are counted and not drawn one by one.
const MOST_PIPS: u32 = 10;
/// The pointer reaches the balloon's limit at this share of the way to the view's edge.
const POINTER_REACH: f64 = 0.8;
const THICK_MIST: f64 = 0.3;

/// Adds the pointer to `input`. `pointer` is where it is held down, from (0, 0) at the view's top left to (1, 1).
///
/// It wipes wherever it goes, and steers unless a key does. While the mist is thick it only wipes.
pub fn steer_by_pointer(input: Input, pointer: Option<Vec2>, flight: &Flight, venue: &Venue) -> Input {
    let Some(pointer) = pointer else { return input };
    let right_m = (f64::from(pointer.x) * 2.0 - 1.0) / POINTER_REACH * venue.world.level.settings.balloon.reach_m;
    let is_steering = input.steer() == 0.0 && flight.mist() < THICK_MIST;
    let mut steered =
        Input::new(0.0, 0.0, if is_steering { flight.steer_towards(venue, right_m) } else { input.steer() });
    (steered.action, steered.wipe) =
        (input.action, Some([pointer.x, pointer.y].map(|share| (share * 255.0).round() as u8)));
    steered
}

/// `best` is the player's own record, and `rival` the next friend to beat.
pub fn hud(
    painter: &Painter,
    view: Rect,
    flight: &Flight,
    venue: &Venue,
    best: Option<Outcome>,
    rival: Option<&Rival>,
) {
    let hud = Hud { painter, view, scale: (view.size() / USUAL_SIZE).min_elem().clamp(0.7, 2.2) };
    let (status, rules) = (flight.status(), &venue.world.level.settings.balloon);
    let best = best.map(|best| if let Outcome::Score(best) = best { best } else { 0 });
    hud.score(status, best, rival);
    hud.pips(Align2::RIGHT_TOP, Icon::Heart, [status.lives, rules.lives], theme::ERROR);
    hud.pips(
        Align2::CENTER_BOTTOM,
        icon_of(FlightKind::Can),
        [status.load, rules.load_limit],
        theme::colour(colour_of(FlightKind::Can)),
    );
    hud.bonuses(status, rules.bonus_s);

    let since_drop =
        status.last_drop.map(|(points, tick)| (points, (flight.tick() - tick) as f64 * TICK_S / DROP_SHOWS_S));
    if flight.is_over() {
        hud.game_over(status.score, best);
    } else if let Some((points, age)) = since_drop.filter(|(_, age)| *age < 1.0) {
        let colour = theme::colour(colour_of(FlightKind::DropZone)).gamma_multiply((3.0 * (1.0 - age)).min(1.0) as f32);
        hud.text(
            hud.at(Align2::CENTER_CENTER, vec2(0.0, -60.0 - 30.0 * age as f32)),
            Align2::CENTER_CENTER,
            &format!("+{}", text::grouped(points.into())),
            30.0,
            colour,
        );
    } else if flight.mist() > THICK_MIST {
        hud.text(
            hud.at(Align2::CENTER_BOTTOM, vec2(0.0, -44.0)),
            Align2::CENTER_BOTTOM,
            "Drag or press Space to wipe",
            13.0,
            theme::STRONG,
        );
    }
}

struct Hud<'a> {
    painter: &'a Painter,
    view: Rect,
    scale: f32,
}

impl Hud<'_> {
    fn at(&self, corner: Align2, shift: Vec2) -> Pos2 {
        corner.pos_in_rect(&self.view.shrink(MARGIN * self.scale)) + shift * self.scale
    }

    fn font(&self, size: f32) -> FontId {
        theme::bold((size * self.scale).round())
    }

    /// With a shadow, so that it reads on sky, snow and mist alike.
    fn text(&self, at: Pos2, align: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        let shadow = theme::HALO.gamma_multiply(f32::from(colour.a()) / 255.0);
        self.painter.text(at + Vec2::splat(self.scale), align, text, self.font(size), shadow);
        self.painter.text(at, align, text, self.font(size), colour)
    }

    fn card(&self, rect: Rect) {
        self.painter.rect_filled(rect, 8.0 * self.scale, theme::HALO);
    }

    fn score(&self, status: Status, best: Option<u32>, rival: Option<&Rival>) {
        let (backing, corner) = (self.painter.add(egui::Shape::Noop), self.at(Align2::LEFT_TOP, vec2(9.0, 4.0)));
        let mut written = self.text(corner, Align2::LEFT_TOP, &text::grouped(status.score.into()), 26.0, theme::STRONG);
        if status.multiplier() > 1 {
            let streak = format!(" ×{}", status.multiplier());
            written |= self.text(
                written.right_center(),
                Align2::LEFT_CENTER,
                &streak,
                16.0,
                theme::colour(colour_of(FlightKind::DropZone)),
            );
        }
        let best = best.map(|best| format!("Best {}", text::grouped(best.max(status.score).into())));
        let rival = rival.map(|rival| match rival.outcome {
            Outcome::Score(score) => format!("Beat {}: {}", rival.name, text::grouped(score.into())),
            outcome => format!("Beat {}: {outcome}", rival.name),
        });
        for (line, colour) in [(best, theme::TEXT), (rival, theme::WARNING)] {
            written |=
                line.map_or(written, |line| self.text(written.left_bottom(), Align2::LEFT_TOP, &line, 12.0, colour));
        }
        self.painter.set(
            backing,
            egui::Shape::rect_filled(written.expand2(vec2(9.0, 4.0) * self.scale), 8.0 * self.scale, theme::HALO),
        );
    }

    /// A row of icons, of which `count` out of `most` are lit.
    fn pips(&self, corner: Align2, icon: Icon, [count, most]: [u32; 2], colour: Color32) {
        const PITCH: f32 = 22.0;
        let slots = if most > MOST_PIPS { 4 } else { most };
        let card =
            corner.anchor_size(self.at(corner, Vec2::ZERO), vec2(slots as f32 * PITCH + 12.0, 30.0) * self.scale);
        self.card(card);
        if most > MOST_PIPS {
            self.text(
                card.center(),
                Align2::CENTER_CENTER,
                &format!("{} {count} / {most}", icon.unicode()),
                16.0,
                colour,
            );
            return;
        }
        for slot in 0..slots {
            let at = card.left_center() + Vec2::X * (6.0 + PITCH * (slot as f32 + 0.5)) * self.scale;
            let (size, colour) = if slot < count { (18.0, colour) } else { (13.0, theme::STRONG.gamma_multiply(0.3)) };
            self.painter.text(at, Align2::CENTER_CENTER, icon.unicode(), self.font(size), colour);
        }
    }

    fn bonuses(&self, status: Status, full_s: f64) {
        let running = BONUSES.into_iter().zip(status.bonuses_s).filter(|(_, left_s)| *left_s > 0.0);
        for (row, (bonus, left_s)) in running.enumerate() {
            let corner = self.at(Align2::RIGHT_TOP, vec2(0.0, 36.0 + 30.0 * row as f32));
            let (card, colour) =
                (Align2::RIGHT_TOP.anchor_size(corner, vec2(78.0, 26.0) * self.scale), theme::colour(colour_of(bonus)));
            self.card(card);
            self.text(
                card.left_center() + Vec2::X * 15.0 * self.scale,
                Align2::CENTER_CENTER,
                &icon_of(bonus).unicode().to_string(),
                15.0,
                colour,
            );
            let bar = vec2(40.0 * (left_s / full_s).min(1.0) as f32, 5.0) * self.scale;
            self.painter.rect_filled(
                Align2::LEFT_CENTER.anchor_size(card.left_center() + Vec2::X * 29.0 * self.scale, bar),
                bar.y,
                colour,
            );
        }
    }

    fn game_over(&self, score: u32, best: Option<u32>) {
        self.card(Rect::from_center_size(self.view.center(), vec2(240.0, 120.0) * self.scale));
        let verdict = match best {
            Some(best) if best > score => format!("Your best is {}", text::grouped(best.into())),
            _ if score > 0 => "Your best yet".to_owned(),
            _ => "Drop cans on a ring to score".to_owned(),
        };
        for (down, line, size) in
            [(-38.0, "Game over".to_owned(), 16.0), (-2.0, text::grouped(score.into()), 38.0), (36.0, verdict, 13.0)]
        {
            self.text(
                self.at(Align2::CENTER_CENTER, Vec2::Y * down),
                Align2::CENTER_CENTER,
                &line,
                size,
                theme::STRONG,
            );
        }
    }
}
