use std::ops::RangeInclusive;

use chicane_formats::{Invalid, limits};

use super::{SHORTEST_ROAD_M, UnfitCorner};
use crate::Cancelled;

/// Why a track can't become a level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ImportError {
    /// An option is outside its limits.
    #[error("the {name} is {value}, but its limits are {} and {}", range.start(), range.end())]
    OutOfRange {
        /// The option, as a message names it.
        name: &'static str,
        /// What it was set to.
        value: f64,
        /// What it may be.
        range: RangeInclusive<f64>,
    },
    /// The line is only this many metres long.
    #[error(
        "its line is {0:.1} m long, and a road needs {SHORTEST_ROAD_M} m: if it isn't in metres, give its scale or length"
    )]
    TooShort(f64),
    /// The line is this many metres long, which is past the limit for a road.
    #[error("{:.1} km of road is past the limit of {} km: if it isn't in metres, give its scale or length", .0 / 1000.0, limits::ROAD_LENGTH_M / 1000.0)]
    TooLong(f64),
    /// The line crosses itself more than this many times.
    #[error("its line crosses itself more than the limit of {0} times, so it can't be one track")]
    Tangled(usize),
    /// An option that reshapes a centre line was given for a table of sections.
    #[error("sections are taken as they are: only a width and barriers can be set for them")]
    SectionsReshaped,
    /// A map of a circuit has no lap, or only one that is small beside a raceway that doesn't close.
    #[error("{}", no_whole_lap(*stage_m, *lap_m))]
    #[non_exhaustive]
    NoWholeLap {
        /// The length of its longest raceway.
        stage_m: f64,
        /// The length of its best lap.
        lap_m: Option<f64>,
    },
    /// No lap is within 5% of the length that was asked for.
    #[error("has no lap within 5% of {length_m:.0} m: {}", nearest(*nearest_m))]
    #[non_exhaustive]
    NoLapOfLength {
        /// What was asked for.
        length_m: f64,
        /// The length of the lap that comes nearest.
        nearest_m: Option<f64>,
    },
    /// A map has many laps, and nothing to say which is a track.
    #[error(
        "is a map of streets with no raceway, so any lap would be a guess: choose one in the editor, or with --list and --pick"
    )]
    OnlyStreets,
    /// A candidate was picked that the file doesn't have.
    #[error("has no candidate {number}: it has {count}")]
    #[non_exhaustive]
    NoSuchCandidate {
        /// Counted from 1.
        number: usize,
        /// How many there are.
        count: usize,
    },
    /// The lines that were picked by hand are none, or branch, or don't meet.
    #[error("the chosen lines don't make one road: choose lines that meet end to end")]
    LinesApart,
    /// Smoothing was asked for a table with corner radii.
    #[error("its corners have exact radii, so it can't be smoothed")]
    PolygonSmoothed,
    /// Some of a polygon's corners need more of the straights beside them than there is.
    #[error("{}: give smaller radii, or move the corners apart", listed(.0))]
    UnfitCorners(Vec<UnfitCorner>),
    /// The level that came out breaks one of the format's limits.
    #[error(transparent)]
    Invalid(#[from] Invalid),
    /// The caller stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// The first few, and a count of the rest.
fn listed(things: &[impl ToString]) -> String {
    const MOST: usize = 6;
    let rest = (things.len() > MOST).then(|| format!("and {} more", things.len() - MOST));
    things.iter().take(MOST).map(ToString::to_string).chain(rest).collect::<Vec<_>>().join("; ")
}

fn no_whole_lap(stage_m: f64, lap_m: Option<f64>) -> String {
    let but = lap_m.map(|lap_m| format!(", but for a small one of {lap_m:.0} m")).unwrap_or_default();
    format!(
        "has no whole lap{but}: its longest raceway is {stage_m:.0} m, and doesn't close. Choose a road in the editor, or with --list and --pick"
    )
}

fn nearest(nearest_m: Option<f64>) -> String {
    nearest_m.map_or("it has no whole lap at all".to_owned(), |nearest_m| format!("the nearest is {nearest_m:.0} m"))
}
