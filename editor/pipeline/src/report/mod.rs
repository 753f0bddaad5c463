//! The design report: what a circuit engineer would read from the ace's lap, and what they would change.

mod compare;
mod corners;
mod cuts;
mod drive;
mod html;
mod lap;
mod racing;
mod room;
mod rules;
mod sight;
mod visibility;
mod ways;

use chicane_formats::{Id, IdSource, Kind, Level, Object, Place, Span};
use chicane_game::{StartError, Venue};
use chicane_world::{Cancel, Cancelled, Road};

pub use self::compare::{Comparison, CornerChange};
pub use self::corners::Corner;
pub use self::cuts::Cut;
pub use self::drive::{Drive, Moment};
pub use self::html::page;
pub use self::lap::Lap;
pub use self::racing::{Overtaking, Racing};
pub use self::sight::BlindSpot;
pub use self::ways::{Layout, Way};
use crate::checks::{self, Problem};
use crate::run_off::passes;

const KMH_PER_MPS: f64 = 3.6;

/// All that the ace's lap says of a level.
#[derive(Clone)]
#[non_exhaustive]
pub struct Report {
    /// What was driven.
    pub venue: Venue,
    /// The lap that the rest is read from.
    pub drive: Drive,
    /// That lap as a whole.
    pub lap: Lap,
    /// In order of number.
    pub corners: Vec<Corner>,
    /// The lap itself, and then the lap by each side road.
    pub ways: Vec<Way>,
    /// In the level's order.
    pub layouts: Vec<Layout>,
    /// In order of corner.
    pub blind_spots: Vec<BlindSpot>,
    /// The greatest gain first.
    pub cuts: Vec<Cut>,
    /// What to change. Each is a warning, with its fixes.
    pub findings: Vec<Problem>,
}

/// Why a level has no report. Each reads as the end of a sentence.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ReportError {
    /// It is an arcade run, a flight or an arena.
    #[error("the report reads the ace's lap of a road, so it needs a race level that has one")]
    NoRace,
    /// The race can't start.
    #[error(transparent)]
    Start(#[from] StartError),
    /// The ace did not get round without being put back on the road.
    #[error("the ace gets stuck {distance_m:.0} m along the road: mend the problems that its checks list first")]
    #[non_exhaustive]
    Stuck {
        /// Where.
        distance_m: f64,
    },
    /// The caller stopped it.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

/// Drives a race level, and reads the report from that. The same level always gives the same report.
pub fn report(venue: &Venue, cancel: &Cancel) -> Result<Report, ReportError> {
    let world = &venue.world;
    let track = venue.track.as_deref().filter(|_| !world.road.is_empty()).ok_or(ReportError::NoRace)?;
    let (drive, restarts) = drive::record(venue, cancel)?;
    let passes = passes(world, &world.road, track.line());
    let corners = corners::all(track.course(), &drive, &passes);
    let lap = Lap::of(&world.road, &drive);
    let mut blind_spots = sight::all(track.course(), &drive, &corners);
    blind_spots.extend(visibility::all(world, &drive, &corners));
    blind_spots.sort_by_key(|spot| spot.corner);
    let (cuts, layouts) =
        rayon::join(|| cuts::all(venue, track, &drive, &restarts, cancel), || ways::layouts(world, cancel));
    cancel.check()?;

    let mut findings: Vec<Problem> = cuts.iter().map(|cut| cut.finding(track.course(), &corners)).collect();
    findings.extend(blind_spots.iter().map(|spot| spot.finding(world, &corners)));
    findings.extend(corners.iter().filter_map(|corner| room::finding(world, corner, &passes)));
    findings.extend(rules::findings(track.course()));
    let (findings, ways) = (checks::finish(&world.level, findings), ways::all(world, track, &lap));
    Ok(Report { venue: venue.clone(), drive, lap, corners, ways, layouts, blind_spots, cuts, findings })
}

/// What a finding at a distance along the road is about, so that it can be accepted by itself.
fn piece_at(road: &Road, distance_m: f64) -> Id {
    road.pieces()[road.segments()[road.index_at(road.confine(distance_m))].piece as usize].id
}

/// `span`'s own end is replaced.
fn add_span(
    level: &mut Level,
    road: &Road,
    name: &str,
    (ends_m, span): ([f64; 2], Span),
    ids: &mut IdSource,
) -> Option<Id> {
    let [start, end] = ends_m.map(|end_m| road.anchor_at(road.confine(end_m)));
    let object = Object::new(Kind::Span(Span { end: end?, ..span }), Place::by_road(start?, 0.0));
    Some(level.add(Object { name: name.to_owned(), ..object }, ids))
}
