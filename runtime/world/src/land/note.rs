//! What laying a level on real land did to it.

use std::fmt;

/// One thing that a designer should know about the result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// The middle of the track was put at this longitude and latitude.
    Placed([f64; 2]),
    /// The heightmap's middle was put under the track's.
    Centred,
    /// The file says where it is and how large, so the size that was given is not used.
    SizeUnused,
    /// The land was kept.
    #[non_exhaustive]
    Kept {
        /// The distance between the file's own heights.
        spacing_m: f64,
        /// The file's lowest height and its highest, in what was kept.
        heights_m: [f64; 2],
        /// The file's height at the level's height of 0.
        datum_m: f64,
    },
    /// The file has no heights for these shares of the road and of the land round it, so they were made up.
    #[non_exhaustive]
    Filled {
        /// From 0 to 1.
        under_road: f64,
        /// From 0 to 1.
        around: f64,
    },
    /// Level ground at a height of 0 was taken for the sea.
    Sea,
    /// A road of sections became a spline.
    MadeSpline,
    /// The roads took the land's heights.
    #[non_exhaustive]
    Evened {
        /// From the lowest road to the highest.
        climb_m: f64,
        /// Rise over run.
        steepest: f64,
        /// The farthest that a road on the ground lies under the land.
        cut_m: f64,
        /// The farthest that one lies over it.
        fill_m: f64,
    },
    /// This many points were added to hold the profile.
    AddedPoints(usize),
    /// The limit on added points left a road this many metres from its profile.
    Coarse(f64),
    /// This many buildings became blocks.
    Buildings(usize),
    /// This many were left out, for standing on a road or for being past the limit.
    BuildingsLeftOut(usize),
    /// The woods became this many scatter rules.
    Woods(usize),
    /// This many lakes were painted.
    Lakes(usize),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Placed([longitude, latitude]) => {
                write!(f, "Put the middle of the track at longitude {longitude:.5}, latitude {latitude:.5}")
            }
            Self::Centred => write!(f, "Put the middle of the heightmap under the middle of the track, north up"),
            Self::SizeUnused => write!(f, "The file knows its own size, so the one that was given is not used"),
            Self::Kept { spacing_m, heights_m: [lowest_m, highest_m], datum_m } => write!(
                f,
                "Kept the land round the track, which lies from {lowest_m:.0} to {highest_m:.0} m in a file with a \
                 height every {spacing_m:.1} m. The level's heights count from {datum_m:.0} m"
            ),
            Self::Filled { under_road, around } => {
                let [under_road, around] = [under_road, around].map(|share| (share * 100.0).ceil());
                write!(
                    f,
                    "Filled in where the file has no heights: {under_road}% of the road, and {around}% of the land round it"
                )
            }
            Self::Sea => write!(f, "Took the level ground at 0 m for the sea"),
            Self::MadeSpline => write!(f, "Converted the sections to a spline, so that they can follow the land"),
            Self::Evened { climb_m, steepest, cut_m, fill_m } => write!(
                f,
                "Gave the road the land's heights: it spans {climb_m:.0} m, at up to {:.0}%, with cuttings of up to \
                 {cut_m:.1} m and embankments of up to {fill_m:.1} m",
                steepest * 100.0
            ),
            Self::AddedPoints(count) => write!(f, "Added {} to hold the road's profile", counted(count, "point")),
            Self::Buildings(count) => write!(f, "Made blocks of {} near the track", counted(count, "building")),
            Self::BuildingsLeftOut(count) => {
                write!(f, "Left out {}, on a road or past the limit", counted(count, "building"))
            }
            Self::Woods(count) => {
                write!(f, "Planted the woods beside the track with {}", counted(count, "scatter rule"))
            }
            Self::Lakes(count) => write!(f, "Painted {} near the track", counted(count, "lake")),
            Self::Coarse(stray_m) => {
                write!(f, "No more points can be added, so the road strays up to {stray_m:.1} m from that profile")
            }
        }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
