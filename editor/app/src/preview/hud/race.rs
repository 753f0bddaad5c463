use chicane_game::RacerReport;

use super::Hud;

/// `car` is the one of `racers` that the camera follows.
pub(super) fn paint(hud: &mut Hud<'_>, car: &RacerReport<'_>, racers: &[RacerReport<'_>]) {
    let title = format!("LAP {}  ·  {} OF {}", car.laps.len() + usize::from(!car.finished), car.position, racers.len());
    hud.lap_times(&title, car);
    hud.speedometer(car, hud.recording.venue().world.level.settings.car.top_speed_mps);
    hud.map(racers.len());
    hud.announce_lap(car);
}
