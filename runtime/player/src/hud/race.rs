//! The race's HUD: start lights, position, team score, warnings and results.

use chicane_game::RacerReport;
use chicane_game::race::{Race, Standing, Warning};
use egui::{Align2, Color32, Rect, Stroke, Vec2, vec2};

use super::canvas::{ALARM, Canvas, FAINT, GOLD, INK, PLATE};
use super::{Hud, is_player, side_roads};
use chicane_kit::text::lap_time;
use chicane_kit::theme;

/// The lights come on one a second, and stay green for this long.
const LIGHTS: u32 = 3;
const GREEN_S: f64 = 1.0;
const UNLIT: Color32 = Color32::from_rgb(0x3a, 0x3a, 0x4c);
/// The results list this many cars at most, and the followed one is always among them.
const MOST_ROWS: usize = 8;
const ROW: f32 = 21.0;
/// Where the results' columns end, from the left of their plate.
const TIME_COLUMN: f32 = 250.0;
const BEST_LAP_COLUMN: f32 = 330.0;
const POINTS_COLUMN: f32 = 384.0;

/// The words above the results.
struct Headline {
    title: String,
    colour: Color32,
    detail: String,
}

/// `car` is the one of `racers` that the camera follows.
pub(super) fn paint(hud: &mut Hud<'_>, car: &RacerReport<'_>, racers: &[RacerReport<'_>]) {
    let Some(race) = hud.recording.game().as_race() else { return };
    let world = &hud.recording.venue().world;
    let focus = hud.scene.focus;
    if car.finished || hud.recording.game().is_over() {
        results(&hud.canvas, race, focus);
        return;
    }
    let lap = car.laps.len() as u32 + 1;
    let title = if !race.lap_counts(focus) {
        "OUT LAP".to_owned()
    } else if world.road.is_closed() {
        format!("LAP {lap} OF {}", race.laps())
    } else {
        "STAGE".to_owned()
    };
    hud.lap_times(&title, car);
    hud.speedometer(car, world.level.settings.car.top_speed_mps);
    hud.map(racers.len());
    if racers.len() > 1 {
        position(hud, race, car, racers.len());
        team_score(&hud.canvas, race);
    }
    if race.carries_block(focus) {
        let plate = hud.canvas.plate(Align2::CENTER_BOTTOM, vec2(170.0, 26.0), Vec2::ZERO);
        let words = if is_player(car) { "BLOCK  ·  SPACE DROPS IT" } else { "CARRYING A BLOCK" };
        hud.canvas.text(plate.center(), Align2::CENTER_CENTER, words, 11.0, GOLD);
    }
    side_roads::paint(hud, race);
    announce(hud, race, car, lap);
}

/// The middle of the picture has room for one thing, so this shows the most urgent.
fn announce(hud: &Hud<'_>, race: &Race, car: &RacerReport<'_>, lap: u32) {
    let focus = hud.scene.focus;
    if let Some(left_s) = race.countdown_s()
        && left_s > -GREEN_S
    {
        start_lights(&hud.canvas, left_s);
        return;
    }
    if is_player(car)
        && let Some(warning) = race.warning(hud.recording.venue(), focus)
    {
        warn(hud, warning);
        return;
    }
    if hud.announce_lap(car) {
        return;
    }
    if focus == 0 && lap == race.laps() && hud.has_just_lapped() {
        hud.canvas.banner("FINAL LAP", "", INK);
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
        let colour = if left_s <= 0.0 {
            theme::GOOD
        } else if left_s <= f64::from(LIGHTS - light) {
            ALARM
        } else {
            UNLIT
        };
        let centre = canvas.at(plate.center_top(), 46.0 * (light as f32 - 1.0), 30.0);
        canvas.painter.circle(centre, 17.0 * canvas.scale, colour, Stroke::new(2.0 * canvas.scale, PLATE));
    }
    let count = if left_s > 0.0 { format!("{:.0}", left_s.ceil()) } else { "GO".to_owned() };
    canvas.text(canvas.at(plate.center_top(), 0.0, 74.0), Align2::CENTER_CENTER, count, 34.0, INK);
}

fn position(hud: &Hud<'_>, race: &Race, car: &RacerReport<'_>, racers: usize) {
    let canvas = &hud.canvas;
    let above_friend = if hud.friend.is_some() { 48.0 } else { 0.0 };
    let plate = canvas.plate(Align2::LEFT_BOTTOM, vec2(136.0, 66.0), Vec2::UP * above_friend);

    let team_colour = theme::colour(race.team_scores()[usize::from(car.team)].colour);
    let driver = if is_player(car) { car.name.to_owned() } else { format!("{} · {}", car.name, car.driver) };
    let driver_at = canvas.at(plate.left_top(), 11.0, 14.0);
    canvas.within(plate).text(driver_at, Align2::LEFT_CENTER, driver.to_uppercase(), 10.0, team_colour);

    let place_colour = if car.position == 1 { GOLD } else { INK };
    let place_at = canvas.at(plate.left_bottom(), 11.0, -5.0);
    canvas.text(place_at, Align2::LEFT_BOTTOM, ordinal(car.position), 32.0, place_colour);

    let count_at = canvas.at(plate.right_bottom(), -11.0, -10.0);
    canvas.text(count_at, Align2::RIGHT_BOTTOM, format!("of {racers}"), 13.0, FAINT);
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
        let middle = canvas.at(plate.center(), side * 37.0, 0.0);
        let colour = theme::colour(team.colour);
        let half = Rect::from_center_size(middle, vec2(70.0, 46.0) * canvas.scale);
        let within = canvas.within(half);
        within.text(canvas.at(middle, 0.0, -11.0), Align2::CENTER_CENTER, team.name.to_uppercase(), 10.0, colour);
        within.figure(canvas.at(middle, 0.0, 7.0), Align2::CENTER_CENTER, &team.points.to_string(), 20.0, INK);
    }
}

fn results(canvas: &Canvas, race: &Race, focus: usize) {
    let standings = race.standings();
    let lines = standings.len().min(MOST_ROWS);
    let plate = canvas.plate(Align2::CENTER_CENTER, vec2(400.0, 104.0 + ROW * lines as f32), Vec2::ZERO);
    // A second coat, since a table is hard to read over the picture.
    canvas.painter.rect_filled(plate, 9.0 * canvas.scale, PLATE);

    let Headline { title, colour, detail } = headline(race, &standings);
    let within = canvas.within(plate);
    within.text(canvas.at(plate.center_top(), 0.0, 26.0), Align2::CENTER_CENTER, title, 24.0, colour);
    within.text(canvas.at(plate.center_top(), 0.0, 52.0), Align2::CENTER_CENTER, detail, 13.0, INK);

    let at = |right, down| canvas.at(plate.left_top(), right, down);
    for (right, heading) in [(TIME_COLUMN, "TIME"), (BEST_LAP_COLUMN, "BEST LAP"), (POINTS_COLUMN, "PTS")] {
        canvas.text(at(right, 80.0), Align2::RIGHT_CENTER, heading, 9.0, FAINT);
    }
    let own_place = standings.iter().position(|row| row.racer == focus).unwrap_or_default();
    for line in 0..lines {
        let place = if line + 1 == MOST_ROWS { line.max(own_place) } else { line };
        let row = &standings[place];
        let down = 100.0 + ROW * line as f32;
        if row.racer == focus {
            let band = Rect::from_min_max(at(8.0, down - ROW / 2.0), at(392.0, down + ROW / 2.0));
            canvas.painter.rect_filled(band, 4.0 * canvas.scale, INK.gamma_multiply(0.16));
        }
        result_row(canvas, race, row, place, plate, down);
    }
}

/// One car's line of the results, `down` from the top of their `plate`. The winner's `place` is 0.
fn result_row(canvas: &Canvas, race: &Race, row: &Standing<'_>, place: usize, plate: Rect, down: f32) {
    let at = |right| canvas.at(plate.left_top(), right, down);
    canvas.figure(at(32.0), Align2::RIGHT_CENTER, &(place + 1).to_string(), 12.0, FAINT);

    let team_colour = theme::colour(race.team_scores()[usize::from(row.team)].colour);
    let names = canvas.within(plate.with_max_x(at(if row.penalty_s > 0.0 { 140.0 } else { 186.0 }).x));
    if row.penalty_s > 0.0 {
        canvas.text(at(186.0), Align2::RIGHT_CENTER, format!("+{:.0} s", row.penalty_s), 11.0, ALARM);
    }
    names.text(at(44.0), Align2::LEFT_CENTER, row.name, 12.0, team_colour);

    if let Some(time_s) = row.time_s {
        canvas.figure(at(TIME_COLUMN), Align2::RIGHT_CENTER, &lap_time(time_s), 12.0, INK);
    } else {
        let state = if row.retired { "Retired" } else { "Racing" };
        canvas.text(at(TIME_COLUMN), Align2::RIGHT_CENTER, state, 11.0, FAINT);
    }
    if let Some(best_lap_s) = row.best_lap_s {
        canvas.figure(at(BEST_LAP_COLUMN), Align2::RIGHT_CENTER, &lap_time(best_lap_s), 12.0, FAINT);
    }
    canvas.figure(at(POINTS_COLUMN), Align2::RIGHT_CENTER, &row.points.to_string(), 12.0, INK);
}

/// Who has won, or is ahead while cars are still out.
fn headline(race: &Race, standings: &[Standing<'_>]) -> Headline {
    if let [alone] = standings {
        let title = if alone.retired { "RETIRED" } else { "FINISHED" };
        return Headline { title: title.to_owned(), colour: GOLD, detail: String::new() };
    }
    let [first, second] = race.team_scores();
    let detail = format!("{} {}  –  {} {}", first.name, first.points, second.points, second.name);
    let is_settled = standings.iter().all(|row| row.time_s.is_some() || row.retired);
    if first.points == second.points {
        let title = if is_settled { "A DRAW" } else { "LEVEL" };
        return Headline { title: title.to_owned(), colour: INK, detail };
    }
    let leader = if first.points > second.points { &first } else { &second };
    let verb = if is_settled { "WINS" } else { "LEADS" };
    let title = format!("{} {verb}", leader.name.to_uppercase());
    Headline { title, colour: theme::colour(leader.colour), detail }
}
