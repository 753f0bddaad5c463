//! How a run ended, for people and as JSON.

use std::fmt;
use std::time::Duration;

use chicane_game::{Game, Lap, RacerReport, TICK_S};
use serde::Serialize;

use crate::output::printable;

#[derive(Serialize)]
pub struct Summary {
    mode: &'static str,
    ticks: u64,
    /// Spent in stepping alone.
    seconds: f64,
    /// As text, because many readers of JSON would round a number this long.
    checksum: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u32>,
    cars: Vec<Car>,
}

#[derive(Serialize)]
struct Car {
    name: String,
    driver: &'static str,
    team: u8,
    position: u32,
    finished: bool,
    resets: u32,
    laps: Vec<Lap>,
}

impl Summary {
    pub fn of(game: &Game, racers: Vec<RacerReport<'_>>, stepping: Duration) -> Self {
        let cars = racers.into_iter().map(|racer| Car {
            name: racer.name.to_owned(),
            driver: racer.driver,
            team: racer.team,
            position: racer.position,
            finished: racer.finished,
            resets: racer.resets,
            laps: racer.laps.to_vec(),
        });
        Self {
            mode: game.mode().name(),
            ticks: game.tick(),
            seconds: stepping.as_secs_f64(),
            checksum: format!("{:016x}", game.checksum()),
            score: game.score(),
            cars: cars.collect(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, seconds, checksum, .. } = self;
        write!(f, "{ticks} ticks ({:.2} s of play) in {seconds:.3} s, checksum {checksum}", *ticks as f64 * TICK_S)?;
        if let Some(score) = self.score {
            return write!(f, "\nScore {score}");
        }
        let mut cars: Vec<&Car> = self.cars.iter().collect();
        cars.sort_by_key(|car| car.position);
        write!(f, "\n\nPlace  Name          Driver     Laps   Best lap  Wall hits  Resets  Finished")?;
        for car in cars {
            write!(f, "\n{car}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Car {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { driver, position, resets, laps, .. } = self;
        let name = printable(&self.name);
        let best_s = laps.iter().map(|lap| lap.time_s).reduce(f64::min);
        let best = best_s.map_or("-".into(), |best_s| format!("{best_s:.2} s"));
        let wall_hits: u32 = laps.iter().map(|lap| lap.wall_hits).sum();
        let finished = if self.finished { "yes" } else { "no" };
        write!(
            f,
            "{position:>5}  {name:<12}  {driver:<9}  {:>4}  {best:>9}  {wall_hits:>9}  {resets:>6}  {finished}",
            laps.len()
        )
    }
}
