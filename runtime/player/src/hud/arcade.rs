use chicane_game::arcade::Ending;
use chicane_game::{EventKind, RacerReport, TICK_S};
use egui::{Align2, Vec2, vec2};

use super::canvas::{ALARM, FAINT, GOLD, INK};
use super::{Hud, way_map};

/// Below this the stage's clock turns red, and blinks.
const HURRY_S: f64 = 10.0;

pub(super) fn paint(hud: &mut Hud<'_>, car: &RacerReport<'_>) {
    let Some(arcade) = hud.recording.game().as_arcade() else { return };
    let world = &hud.recording.venue().world;
    let title = if !arcade.lap_counts() {
        "PRACTICE".to_owned()
    } else if world.level.settings.stage.ends_at_goal {
        "STAGE".to_owned()
    } else {
        let lap = if car.finished { car.laps.len() } else { car.laps.len() + 1 };
        format!("LAP {lap}")
    };
    hud.lap_times(&title, car);
    hud.speedometer(car, world.level.settings.handling.top_speed_mps);
    hud.map(1);
    let time_left_s = arcade.time_left_s(world);
    if let Some(left_s) = time_left_s {
        stage_clock(hud, left_s);
    }
    if arcade.ending().is_some() {
        let end_tick = hud.last_tick_of(|kind| matches!(kind, EventKind::Finish | EventKind::GameOver));
        let since_s = end_tick.map(|tick| (hud.recording.tick() - tick) as f64 * TICK_S);
        way_map::paint(&hud.canvas, world, arcade, since_s);
    }
    if hud.announce_lap(car) {
        return;
    }
    match arcade.ending() {
        Some(Ending::OutOfTime) => hud.canvas.banner("TIME UP", "", ALARM),
        Some(Ending::Finished) => {
            let result = car.laps.last().map(|lap| hud.result(lap.time_s));
            hud.canvas.banner("GOAL", &result.unwrap_or_default(), GOLD);
        }
        None if time_left_s.is_some() => announce_extended_time(hud),
        None => {}
    }
}

/// Shows for a moment after each checkpoint.
fn announce_extended_time(hud: &Hud<'_>) {
    let checkpoint_tick = hud.last_tick_of(|kind| kind == EventKind::Checkpoint);
    if hud.is_flashing(checkpoint_tick) {
        let plate = hud.canvas.plate(Align2::CENTER_TOP, vec2(132.0, 24.0), vec2(0.0, 66.0));
        let colour = if hud.blinks() { GOLD } else { INK };
        hud.canvas.text(plate.center(), Align2::CENTER_CENTER, "EXTENDED TIME", 13.0, colour);
    }
}

fn stage_clock(hud: &Hud<'_>, left_s: f64) {
    let canvas = &hud.canvas;
    let seconds = format!("{:.0}", left_s.ceil());
    let digits = seconds.len().max(2);
    let plate = canvas.plate(Align2::CENTER_TOP, vec2(30.0 + 23.0 * digits as f32, 60.0), Vec2::ZERO);
    let hurried_colour = if hud.blinks() { INK } else { ALARM };
    let colour = if left_s < HURRY_S { hurried_colour } else { GOLD };
    canvas.text(canvas.at(plate.center_top(), 0.0, 12.0), Align2::CENTER_CENTER, "TIME", 10.0, FAINT);
    canvas.figure(canvas.at(plate.center_top(), 0.0, 37.0), Align2::CENTER_CENTER, &seconds, 36.0, colour);
}
