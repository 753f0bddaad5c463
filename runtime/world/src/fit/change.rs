use std::fmt;

use glam::DVec2;

use super::shape::STEEPEST_GRADE;

/// One way in which an imported level differs from its file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Change {
    UnreadColumns(Vec<String>),
    Projected { longitude_deg: f64, latitude_deg: f64 },
    PixelsAsMetres,
    Moved { east_m: f64, north_m: f64 },
    Lowered { by_m: f64 },
    Joined { lines: usize },
    LeftOut { lines: usize },
    WidthsReplaced { width_m: f64 },
    RepeatsDropped { points: usize },
    ReversalsDropped { points: usize },
    ParkingTrimmed { at: DVec2, length_m: f64 },
    OneLapKept { dropped_m: f64 },
    Smoothed { over_m: f64 },
    KinkRounded { at: DVec2, distance_m: f64 },
    GradeLimited { at: DVec2, distance_m: f64, was: f64 },
    Narrowed { at: DVec2, distance_m: f64, from_m: f64, to_m: f64 },
    Bridged { at: DVec2, distance_m: f64, raised_m: f64 },
}

impl Change {
    /// Where it is on the map, if it is in one place.
    pub fn place(&self) -> Option<DVec2> {
        match *self {
            Self::ParkingTrimmed { at, .. }
            | Self::KinkRounded { at, .. }
            | Self::GradeLimited { at, .. }
            | Self::Narrowed { at, .. }
            | Self::Bridged { at, .. } => Some(at),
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
            Self::LeftOut { lines } => write!(f, "Left out {} apart from the longest", count(lines, "line")),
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
        }
    }
}
