//! Guesses what a side road is for, from its name or else from its shape.

use std::fmt;

use chicane_formats::network::Role;

use crate::network::{Network, NetworkRoad};

const PIT_WORDS: [&str; 8] = ["pit", "pits", "pitlane", "pitroad", "box", "boxes", "boxengasse", "stands"];
const ALTERNATIVE_WORDS: [&str; 5] = ["joker", "link", "cut", "shortcut", "bypass"];
/// "Pit Straight" and "Link Corner" are parts of the lap.
const LAP_WORDS: [&str; 6] = ["straight", "corner", "bend", "curve", "turn", "hairpin"];

/// A pit lane's centre line stays this close to the track's, and within this share of its own length.
const PIT_GAP_M: f64 = 60.0;
const PIT_GAP_SHARE: f64 = 0.16;
const SHORTEST_PIT_M: f64 = 120.0;
/// Its length differs from the stretch beside it by no more than this share.
const PIT_LENGTH_SHARE: f64 = 0.2;
/// A side road's gap from the track is measured at every this many segments.
const GAP_STEP: usize = 5;
/// 80 km/h.
pub(super) const PIT_LIMIT_MPS: f64 = 22.2;

/// The role that an import gave a side road. It prints as a sentence that says why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoleGuess {
    role: Role,
    is_from_name: bool,
    widest_gap_m: f64,
    bypassed_m: f64,
}

impl RoleGuess {
    /// What the side road was taken for.
    pub fn role(&self) -> Role {
        self.role
    }

    pub(super) fn of(side: &NetworkRoad, name: &str, network: &Network) -> Self {
        let main = &network.main().road;
        let mut widest_gap_m = 0.0_f64;
        for segment in side.road.segments().iter().step_by(GAP_STEP) {
            let near = main.nearest(segment.near.map()).unwrap_or_default();
            widest_gap_m = widest_gap_m.max(main.frame_at(near.distance_m).map().distance(segment.near.map()));
        }
        let (length_m, bypassed_m) = (side.road.length_m(), side.bypass.map_or(0.0, |bypass| bypass.length_m));
        let runs_beside = length_m >= SHORTEST_PIT_M
            && widest_gap_m <= PIT_GAP_M.min(length_m * PIT_GAP_SHARE)
            && (length_m - bypassed_m).abs() <= bypassed_m * PIT_LENGTH_SHARE;
        let by_shape = if runs_beside && main.is_closed() { Role::Pit } else { Role::Alternative };
        let by_name = role_in_name(name);
        Self { role: by_name.unwrap_or(by_shape), is_from_name: by_name.is_some(), widest_gap_m, bypassed_m }
    }
}

pub(super) fn role_in_name(name: &str) -> Option<Role> {
    let name = name.to_lowercase();
    let has_any = |words: &[&str]| name.split(|letter: char| !letter.is_alphabetic()).any(|word| words.contains(&word));
    if has_any(&LAP_WORDS) {
        None
    } else if has_any(&PIT_WORDS) {
        Some(Role::Pit)
    } else {
        has_any(&ALTERNATIVE_WORDS).then_some(Role::Alternative)
    }
}

impl fmt::Display for RoleGuess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { role, is_from_name, widest_gap_m, bypassed_m } = *self;
        write!(f, "Guessed its role, {}, from its ", role.name())?;
        match (is_from_name, role) {
            (true, _) => write!(f, "name")?,
            (false, Role::Pit) => write!(f, "shape: it runs beside the lap, within {widest_gap_m:.0} m")?,
            (false, _) => write!(f, "shape: it strays {widest_gap_m:.0} m, and bypasses {bypassed_m:.0} m")?,
        }
        if role == Role::Pit {
            write!(f, ". Its speed limit is {:.0} km/h", PIT_LIMIT_MPS * 3.6)?;
        }
        Ok(())
    }
}
