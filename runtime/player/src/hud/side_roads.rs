//! What the race's HUD says of side roads: the visits that are owed, and what to do next.

use chicane_formats::{Level, Side};
use chicane_game::EventKind;
use chicane_game::race::{Prompt, Race, Visits};
use egui::{Align2, Color32, vec2};

use super::Hud;
use super::canvas::{ALARM, FAINT, GOLD, INK};
use crate::SpeedUnit;
use chicane_kit::theme;

/// The list under the map has this many rows at most.
const MOST_ROWS: usize = 4;
const ROW: f32 = 16.0;
const BELOW_MAP: f32 = 98.0;
const BELOW_SCORE: f32 = 52.0;

pub(super) fn paint(hud: &Hud<'_>, race: &Race) {
    let (venue, focus) = (hud.recording.venue(), hud.scene.focus);
    list_visits(hud, &race.visits(venue, focus));
    let is_penalised = focus == 0 && hud.is_flashing(hud.last_tick_of(|kind| matches!(kind, EventKind::Penalty(_))));
    let message = match is_penalised {
        true => Some(("PENALTY  ·  ONE VISIT TOO MANY".to_owned(), ALARM)),
        false => race.prompt(venue, focus).and_then(|prompt| words_for(prompt, &venue.world.level, hud.unit)),
    };
    if let Some((words, colour)) = message {
        let canvas = &hud.canvas;
        let plate = canvas.plate(Align2::CENTER_TOP, vec2(290.0, 26.0), vec2(0.0, BELOW_SCORE));
        canvas.within(plate).text(plate.center(), Align2::CENTER_CENTER, words, 11.0, colour);
    }
}

/// A row for each road that has a least or a most, with those that are owed first.
fn list_visits(hud: &Hud<'_>, visits: &[Visits]) {
    let mut rows: Vec<&Visits> = visits.iter().filter(|row| row.least > 0 || row.most.is_some()).collect();
    rows.sort_by_key(|row| row.owed == 0);
    rows.truncate(MOST_ROWS);
    if rows.is_empty() {
        return;
    }
    let (canvas, level) = (&hud.canvas, &hud.recording.venue().world.level);
    let plate = canvas.plate(Align2::RIGHT_TOP, vec2(136.0, 10.0 + ROW * rows.len() as f32), vec2(0.0, BELOW_MAP));
    let names = canvas.within(plate.with_max_x(canvas.at(plate.right_top(), -46.0, 0.0).x));
    for (line, row) in rows.into_iter().enumerate() {
        let down = 13.0 + ROW * line as f32;
        let (count, colour) = match row.most {
            _ if row.owed > 0 => (format!("{}/{}", row.least - row.owed, row.least), GOLD),
            Some(most) if row.excess > 0 => (format!("{}/{most}", row.taken), ALARM),
            Some(most) if row.taken < most => (format!("{}/{most}", row.taken), INK),
            _ => ("DONE".to_owned(), theme::GOOD),
        };
        let name = level.road_label(row.road).to_uppercase();
        names.text(canvas.at(plate.left_top(), 11.0, down), Align2::LEFT_CENTER, name, 10.0, FAINT);
        canvas.text(canvas.at(plate.right_top(), -11.0, down), Align2::RIGHT_CENTER, count, 10.0, colour);
    }
}

fn words_for(prompt: Prompt, level: &Level, unit: SpeedUnit) -> Option<(String, Color32)> {
    const LONGEST_NAME: usize = 14;
    let name = |road| level.road_label(road).to_uppercase().chars().take(LONGEST_NAME).collect::<String>();
    let hand = |side| if side == Side::Left { "LEFT" } else { "RIGHT" };
    Some(match prompt {
        Prompt::Take { road, side, ahead_m, last_chance } => {
            let way = format!("{}  ·  {} {:.0} m", name(road), hand(side), (ahead_m / 10.0).ceil() * 10.0);
            if last_chance { (format!("LAST CHANCE: {way}"), ALARM) } else { (way, GOLD) }
        }
        Prompt::Spent { road } => (format!("{}  ·  NO VISITS LEFT", name(road)), FAINT),
        Prompt::Limit { limit_mps, .. } => (format!("SPEED LIMIT {:.0} {}", unit.of_mps(limit_mps), unit.label()), INK),
        Prompt::Box { side, ahead_m, .. } => (format!("STOP IN YOUR BOX  ·  {} {ahead_m:.0} m", hand(side)), GOLD),
        Prompt::Stopped { left_s, .. } => (format!("PIT STOP  ·  {left_s:.1} s"), theme::GOOD),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use chicane_formats::{IdSource, Mode, RoadPlan};

    use super::*;

    #[test]
    fn a_last_chance_names_the_road_its_side_and_the_distance() {
        let ids = &mut IdSource::seeded(1);
        let mut level = Level::new("Test", Mode::Race, ids);
        level.roads.extend([(); 2].map(|()| RoadPlan::from_points(ids.fresh(), Vec::new(), false)));
        let prompt = Prompt::Take { road: level.roads[1].id, side: Side::Left, ahead_m: 113.0, last_chance: true };
        let expected = ("LAST CHANCE: SIDE ROAD 1  ·  LEFT 120 m".to_owned(), ALARM);
        assert_eq!(words_for(prompt, &level, SpeedUnit::Kmh), Some(expected));
    }
}
