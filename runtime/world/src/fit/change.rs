use std::fmt;

use chicane_formats::Passage;
use glam::DVec2;

use super::shape::STEEPEST_GRADE;
use super::{Candidate, RoleGuess, StartClue};

/// One way in which an imported level differs from its file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    /// The headings of a table's columns that mean nothing to the importer.
    UnreadColumns(Vec<String>),
    /// Longitudes and latitudes were turned into metres from the track's first point.
    Projected {
        /// That point's, positive to the east.
        longitude_deg: f64,
        /// That point's, positive to the north.
        latitude_deg: f64,
    },
    /// A drawing has no true size, so each of its pixels was taken for a metre.
    PixelsAsMetres,
    /// The track lay far from the origin, and its first point was moved there.
    Moved {
        /// How far east that point was.
        east_m: f64,
        /// How far north that point was.
        north_m: f64,
    },
    /// Heights are now measured from the track's lowest point.
    Lowered {
        /// That point's height before. It is negative if the track was raised.
        by_m: f64,
    },
    /// Several of the file's lines were joined end to end.
    Joined {
        /// How many make up the track.
        lines: usize,
    },
    /// Lines that don't join the track were dropped.
    LeftOut {
        /// How many were dropped.
        lines: usize,
    },
    /// The width that was asked for took the place of the file's own.
    WidthsReplaced {
        /// From edge to edge.
        width_m: f64,
    },
    /// Points in the same place as the one before were dropped.
    RepeatsDropped {
        /// How many were dropped.
        points: usize,
    },
    /// Points at which the line doubles back were dropped.
    ReversalsDropped {
        /// How many were dropped.
        points: usize,
    },
    /// Manoeuvres at one end of a recording were cut off.
    ParkingTrimmed {
        /// Where they were, on the map.
        at: DVec2,
        /// How much of the line was cut off.
        length_m: f64,
    },
    /// The line went round more than once, and was cut to one lap.
    OneLapKept {
        /// The length of the rest.
        dropped_m: f64,
    },
    /// Wobbles were evened out.
    Smoothed {
        /// The length of line that each point was averaged over.
        over_m: f64,
    },
    /// A corner too sharp for a road was rounded.
    KinkRounded {
        /// Where it is on the map.
        at: DVec2,
        /// How far along the line it is.
        distance_m: f64,
    },
    /// Heights were cut and filled, to keep the road from being too steep.
    GradeLimited {
        /// The steepest place, on the map.
        at: DVec2,
        /// How far along the line that is.
        distance_m: f64,
        /// The grade that it had, in metres of rise for each metre along.
        was: f64,
    },
    /// The inside of a hairpin was narrowed, so that its edge doesn't fold.
    Narrowed {
        /// Where it is on the map.
        at: DVec2,
        /// How far along the line it is.
        distance_m: f64,
        /// From the centre line to the inner edge, before.
        from_m: f64,
        /// The same, after.
        to_m: f64,
    },
    /// Where the track crosses itself, one pass was raised over the other.
    Bridged {
        /// The crossing, on the map.
        at: DVec2,
        /// How far along the line the upper pass is.
        distance_m: f64,
        /// How much higher that pass was made.
        raised_m: f64,
    },
    /// A line that leaves a road and comes back to one was kept as a side road.
    #[non_exhaustive]
    SideRoadKept {
        /// Where it leaves, on the map.
        at: DVec2,
        /// What the level calls it.
        name: String,
        /// From junction to junction.
        length_m: f64,
        /// How far along the main road it leaves, and how far along it rejoins.
        between_m: [f64; 2],
        /// Whether it is driven against the order of its points in the file.
        turned_round: bool,
        /// Its role, and what that was guessed from.
        guess: RoleGuess,
    },
    /// A line that meets the track at both ends was dropped, because no lap could take it or the level is full.
    #[non_exhaustive]
    SideRoadLeftOut {
        /// Where it starts, on the map.
        at: DVec2,
        /// Its length in the file.
        length_m: f64,
    },
    /// A side road was made narrower, to leave room between it and the road beside it.
    #[non_exhaustive]
    SqueezedIn {
        /// Its middle, on the map.
        at: DVec2,
        /// From edge to edge.
        width_m: f64,
    },
    /// A change to a side road. Its distances are along that road.
    #[non_exhaustive]
    OnSideRoad {
        /// What the level calls the road.
        name: String,
        /// What was done to it.
        change: Box<Change>,
    },
    /// The start grid is not at the line's first point, where a junction is too close or a short cut would skip it.
    #[non_exhaustive]
    StartMoved {
        /// Where it is on the map.
        at: DVec2,
        /// How far along the line it is.
        distance_m: f64,
    },
    /// The start grid is on a straight, because the file gives no start that it could have.
    #[non_exhaustive]
    StartOnStraight {
        /// Where it is on the map.
        at: DVec2,
        /// How far along the line it is.
        distance_m: f64,
    },
    /// What the file's reader left out or worked out.
    Read(String),
    /// The file has other laps or stages than the one that was taken.
    #[non_exhaustive]
    OthersPassedOver {
        /// The one that was taken.
        chosen: Candidate,
        /// The likeliest first.
        others: Vec<Candidate>,
    },
    /// A large part of the file is in no road.
    #[non_exhaustive]
    MuchLeftOut {
        /// Of the length of all its lines.
        share: f64,
    },
    /// A map's ways don't quite meet.
    #[non_exhaustive]
    GapClosed {
        /// The widest gap.
        gap_m: f64,
    },
    /// A map doesn't say which way the road is driven.
    DirectionGuessed,
    /// Part of the road is tagged as one-way in the other direction.
    #[non_exhaustive]
    AgainstOneWay {
        /// The length of that part.
        length_m: f64,
    },
    /// A mapped lap has no first point, so it was given a start.
    StartChosen(StartClue),
    /// The line went up a road and came back down it.
    #[non_exhaustive]
    DetourDropped {
        /// Where it turned round, on the map.
        at: DVec2,
        /// How much of the line was cut out.
        length_m: f64,
    },
    /// The line went round a small loop on its way.
    #[non_exhaustive]
    ExtraTurnDropped {
        /// Where the loop is on the map.
        at: DVec2,
        /// Once round it.
        length_m: f64,
    },
    /// A stretch that is tagged as a bridge or a tunnel was built as one.
    #[non_exhaustive]
    PassageKept {
        /// Where it starts, on the map.
        at: DVec2,
        /// How far along the line that is.
        distance_m: f64,
        /// Along the line.
        length_m: f64,
        /// Which it is.
        passage: Passage,
    },
    /// The road is tagged as unpaved, and so is dirt.
    Unpaved,
    /// The lap and each other way round became layouts, with these names.
    LayoutsMade(Vec<String>),
    /// The level carries this credit for its data.
    Credited(String),
    /// Some of a map's buildings, woods or water were put round the track.
    Surrounded(crate::land::Note),
    /// A polygon that doesn't repeat its first row was taken for a loop.
    PolygonClosed,
    /// A polygon turns at a row that gives no radius.
    #[non_exhaustive]
    RadiusChosen {
        /// Where it is on the map.
        at: DVec2,
        /// Its row among the file's points, counted from 1.
        number: usize,
        /// The radius that it got.
        radius_m: f64,
    },
}

impl Change {
    /// Where it is on the map, if it is in one place.
    pub fn place(&self) -> Option<DVec2> {
        match *self {
            Self::ParkingTrimmed { at, .. }
            | Self::KinkRounded { at, .. }
            | Self::GradeLimited { at, .. }
            | Self::Narrowed { at, .. }
            | Self::Bridged { at, .. }
            | Self::SideRoadKept { at, .. }
            | Self::SideRoadLeftOut { at, .. }
            | Self::SqueezedIn { at, .. }
            | Self::DetourDropped { at, .. }
            | Self::ExtraTurnDropped { at, .. }
            | Self::PassageKept { at, .. }
            | Self::StartOnStraight { at, .. }
            | Self::RadiusChosen { at, .. }
            | Self::StartMoved { at, .. } => Some(at),
            Self::OnSideRoad { ref change, .. } => change.place(),
            _ => None,
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |count: &usize, thing: &str| format!("{count} {thing}{}", if *count == 1 { "" } else { "s" });
        match self {
            Self::UnreadColumns(headings) => write!(f, "Left these columns unread: {}", headings.join(", ")),
            Self::Projected { longitude_deg, latitude_deg } => {
                write!(f, "Projected to metres from longitude {longitude_deg:.5}°, latitude {latitude_deg:.5}°")
            }
            Self::PixelsAsMetres => {
                write!(f, "Took one pixel as one metre: give a length or a scale for its true size")
            }
            Self::Moved { east_m, north_m } => write!(f, "Moved ({east_m:.0}, {north_m:.0}) to the origin"),
            Self::Lowered { by_m } => write!(f, "Measured heights from the lowest point, at {by_m:.0} m"),
            Self::Joined { lines } => write!(f, "Joined {lines} lines end to end"),
            Self::LeftOut { lines } => write!(f, "Left out {}", count(lines, "line")),
            Self::WidthsReplaced { width_m } => write!(f, "Replaced the file's widths with {width_m} m overall"),
            Self::RepeatsDropped { points } => write!(f, "Dropped {}", count(points, "repeated point")),
            Self::ReversalsDropped { points } => {
                write!(f, "Dropped {} where the line doubles back", count(points, "point"))
            }
            Self::ParkingTrimmed { length_m, .. } => write!(f, "Trimmed {length_m:.0} m of parking manoeuvres"),
            Self::OneLapKept { dropped_m } => write!(f, "Kept one lap, and dropped the other {dropped_m:.0} m"),
            Self::Smoothed { over_m } => write!(f, "Smoothed the line over {over_m} m"),
            Self::KinkRounded { distance_m, .. } => write!(f, "Rounded a kink at {distance_m:.0} m"),
            Self::GradeLimited { distance_m, was, .. } => {
                let [limit, was] = [STEEPEST_GRADE, *was].map(|grade| grade * 100.0);
                write!(f, "Limited the grade to {limit:.0}%: it reached {was:.0}% at {distance_m:.0} m")
            }
            Self::Narrowed { distance_m, from_m, to_m, .. } => {
                write!(f, "Narrowed the inside of the hairpin at {distance_m:.0} m from {from_m:.1} to {to_m:.1} m")
            }
            Self::Bridged { distance_m, raised_m, .. } => {
                write!(f, "Raised a bridge by {raised_m:.1} m where the track crosses itself at {distance_m:.0} m")
            }
            Self::SideRoadKept { name, length_m, between_m: [leaves_m, joins_m], turned_round, guess, .. } => {
                write!(f, "Kept {name:?} as a side road of {length_m:.0} m, ")?;
                write!(f, "which leaves at {leaves_m:.0} m and rejoins at {joins_m:.0} m")?;
                if *turned_round {
                    write!(f, ", against the order of its points")?;
                }
                write!(f, ". {guess}")
            }
            Self::SideRoadLeftOut { length_m, .. } => {
                write!(f, "Left out a line of {length_m:.0} m that meets the track twice, but makes no side road")
            }
            Self::SqueezedIn { width_m, .. } => write!(f, "Narrowed it to {width_m:.1} m, to fit beside the track"),
            Self::StartOnStraight { distance_m, .. } => write!(f, "Put the start on the straight at {distance_m:.0} m"),
            Self::Read(note) => write!(f, "{note}"),
            Self::OthersPassedOver { chosen, others } => {
                let next: Vec<String> = others.iter().take(3).map(ToString::to_string).collect();
                write!(
                    f,
                    "Took {chosen}, and passed over {}: {}",
                    count(&others.len(), "other candidate"),
                    next.join(", ")
                )?;
                write!(f, "{}", if others.len() > next.len() { " and more" } else { "" })
            }
            Self::MuchLeftOut { share } => {
                write!(f, "The roads use only {:.0}% of the length of the file's lines", 100.0 * (1.0 - share))
            }
            Self::GapClosed { gap_m } => write!(f, "Joined ways that are up to {gap_m:.0} m apart"),
            Self::DirectionGuessed => {
                write!(f, "No way is tagged as one-way, so it is driven the way that most of it is drawn")
            }
            Self::AgainstOneWay { length_m } => write!(f, "Drove {length_m:.0} m against a one-way tag"),
            Self::StartChosen(StartClue::Marked) => write!(f, "Put the start where the map marks it"),
            Self::StartChosen(StartClue::PitLane) => write!(f, "Put the start beside the pit lane"),
            Self::StartChosen(StartClue::Straight) => write!(f, "Put the start on the straightest part of the lap"),
            Self::DetourDropped { length_m, .. } => {
                write!(f, "Dropped {length_m:.0} m where the line turns round and comes back")
            }
            Self::ExtraTurnDropped { length_m, .. } => {
                write!(f, "Dropped an extra turn of {length_m:.0} m round a loop on the way")
            }
            Self::PassageKept { distance_m, length_m, passage, .. } => {
                let kind = if *passage == Passage::Tunnel { "tunnel" } else { "bridge" };
                write!(f, "Built a {kind} of {length_m:.0} m at {distance_m:.0} m, as it is tagged")
            }
            Self::Unpaved => write!(f, "Made it a dirt road, as it is tagged"),
            Self::LayoutsMade(names) => write!(f, "Made {}: {}", count(&names.len(), "layout"), names.join("; ")),
            Self::Credited(credit) => write!(f, "Kept its credit in the level, for every export: {credit}"),
            Self::Surrounded(note) => write!(f, "{note}"),
            Self::PolygonClosed => write!(f, "Joined the last row to the first, as a loop"),
            Self::RadiusChosen { number, radius_m, .. } => {
                write!(f, "Gave corner {number}, which has no radius, one of {radius_m:.1} m")
            }
            Self::OnSideRoad { name, change } => write!(f, "{name}: {change}"),
            Self::StartMoved { distance_m, .. } => {
                write!(f, "Put the start at {distance_m:.0} m, clear of junctions and short cuts")
            }
        }
    }
}
