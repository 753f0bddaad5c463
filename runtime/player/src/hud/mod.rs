//! What is drawn over the game's picture. Each game has a file, and they share the parts here.

mod arcade;
pub mod canvas;
pub mod flight;
mod minimap;
mod race;
mod side_roads;
mod way_map;

use chicane_formats::{Medals, Mode};
use chicane_game::replay::Recording;
use chicane_game::{EventKind, RacerReport, Scene, TICK_S};
use egui::{Align2, Color32, Vec2, vec2};

pub use self::canvas::Canvas;
use self::canvas::{FAINT, GOLD, INK};
pub use self::minimap::Minimap;
use super::{Rival, SpeedUnit};
use chicane_kit::text::lap_time;

/// How long a record or a checkpoint is announced for.
const FLASH_S: f64 = 2.5;
const BLINKS_A_SECOND: f64 = 3.0;
const NO_TIME: &str = "-:--.--";

/// What a lap wins for being fast enough.
struct Medal {
    name: &'static str,
    colour: Color32,
    slowest_s: f64,
}

/// All that a HUD shows.
pub struct Hud<'a> {
    pub canvas: Canvas,
    pub recording: &'a Recording,
    pub scene: &'a Scene,
    pub unit: SpeedUnit,
    /// The player's own, remembered across runs.
    pub best_lap_s: Option<f64>,
    pub best_score: Option<u32>,
    /// The tick at which the player's record last fell.
    pub record_tick: Option<u64>,
    pub rival: Option<&'a Rival>,
    /// The next friend to beat: their name, and their time or score.
    pub friend: Option<&'a (String, String)>,
    pub minimap: &'a mut Minimap,
}

impl Hud<'_> {
    pub fn paint(&mut self) {
        let recording = self.recording;
        let racers = recording.game().racers(recording.venue());
        let Some(car) = racers.get(self.scene.focus) else { return };
        match recording.game().mode() {
            Mode::Arcade => arcade::paint(self, car),
            Mode::Race => race::paint(self, car, &racers),
            Mode::Balloon => flight::paint(self),
        }
        self.next_friend();
    }

    /// In the bottom left corner.
    fn next_friend(&self) {
        const LONGEST_NAME: usize = 14;
        let Some((name, result)) = self.friend else { return };
        let canvas = &self.canvas;
        let name: String = name.chars().take(LONGEST_NAME).collect();
        let plate = canvas.plate(Align2::LEFT_BOTTOM, vec2(136.0, 42.0), Vec2::ZERO);
        let title = format!("BEAT {}", name.to_uppercase());
        canvas.text(canvas.at(plate.left_top(), 11.0, 13.0), Align2::LEFT_CENTER, title, 10.0, FAINT);
        canvas.figure(canvas.at(plate.left_top(), 11.0, 29.0), Align2::LEFT_CENTER, result, 14.0, INK);
    }

    /// The present lap's time under `title`, then the last, the fastest and any to beat, in the top left corner.
    fn lap_times(&self, title: &str, car: &RacerReport<'_>) {
        const ROW: f32 = 16.0;
        let is_lit = self.is_flashing(self.record_tick) && self.blinks();
        let mut rows = vec![
            ("LAST", car.laps.last().map(|lap| lap.time_s), if is_lit { GOLD } else { INK }),
            ("FASTEST", self.best_lap_s, if is_lit { INK } else { GOLD }),
        ];
        if let Some(lap_s) = self.rival.and_then(|rival| rival.lap_s) {
            rows.push(("TO BEAT", Some(lap_s), INK));
        }

        let canvas = &self.canvas;
        let plate = canvas.plate(Align2::LEFT_TOP, vec2(136.0, 60.0 + ROW * rows.len() as f32), Vec2::ZERO);
        let left = |down| canvas.at(plate.left_top(), 11.0, down);
        let right = |down| canvas.at(plate.right_top(), -11.0, down);
        canvas.text(left(14.0), Align2::LEFT_CENTER, title, 10.0, FAINT);
        canvas.figure(left(36.0), Align2::LEFT_CENTER, &lap_time(car.lap_time_s), 26.0, INK);
        for (row, (label, time_s, colour)) in rows.into_iter().enumerate() {
            let down = 61.0 + ROW * row as f32;
            canvas.text(left(down), Align2::LEFT_CENTER, label, 10.0, FAINT);
            match time_s {
                Some(time_s) => canvas.figure(right(down), Align2::RIGHT_CENTER, &lap_time(time_s), 12.0, colour),
                None => canvas.figure(right(down), Align2::RIGHT_CENTER, NO_TIME, 12.0, FAINT),
            }
        }
    }

    fn speedometer(&self, car: &RacerReport<'_>, top_speed_mps: f64) {
        let speed_mps = car.speed_mps.abs();
        self.canvas.speedometer(self.unit.of_mps(speed_mps), self.unit.label(), speed_mps / top_speed_mps);
    }

    fn map(&mut self, racers: usize) {
        self.minimap.paint(&self.canvas, &self.recording.venue().world, self.scene, racers);
    }

    /// Announces a lap that has just set a record, beaten the rival or won a medal. Returns whether it did.
    fn announce_lap(&self, car: &RacerReport<'_>) -> bool {
        let Some(lap) = car.laps.last() else { return false };
        if !is_player(car) || !self.has_just_lapped() {
            return false;
        }
        let result = self.result(lap.time_s);
        if let Some(rival) = self.beaten_rival(lap.time_s) {
            self.canvas.banner(&format!("YOU BEAT {}", rival.name.to_uppercase()), &result, GOLD);
        } else if self.is_flashing(self.record_tick) {
            let colour = if self.blinks() { GOLD } else { INK };
            self.canvas.banner("NEW RECORD", &result, colour);
        } else if let Some(medal) = self.medal(lap.time_s) {
            self.canvas.banner("MEDAL", &result, medal.colour);
        } else {
            return false;
        }
        true
    }

    /// A lap's time, and the medal that it wins.
    fn result(&self, time_s: f64) -> String {
        match self.medal(time_s) {
            Some(medal) => format!("{}  ·  {}", lap_time(time_s), medal.name),
            None => lap_time(time_s),
        }
    }

    fn beaten_rival(&self, time_s: f64) -> Option<&Rival> {
        let rival = self.rival?;
        (time_s < rival.lap_s?).then_some(rival)
    }

    fn medal(&self, time_s: f64) -> Option<Medal> {
        let Medals { gold_s, silver_s, bronze_s } = self.recording.venue().world.level.settings.medals;
        let best_first = [
            Medal { name: "Gold", colour: GOLD, slowest_s: gold_s },
            Medal { name: "Silver", colour: canvas::SILVER, slowest_s: silver_s },
            Medal { name: "Bronze", colour: canvas::BRONZE, slowest_s: bronze_s },
        ];
        best_first.into_iter().find(|medal| time_s <= medal.slowest_s)
    }

    fn has_just_lapped(&self) -> bool {
        let lap_tick = self.last_tick_of(|kind| matches!(kind, EventKind::Lap(_)));
        self.is_flashing(lap_tick)
    }

    /// The last tick, up to the playhead, in which such a thing happened to the player.
    fn last_tick_of(&self, wanted: impl Fn(EventKind) -> bool) -> Option<u64> {
        let marks = self.recording.marks();
        let so_far = &marks[..marks.partition_point(|mark| mark.tick <= self.recording.tick())];
        so_far.iter().rfind(|mark| wanted(mark.event.kind)).map(|mark| mark.tick)
    }

    /// Whether something that happened at `since_tick` is still being announced.
    fn is_flashing(&self, since_tick: Option<u64>) -> bool {
        let Some(since_tick) = since_tick else { return false };
        let ticks_ago = self.recording.tick().checked_sub(since_tick);
        ticks_ago.is_some_and(|ticks| ticks as f64 * TICK_S < FLASH_S)
    }

    /// Whether things that blink are lit just now.
    fn blinks(&self) -> bool {
        (self.scene.time_s * BLINKS_A_SECOND).fract() < 0.5
    }
}

/// Whether a person drives this car, rather than a bot.
fn is_player(car: &RacerReport<'_>) -> bool {
    car.driver == "player"
}
