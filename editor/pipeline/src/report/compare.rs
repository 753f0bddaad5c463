//! Two versions of a level, matched by place on the road.

use std::fmt;

use chicane_world::road::Matching;
use serde::Serialize;

use super::{Corner, KMH_PER_MPS, Report};
use crate::stress::ahead_m;

/// The gain is read at this many places along the lap.
const READINGS: usize = 400;
/// A corner is the same one if its middle has moved no further than this along the road, beyond half its length.
const SAME_CORNER_M: f64 = 30.0;
/// A corner has changed if its radius has by this share, its angle by this much, or its slowest speed by this much.
const RADIUS_SHARE: f64 = 0.03;
const ANGLE_DEG: f64 = 2.0;
const APEX_MPS: f64 = 0.5;

/// How a level differs from an older version.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The old version's lap: flying on a loop, and otherwise standing.
    pub old_time_s: f64,
    /// The length of its road.
    pub old_length_m: f64,
    /// How much quicker the new lap is.
    pub gain_s: f64,
    /// Distances from the start of the new lap, each with the time gained so far and the old lap's speed there.
    pub along: Vec<[f64; 3]>,
    /// Those that are new, gone or different, in the order of the lap.
    pub corners: Vec<CornerChange>,
}

/// One corner that differs. It has an old version, a new one, or both.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CornerChange {
    /// As it was.
    pub old: Option<Corner>,
    /// As it is.
    pub new: Option<Corner>,
    /// How far along the new road it is, or was.
    pub at_m: f64,
}

impl Comparison {
    /// Matches them where they lie together or share a point, so that a change of length puts nothing out of step.
    pub fn between(old: &Report, new: &Report) -> Self {
        let (old_road, road) = (&old.venue.world.road, &new.venue.world.road);
        let (to_old, to_new) = (Matching::new(road, old_road), Matching::new(old_road, road));
        let (mut along, mut old_s, mut last_s) = (Vec::new(), 0.0, None);
        for reading in 0..READINGS {
            let gone_m = new.drive.length_m() * reading as f64 / READINGS as f64;
            let (at_m, old_m) = (new.drive.start_m() + gone_m, to_old.across_m(new.drive.start_m() + gone_m));
            // The old lap may cross its own line anywhere, so its time is added up step by step.
            let clock_s = old.drive.time_at_s(old_m);
            let step_s = clock_s - last_s.replace(clock_s).unwrap_or(clock_s - new.drive.time_at_s(at_m));
            old_s += if step_s < -old.drive.time_s / 2.0 { step_s + old.drive.time_s } else { step_s };
            along.push([gone_m, old_s - new.drive.time_at_s(at_m), old.drive.moment_at(old_m).speed_mps]);
        }

        let mut unmatched: Vec<&Corner> = old.corners.iter().collect();
        let mut corners = Vec::new();
        for corner in &new.corners {
            let apart_m =
                |other: &Corner| ahead_m(old_road, to_old.across_m(corner.middle_m()), other.middle_m()).abs();
            let alike = (0..unmatched.len()).filter(|&index| {
                let other = unmatched[index];
                other.turn == corner.turn && apart_m(other) < SAME_CORNER_M + other.length_m.max(corner.length_m) / 2.0
            });
            let same = alike
                .min_by(|&a, &b| apart_m(unmatched[a]).total_cmp(&apart_m(unmatched[b])))
                .map(|index| unmatched.remove(index));
            let change =
                CornerChange { old: same.cloned(), new: Some(corner.clone()), at_m: road.confine(corner.middle_m()) };
            corners.extend((same.is_none() || !change.differences().is_empty()).then_some(change));
        }
        let gone = unmatched.into_iter().map(|old| CornerChange {
            old: Some(old.clone()),
            new: None,
            at_m: to_new.across_m(old.middle_m()),
        });
        corners.extend(gone);
        corners.sort_by(|a, b| a.at_m.total_cmp(&b.at_m));
        let old_time_s = old.drive.time_s;
        Self { old_time_s, old_length_m: old_road.length_m(), gain_s: old_time_s - new.drive.time_s, along, corners }
    }
}

impl CornerChange {
    fn differences(&self) -> Vec<String> {
        let (Some(old), Some(new)) = (&self.old, &self.new) else { return Vec::new() };
        let mut differences = Vec::new();
        if (new.radius_m / old.radius_m - 1.0).abs() > RADIUS_SHARE {
            differences.push(format!("radius {:.0} m to {:.0} m", old.radius_m, new.radius_m));
        }
        if (new.angle_deg - old.angle_deg).abs() > ANGLE_DEG {
            differences.push(format!("angle {:.0}° to {:.0}°", old.angle_deg, new.angle_deg));
        }
        if (new.apex_mps - old.apex_mps).abs() > APEX_MPS {
            differences.push(format!(
                "apex {:.0} to {:.0} km/h",
                old.apex_mps * KMH_PER_MPS,
                new.apex_mps * KMH_PER_MPS
            ));
        }
        differences
    }
}

impl fmt::Display for CornerChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shape =
            |corner: &Corner| format!("{:.0}° {}, radius {:.0} m", corner.angle_deg, corner.turn, corner.radius_m);
        match (&self.old, &self.new) {
            (Some(old), Some(new)) => {
                let was = if old.number == new.number { String::new() } else { format!(" (was T{})", old.number) };
                write!(f, "{}{was}: {}", new.title(), self.differences().join(", "))
            }
            (None, Some(new)) => write!(f, "{} is new: {}", new.title(), shape(new)),
            (Some(old), None) => write!(f, "The old {} is gone: {}", old.title(), shape(old)),
            (None, None) => Ok(()),
        }
    }
}
