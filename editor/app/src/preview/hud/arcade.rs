use chicane_game::arcade::Ending;
use chicane_game::{EventKind, RacerReport};
use egui::{Align2, Vec2, vec2};

use super::Hud;
use super::canvas::{ALARM, FAINT, GOLD, INK};

/// Below this the stage's clock turns red, and blinks.
const HURRY_S: f64 = 10.0;

pub(super) fn paint(hud: &mut Hud<'_>, car: &RacerReport<'_>) {
    let (world, Some(arcade)) = (&hud.recording.venue().world, hud.recording.game().as_arcade()) else { return };
    let title = match (arcade.lap_counts(), world.level.settings.stage.ends_at_goal) {
        (false, _) => "PRACTICE".to_owned(),
        (true, true) => "STAGE".to_owned(),
        (true, false) => format!("LAP {}", car.laps.len() + usize::from(!car.finished)),
    };
    hud.lap_times(&title, car);
    hud.speedometer(car, world.level.settings.handling.top_speed_mps);
    hud.map(1);
    let time_left_s = arcade.time_left_s(world);
    if let Some(left_s) = time_left_s {
        stage_clock(hud, left_s);
    }
    if hud.announce_lap(car) {
        return;
    }
    match arcade.ending() {
        Some(Ending::OutOfTime) => hud.canvas.banner("TIME UP", "", ALARM),
        Some(Ending::Finished) => {
            hud.canvas.banner("GOAL", &car.laps.last().map(|lap| hud.result(lap.time_s)).unwrap_or_default(), GOLD);
        }
        None if time_left_s.is_some() && hud.is_flashing(hud.last_tick_of(|kind| kind == EventKind::Checkpoint)) => {
            let plate = hud.canvas.plate(Align2::CENTER_TOP, vec2(132.0, 24.0), vec2(0.0, 66.0));
            let colour = if hud.blinks() { GOLD } else { INK };
            hud.canvas.text(plate.center(), Align2::CENTER_CENTER, "EXTENDED TIME", 13.0, colour);
        }
        None => {}
    }
}

fn stage_clock(hud: &Hud<'_>, left_s: f64) {
    let (canvas, seconds) = (&hud.canvas, format!("{:.0}", left_s.ceil()));
    let plate = canvas.plate(Align2::CENTER_TOP, vec2(30.0 + 23.0 * seconds.len().max(2) as f32, 60.0), Vec2::ZERO);
    let colour = match left_s < HURRY_S {
        true if hud.blinks() => INK,
        true => ALARM,
        false => GOLD,
    };
    canvas.text(canvas.at(plate.center_top(), 0.0, 12.0), Align2::CENTER_CENTER, "TIME", 10.0, FAINT);
    canvas.figure(canvas.at(plate.center_top(), 0.0, 37.0), Align2::CENTER_CENTER, &seconds, 36.0, colour);
}
