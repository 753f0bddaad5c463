use std::fmt;
use std::time::SystemTime;

use chicane_formats::{Id, Level, Mode};
use chicane_game::{Game, GameplayKey, Venue};

/// One state of a level. An edit that keeps its [`GameplayKey`], such as a new name or a moved tree, keeps it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Revision {
    /// The level's id, which all its revisions share.
    pub level: Id,
    /// The game that it is played in, which need not be the level's own.
    pub mode: Mode,
    /// Its [`GameplayKey`], as text.
    pub hash: String,
}

impl Revision {
    /// The level's revision in its own game. It reads the whole level, so keep it off the UI thread.
    pub fn of(level: &Level) -> Self {
        Self::in_mode(level, level.mode)
    }

    pub(super) fn in_mode(level: &Level, mode: Mode) -> Self {
        Self { level: level.id, mode, hash: GameplayKey::of(level, mode).to_string() }
    }
}

/// What a run is ranked by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The best lap, in seconds.
    Time(f64),
    /// A flight's points. More is better.
    Score(u32),
}

impl Outcome {
    /// The points, unless it is a time.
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
    /// The player's name. An unknown one gets a profile.
    pub player: String,
    /// The ranking that it joins.
    pub revision: Revision,
    /// What the level was called at the time.
    pub level_name: String,
    /// Its best lap or its score.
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
        let mode = game.mode();
        Some(Self {
            player: racer.name.to_owned(),
            outcome: game.score().filter(|&score| score > 0).map(Outcome::Score).or_else(best_lap)?,
            revision: Revision { level: level.id, mode, hash: GameplayKey::of_world(&venue.world, mode).to_string() },
            level_name: level.name.clone(),
            won: (racers.len() > 1 && racer.finished).then_some(racer.position == 1),
            played: since_1970.as_secs() as i64,
            fingerprint: game.checksum(),
            replay,
        })
    }
}
