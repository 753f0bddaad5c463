//! A replay whose game's rules have changed since. It can't be simulated again, so its stored poses are told instead.

use std::fmt;

use chicane_formats::io;
use chicane_formats::replay::{POSE_TICKS, RecordedPose, Replay};
use chicane_game::replay::Script;
use chicane_game::{Entrant, TICK_S};
use serde::Serialize;

use super::Args;
use super::telemetry::Telemetry;
use crate::output::{self, printable};

/// Lap times that are read from poses are right to this much.
const SAME_LAP_S: f64 = 0.001;

/// The fields of a simulated run's summary. Those that poses don't hold are null.
#[derive(Serialize)]
struct Summary {
    mode: &'static str,
    from_poses: bool,
    ticks: u64,
    seconds: f64,
    /// The last that was recorded.
    checksum: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u32>,
    cars: Vec<Car>,
}

#[derive(Serialize)]
struct Car {
    name: String,
    driver: Option<&'static str>,
    team: Option<u8>,
    position: Option<u32>,
    /// `None` if it may have finished after its last pose.
    finished: Option<bool>,
    resets: Option<u32>,
    laps: Vec<Lap>,
}

#[derive(Serialize)]
struct Lap {
    time_s: f64,
    wall_hits: Option<u32>,
}

pub(super) fn play(args: &Args, replay: &Replay) -> anyhow::Result<()> {
    if let Some(path) = &args.telemetry {
        io::stream_atomically(path, |file| {
            let mut telemetry = Telemetry::start(file)?;
            telemetry.add_poses(replay)?;
            telemetry.finish()
        })?;
    }
    let summary = Summary::of(replay);
    if args.json { output::json(&summary) } else { output::line(summary) }
}

impl Summary {
    fn of(replay: &Replay) -> Self {
        let entrants = Script::setup_of(replay).map(|setup| setup.entrants).unwrap_or_default();
        let played_ticks = replay.checksums.len().saturating_sub(1) as u64;
        let ends_on_pose = played_ticks.is_multiple_of(POSE_TICKS);
        let mut cars = Vec::new();
        for (index, poses) in replay.poses.iter().enumerate() {
            cars.push(Car::of(index, entrants.get(index), poses, ends_on_pose));
        }
        if let (Some(player), Some(best_s), 0) =
            (cars.first_mut(), replay.heading.best_lap_s, replay.heading.first_tick)
        {
            player.add_lap_unless_seen(best_s);
        }
        Self {
            mode: replay.heading.mode.name(),
            from_poses: true,
            ticks: replay.heading.first_tick + played_ticks,
            seconds: 0.0,
            checksum: format!("{:016x}", replay.checksums.last().copied().unwrap_or_default()),
            score: replay.heading.score,
            cars,
        }
    }
}

impl Car {
    fn of(index: usize, entrant: Option<&Entrant>, poses: &[RecordedPose], ends_on_pose: bool) -> Self {
        let mut laps = Vec::new();
        let mut finished = false;
        for pair in poses.windows(2) {
            let (before, after) = (pair[0], pair[1]);
            if after.laps <= before.laps {
                continue;
            }
            // The clock starts again at the line, or stops there for a car that has finished.
            finished = after.lap_time_s >= before.lap_time_s;
            let to_line_s = POSE_TICKS as f64 * TICK_S - f64::from(after.lap_time_s);
            let time_s = if finished { f64::from(after.lap_time_s) } else { f64::from(before.lap_time_s) + to_line_s };
            laps.push(Lap { time_s, wall_hits: None });
        }
        Self {
            name: entrant.map_or_else(|| format!("Car {}", index + 1), |entrant| entrant.name.clone()),
            driver: None,
            team: entrant.map(|entrant| entrant.team),
            position: None,
            finished: (finished || ends_on_pose).then_some(finished),
            resets: None,
            laps,
        }
    }

    /// A run stops at its last finish, which mostly falls after the last pose. The heading has it if it was the best.
    fn add_lap_unless_seen(&mut self, time_s: f64) {
        if self.laps.iter().all(|lap| lap.time_s > time_s + SAME_LAP_S) {
            self.laps.push(Lap { time_s, wall_hits: None });
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { ticks, checksum, .. } = self;
        let play_s = *ticks as f64 * TICK_S;
        write!(f, "{ticks} ticks ({play_s:.2} s of play) from stored poses, recorded checksum {checksum}")?;
        if let Some(score) = self.score {
            return write!(f, "\nScore {score}");
        }
        write!(f, "\n\nName          Laps   Best lap  Finished")?;
        for car in &self.cars {
            let best_s = car.laps.iter().map(|lap| lap.time_s).reduce(f64::min);
            let best = best_s.map_or("-".into(), |best_s| format!("{best_s:.2} s"));
            let finished = match car.finished {
                Some(true) => "yes",
                Some(false) => "no",
                None => "not stored",
            };
            write!(f, "\n{:<12}  {:>4}  {best:>9}  {finished}", printable(&car.name), car.laps.len())?;
        }
        Ok(())
    }
}
