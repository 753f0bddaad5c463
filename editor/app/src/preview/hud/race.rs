//! The race's HUD: start lights, position, team score, warnings and results.

use chicane_game::race::{Race, Standing, Warning};
use chicane_game::{EventKind, RacerReport};
use egui::{Align2, Color32, Rect, Stroke, Vec2, vec2};

use super::Hud;
use super::canvas::{ALARM, Canvas, FAINT, GOLD, INK, PLATE};
use crate::ui::text::lap_time;
use crate::ui::theme;

/// The lights come on one a second, and stay green for this long.
const LIGHTS: u32 = 3;
const GREEN_S: f64 = 1.0;
const UNLIT: Color32 = Color32::from_rgb(0x3a, 0x3a, 0x4c);
/// The results list this many cars at most, and the followed one is always among them.
const MOST_ROWS: usize = 8;
const ROW: f32 = 21.0;

/// `car` is the one of `racers` that the camera follows.
pub(super) fn paint(hud: &mut Hud<'_>, car: &RacerReport<'_>, racers: &[RacerReport<'_>]) {
    let (venue, focus) = (hud.recording.venue(), hud.scene.focus);
    let Some(race) = hud.recording.game().as_race() else { return };
    if car.finished || hud.recording.game().is_over() {
        return results(&hud.canvas, race, focus);
    }
    let lap = car.laps.len() as u32 + 1;
    let title = match (race.lap_counts(focus), venue.world.road.is_closed()) {
        (false, _) => "OUT LAP".to_owned(),
        (true, false) => "STAGE".to_owned(),
        (true, true) => format!("LAP {lap} OF {}", race.laps()),
    };
    hud.lap_times(&title, car);
    hud.speedometer(car, venue.world.level.settings.car.top_speed_mps);
    hud.map(racers.len());
    if racers.len() > 1 {
        position(hud, race, car, racers.len());
        team_score(&hud.canvas, race);
    }
    if race.carries_block(focus) {
        let plate = hud.canvas.plate(Align2::CENTER_BOTTOM, vec2(170.0, 26.0), Vec2::ZERO);
        let words = if car.driver == "player" { "BLOCK  ·  SPACE DROPS IT" } else { "CARRYING A BLOCK" };
        hud.canvas.text(plate.center(), Align2::CENTER_CENTER, words, 11.0, GOLD);
    }
    let just_lapped = focus == 0 && hud.is_flashing(hud.last_tick_of(|kind| matches!(kind, EventKind::Lap(_))));
    match (race.countdown_s().filter(|left_s| *left_s > -GREEN_S), race.warning(venue, focus)) {
        (Some(left_s), _) => start_lights(&hud.canvas, left_s),
        (None, Some(warning)) if car.driver == "player" => warn(hud, warning),
        _ if hud.announce_lap(car) => {}
        _ if just_lapped && lap == race.laps() => hud.canvas.banner("FINAL LAP", "", INK),
        _ => {}
    }
}

fn warn(hud: &Hud<'_>, warning: Warning) {
    let (title, advice) = match warning {
        Warning::WrongWay => ("WRONG WAY", "Turn round, or press R to reset"),
        Warning::MissedCheckpoint => ("MISSED A CHECKPOINT", "Go back, or press R to reset"),
        Warning::Stuck => ("STUCK", "Brake to reverse, or press R to reset"),
    };
    hud.canvas.banner(title, advice, if hud.blinks() { ALARM } else { INK });
}

fn start_lights(canvas: &Canvas, left_s: f64) {
    let plate = canvas.plate(Align2::CENTER_CENTER, vec2(156.0, 100.0), vec2(0.0, -72.0));
    for light in 0..LIGHTS {
        let colour = match left_s {
            ..=0.0 => theme::GOOD,
            _ if left_s <= f64::from(LIGHTS - light) => ALARM,
            _ => UNLIT,
        };
        let centre = canvas.at(plate.center_top(), 46.0 * (light as f32 - 1.0), 30.0);
        canvas.painter.circle(centre, 17.0 * canvas.scale, colour, Stroke::new(2.0 * canvas.scale, PLATE));
    }
    let count = if left_s > 0.0 { format!("{:.0}", left_s.ceil()) } else { "GO".to_owned() };
    canvas.text(canvas.at(plate.center_top(), 0.0, 74.0), Align2::CENTER_CENTER, count, 34.0, INK);
}

fn position(hud: &Hud<'_>, race: &Race, car: &RacerReport<'_>, racers: usize) {
    let (canvas, above_friend) = (&hud.canvas, if hud.friend.is_some() { 48.0 } else { 0.0 });
    let plate = canvas.plate(Align2::LEFT_BOTTOM, vec2(136.0, 66.0), Vec2::UP * above_friend);
    let colour = theme::colour(race.team_scores()[usize::from(car.team)].colour);
    let driver = if car.driver == "player" { car.name.to_owned() } else { format!("{} · {}", car.name, car.driver) };
    let within = Canvas { painter: canvas.painter.with_clip_rect(plate), ..*canvas };
    within.text(canvas.at(plate.left_top(), 11.0, 14.0), Align2::LEFT_CENTER, driver.to_uppercase(), 10.0, colour);
    let place = if car.position == 1 { GOLD } else { INK };
    canvas.text(canvas.at(plate.left_bottom(), 11.0, -5.0), Align2::LEFT_BOTTOM, ordinal(car.position), 32.0, place);
    canvas.text(
        canvas.at(plate.right_bottom(), -11.0, -10.0),
        Align2::RIGHT_BOTTOM,
        format!("of {racers}"),
        13.0,
        FAINT,
    );
}

fn ordinal(place: u32) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

/// The points that each team would have if the race ended now.
fn team_score(canvas: &Canvas, race: &Race) {
    let plate = canvas.plate(Align2::CENTER_TOP, vec2(150.0, 46.0), Vec2::ZERO);
    for (team, side) in race.team_scores().iter().zip([-1.0, 1.0]) {
        let (middle, colour) = (canvas.at(plate.center(), side * 37.0, 0.0), theme::colour(team.colour));
        let half = Rect::from_center_size(middle, vec2(70.0, 46.0) * canvas.scale);
        let within = Canvas { painter: canvas.painter.with_clip_rect(half), ..*canvas };
        within.text(canvas.at(middle, 0.0, -11.0), Align2::CENTER_CENTER, team.name.to_uppercase(), 10.0, colour);
        within.figure(canvas.at(middle, 0.0, 7.0), Align2::CENTER_CENTER, &team.points.to_string(), 20.0, INK);
    }
}

fn results(canvas: &Canvas, race: &Race, focus: usize) {
    let standings = race.standings();
    let own = standings.iter().position(|row| row.racer == focus).unwrap_or_default();
    let shown =
        (0..standings.len().min(MOST_ROWS)).map(|place| if place + 1 == MOST_ROWS { place.max(own) } else { place });
    let plate = canvas.plate(Align2::CENTER_CENTER, vec2(400.0, 104.0 + ROW * shown.len() as f32), Vec2::ZERO);
    canvas.painter.rect_filled(plate, 9.0 * canvas.scale, PLATE);
    let (title, colour, detail) = headline(race, &standings);
    let within = Canvas { painter: canvas.painter.with_clip_rect(plate), ..*canvas };
    within.text(canvas.at(plate.center_top(), 0.0, 26.0), Align2::CENTER_CENTER, title, 24.0, colour);
    within.text(canvas.at(plate.center_top(), 0.0, 52.0), Align2::CENTER_CENTER, detail, 13.0, INK);

    let at = |right, down| canvas.at(plate.left_top(), right, down);
    for (right, heading) in [(250.0, "TIME"), (330.0, "BEST LAP"), (384.0, "PTS")] {
        canvas.text(at(right, 80.0), Align2::RIGHT_CENTER, heading, 9.0, FAINT);
    }
    for (line, place) in shown.enumerate() {
        let (row, down) = (&standings[place], 100.0 + ROW * line as f32);
        if row.racer == focus {
            let band = Rect::from_min_max(at(8.0, down - ROW / 2.0), at(392.0, down + ROW / 2.0));
            canvas.painter.rect_filled(band, 4.0 * canvas.scale, INK.gamma_multiply(0.16));
        }
        canvas.figure(at(32.0, down), Align2::RIGHT_CENTER, &(place + 1).to_string(), 12.0, FAINT);
        let team = theme::colour(race.team_scores()[usize::from(row.team)].colour);
        let names = Canvas { painter: canvas.painter.with_clip_rect(plate.with_max_x(at(186.0, 0.0).x)), ..*canvas };
        names.text(at(44.0, down), Align2::LEFT_CENTER, row.name, 12.0, team);
        match row.time_s {
            Some(time_s) => canvas.figure(at(250.0, down), Align2::RIGHT_CENTER, &lap_time(time_s), 12.0, INK),
            None => canvas.text(
                at(250.0, down),
                Align2::RIGHT_CENTER,
                if row.retired { "Retired" } else { "Racing" },
                11.0,
                FAINT,
            ),
        }
        canvas.figure(
            at(330.0, down),
            Align2::RIGHT_CENTER,
            &row.best_lap_s.map(lap_time).unwrap_or_default(),
            12.0,
            FAINT,
        );
        canvas.figure(at(384.0, down), Align2::RIGHT_CENTER, &row.points.to_string(), 12.0, INK);
    }
}

/// Who has won, or is ahead while cars are still out.
fn headline(race: &Race, standings: &[Standing<'_>]) -> (String, Color32, String) {
    let [first, second] = race.team_scores();
    let detail = format!("{} {}  –  {} {}", first.name, first.points, second.points, second.name);
    let is_settled = standings.iter().all(|row| row.time_s.is_some() || row.retired);
    let leader = if first.points > second.points { &first } else { &second };
    match standings {
        [alone] => ((if alone.retired { "RETIRED" } else { "FINISHED" }).to_owned(), GOLD, String::new()),
        _ if first.points == second.points => ((if is_settled { "A DRAW" } else { "LEVEL" }).to_owned(), INK, detail),
        _ => {
            let title = format!("{} {}", leader.name.to_uppercase(), if is_settled { "WINS" } else { "LEADS" });
            (title, theme::colour(leader.colour), detail)
        }
    }
}
