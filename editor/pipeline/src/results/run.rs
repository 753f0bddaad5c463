use std::fmt;
use std::time::SystemTime;

use chicane_formats::{Id, Level, Mode, key_of};
use chicane_game::{Game, Venue};

use crate::usage::as_shipped;

/// One state of a level. Edits that can't change a run, such as a new name or new medal times, keep it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Revision {
    pub level: Id,
    pub mode: Mode,
    pub hash: String,
}

impl Revision {
    /// It reads the whole level, so keep it off the UI thread.
    pub fn of(level: &Level) -> Self {
        let mut played = Level { name: String::new(), accepted: Default::default(), ..as_shipped(level) };
        played.settings_mut().medals = Default::default();
        // Save As rewrites these paths, and a replay carries the files under other ones.
        played.assets.iter_mut().for_each(|asset| asset.path.clear());
        Self { level: level.id, mode: level.mode, hash: format!("{:016x}", key_of(&played.to_ron())) }
    }
}

/// What a run is ranked by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The best lap, in seconds.
    Time(f64),
    Score(u32),
}

impl Outcome {
    pub fn score(self) -> Option<u32> {
        if let Self::Score(score) = self { Some(score) } else { None }
    }

    /// A time never beats a score, nor a score a time.
    pub fn beats(self, other: Self) -> bool {
        match (self, other) {
            (Self::Time(own_s), Self::Time(other_s)) => own_s < other_s,
            (Self::Score(own), Self::Score(other)) => own > other,
            _ => false,
        }
    }

    /// The `time_s` and `score` columns.
    pub(super) fn to_columns(self) -> (f64, i64) {
        match self {
            Self::Time(time_s) => (time_s, -1),
            Self::Score(score) => (f64::INFINITY, score.into()),
        }
    }

    pub(super) fn from_columns(time_s: f64, score: i64) -> [Option<Self>; 2] {
        [time_s.is_finite().then_some(Self::Time(time_s)), u32::try_from(score).ok().map(Self::Score)]
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Time(time_s) => {
                let hundredths = (time_s * 100.0).round() as u64;
                f.pad(&format!("{}:{:02}.{:02}", hundredths / 6_000, hundredths / 100 % 60, hundredths % 100))
            }
            Self::Score(score) => score.fmt(f),
        }
    }
}

/// A run to be kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub player: String,
    pub revision: Revision,
    pub level_name: String,
    pub outcome: Outcome,
    /// Only a finished race against others is won or lost.
    pub won: Option<bool>,
    /// Seconds since 1970.
    pub played: i64,
    /// Tells it from the player's other runs, so that opening one replay twice adds it once.
    pub fingerprint: u64,
    /// A replay file, or nothing.
    pub replay: Vec<u8>,
}

impl Run {
    /// The first racer's run, as it stands. `None` until there is a lap or a score to keep.
    pub fn of(game: &Game, venue: &Venue, replay: Vec<u8>) -> Option<Self> {
        let (racers, level) = (game.racers(venue), &venue.world.level);
        let racer = racers.first()?;
        let best_lap = || racer.laps.iter().map(|lap| lap.time_s).reduce(f64::min).map(Outcome::Time);
        let since_1970 = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Some(Self {
            player: racer.name.to_owned(),
            outcome: game.score().filter(|&score| score > 0).map(Outcome::Score).or_else(best_lap)?,
            revision: Revision { mode: game.mode(), ..Revision::of(level) },
            level_name: level.name.clone(),
            won: (racers.len() > 1 && racer.finished).then_some(racer.position == 1),
            played: since_1970.as_secs() as i64,
            fingerprint: game.checksum(),
            replay,
        })
    }
}
