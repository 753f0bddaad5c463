//! Guesses what a side road is for, from its name or else from its shape.

use std::fmt;

use crate::network::PIT_LIMIT_MPS;
use chicane_formats::network::Role;

use crate::network::{Network, NetworkRoad};

/// A pit lane's centre line stays this close to the track's, and within this share of its own length.
const PIT_GAP_M: f64 = 60.0;
const PIT_GAP_SHARE: f64 = 0.16;
const SHORTEST_PIT_M: f64 = 120.0;
/// Its length differs from the stretch beside it by no more than this share.
const PIT_LENGTH_SHARE: f64 = 0.2;
/// A side road's gap from the track is measured at every this many segments.
const GAP_STEP: usize = 5;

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

    /// `known` is its role if that is settled, and whether its name or its tags did that.
    pub(super) fn of(side: &NetworkRoad, known: Option<(Role, bool)>, network: &Network) -> Self {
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
        let (role, is_from_name) = known.unwrap_or((by_shape, false));
        Self { role, is_from_name, widest_gap_m, bypassed_m }
    }
}

impl fmt::Display for RoleGuess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { role, is_from_name, widest_gap_m, bypassed_m } = *self;
        write!(f, "Guessed its role, {}, from its ", role.name())?;
        match (is_from_name, role) {
            (true, _) => write!(f, "name or tags")?,
            (false, Role::Pit) => write!(f, "shape: it runs beside the lap, within {widest_gap_m:.0} m")?,
            (false, _) => write!(f, "shape: it strays {widest_gap_m:.0} m, and bypasses {bypassed_m:.0} m")?,
        }
        if role == Role::Pit {
            write!(f, ". Its speed limit is {:.0} km/h", PIT_LIMIT_MPS * 3.6)?;
        }
        Ok(())
    }
}
