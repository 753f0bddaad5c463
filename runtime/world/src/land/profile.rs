//! From the land under each road to a profile that can be driven.

use chicane_formats::land::Land;
use chicane_formats::{Id, Passage};

use super::Note;
use super::stations::{Chain, Station, Stations};
use crate::maths::{lerp, smoothstep};
use crate::{Cancel, Cancelled};

/// Rise over run. Steeper land is cut and filled.
const STEEPEST: f64 = 0.2;
/// Bumps are averaged out over about this distance each way.
const EVENING_M: f64 = 20.0;
/// The tightest crest or dip. A spline through points on it can be twice as tight.
const VERTICAL_RADIUS_M: f64 = 450.0;
const MOST_ROUNDING_PASSES: usize = 4_000;
/// Roads that were within this height of each other are on one level, and stay so.
const SAME_LEVEL_M: f64 = 2.5;
/// A side road leaves the height of a road beside it over this distance from its edge.
const BESIDE_M: f64 = 40.0;
/// Where one road passes over another, the gap that it had is kept, up to this.
const CLEARANCE_M: f64 = 6.5;
/// The steepest point of a ramp that makes that gap.
const RAMP_GRADE: f64 = 0.06;

/// One road's heights, at its stations.
pub(super) struct Profile {
    pub road: Id,
    heights_m: Vec<f64>,
    step_m: f64,
    is_ring: bool,
}

pub(super) fn evened(
    stations: &Stations,
    land: &Land,
    notes: &mut Vec<Note>,
    cancel: &Cancel,
) -> Result<Vec<Profile>, Cancelled> {
    let land_m = |station: &Station| land.height_at(station.map().x, station.map().y);
    let mut profiles: Vec<Profile> = Vec::new();
    for chain in &stations.chains {
        let heights_m =
            chain.stations.iter().map(|station| beside_earlier(station, land_m(station), stations, &profiles));
        let mut profile =
            Profile { road: chain.road, heights_m: heights_m.collect(), step_m: chain.step_m, is_ring: chain.is_ring };
        profile.span_bridges_and_tunnels(chain);
        profile.limit_grade();
        profile.smooth();
        profile.round_crests_and_dips(cancel)?;
        profile.clear_crossings(stations, &profiles);
        profiles.push(profile);
    }

    let heights_m = || profiles.iter().flat_map(|profile| profile.heights_m.iter().copied());
    let on_ground = stations.all().zip(heights_m()).filter(|(station, _)| station.passage == Passage::Ground);
    let over_land_m: Vec<f64> = on_ground.map(|(station, height_m)| height_m - land_m(station)).collect();
    notes.push(Note::Evened {
        climb_m: heights_m().fold(f64::NEG_INFINITY, f64::max) - heights_m().fold(f64::INFINITY, f64::min),
        steepest: profiles.iter().map(Profile::steepest).fold(0.0, f64::max),
        cut_m: over_land_m.iter().fold(0.0, |most_m, over_m| most_m.max(-over_m)),
        fill_m: over_land_m.iter().fold(0.0, |most_m, over_m| most_m.max(*over_m)),
    });
    Ok(profiles)
}

/// The height that a station aims for: the land's, or that of an earlier road that it meets or runs beside.
fn beside_earlier(station: &Station, land_m: f64, stations: &Stations, earlier: &[Profile]) -> f64 {
    if earlier.is_empty() {
        return land_m;
    }
    let is_level = |other: &Station| (other.frame.position.y - station.frame.position.y).abs() < SAME_LEVEL_M;
    let near = stations.near(station.map(), station.reach_m() + BESIDE_M);
    let near = near.filter(|&(other, _)| other.0 < earlier.len() && is_level(stations.get(other)));
    let Some(((road, index), gap_m)) = near.min_by(|a, b| a.1.total_cmp(&b.1)) else { return land_m };
    lerp(earlier[road].heights_m[index], land_m, smoothstep(0.0, BESIDE_M, gap_m - station.reach_m()))
}

impl Profile {
    pub fn height_at(&self, distance_m: f64) -> f64 {
        let steps = distance_m / self.step_m;
        lerp(self.at(steps as isize), self.at(steps as isize + 1), steps.fract())
    }

    /// Round a ring, or held at the ends of an open road.
    fn index(&self, station: isize) -> usize {
        let count = self.heights_m.len() as isize;
        (if self.is_ring { station.rem_euclid(count) } else { station.clamp(0, count - 1) }) as usize
    }

    fn at(&self, station: isize) -> f64 {
        self.heights_m[self.index(station)]
    }

    fn steepest(&self) -> f64 {
        let rises_m = (0..self.heights_m.len() as isize).map(|station| (self.at(station + 1) - self.at(station)).abs());
        rises_m.fold(0.0, f64::max) / self.step_m
    }

    /// They leave the land, and run straight from the ground at one end to that at the other.
    fn span_bridges_and_tunnels(&mut self, chain: &Chain) {
        let count = chain.stations.len() as isize;
        let mut grounded: Vec<isize> =
            (0..count).filter(|&index| chain.stations[index as usize].passage == Passage::Ground).collect();
        let (Some(&first), Some(&last)) = (grounded.first(), grounded.last()) else { return };
        if self.is_ring {
            grounded.push(first + count);
        } else {
            let (first_m, last_m) = (self.at(first), self.at(last));
            self.heights_m[..first as usize].fill(first_m);
            self.heights_m[last as usize..].fill(last_m);
        }
        for ends in grounded.windows(2) {
            for station in ends[0] + 1..ends[1] {
                let (index, share) = (self.index(station), (station - ends[0]) as f64 / (ends[1] - ends[0]) as f64);
                self.heights_m[index] = lerp(self.at(ends[0]), self.at(ends[1]), share);
            }
        }
    }

    /// Half way between the road that only cuts and the one that only fills.
    fn limit_grade(&mut self) {
        let stations = 0..self.heights_m.len() as isize * if self.is_ring { 2 } else { 1 };
        let [cut_m, filled_m] = [1.0, -1.0].map(|sign| {
            let mut heights_m: Vec<f64> = self.heights_m.iter().map(|height_m| height_m * sign).collect();
            let both_ways =
                stations.clone().map(|at| (at, at - 1)).chain(stations.clone().rev().map(|at| (at, at + 1)));
            for (here, before) in both_ways.map(|(here, before)| (self.index(here), self.index(before))) {
                heights_m[here] = heights_m[here].min(heights_m[before] + STEEPEST * self.step_m);
            }
            heights_m
        });
        self.heights_m = cut_m.iter().zip(filled_m).map(|(cut_m, negated_m)| (cut_m - negated_m) / 2.0).collect();
    }

    fn smooth(&mut self) {
        // Each pass adds half a step squared to the variance.
        let passes = 2.0 * EVENING_M * EVENING_M / (self.step_m * self.step_m).max(1.0);
        for _ in 0..passes as usize {
            self.relax(0.0);
        }
    }

    fn round_crests_and_dips(&mut self, cancel: &Cancel) -> Result<(), Cancelled> {
        let allowed_m = self.step_m * self.step_m / (2.0 * VERTICAL_RADIUS_M);
        for _ in 0..MOST_ROUNDING_PASSES {
            cancel.check()?;
            // Aiming a little lower gets there in far fewer passes.
            if self.relax(0.9 * allowed_m) <= allowed_m {
                break;
            }
        }
        Ok(())
    }

    /// Moves each station towards the line between its neighbours, unless it is within `allowed_m` of that. No grade
    /// grows by this. Returns how far off the farthest was.
    fn relax(&mut self, allowed_m: f64) -> f64 {
        let (count, ends) = (self.heights_m.len() as isize, isize::from(!self.is_ring));
        let off_line_m =
            (ends..count - ends).map(|station| self.at(station) - self.at(station - 1).midpoint(self.at(station + 1)));
        let off_line_m: Vec<f64> = off_line_m.collect();
        for (height_m, off_m) in self.heights_m[ends as usize..].iter_mut().zip(&off_line_m) {
            *height_m -= (off_m - off_m.clamp(-allowed_m, allowed_m)) / 2.0;
        }
        off_line_m.iter().fold(0.0, |most_m, off_m| most_m.max(off_m.abs()))
    }

    /// Wherever it passed over or under itself or an earlier road, it still does.
    fn clear_crossings(&mut self, stations: &Stations, earlier: &[Self]) {
        let (own, chain) = (earlier.len(), &stations.chains[earlier.len()]);
        let mut shifts_m = vec![[0.0_f64; 2]; self.heights_m.len()];
        for (index, station) in chain.stations.iter().enumerate() {
            for ((road, other_index), _) in
                stations.near(station.map(), station.reach_m()).filter(|(other, _)| other.0 <= own)
            {
                let other = stations.get((road, other_index));
                let had_m = station.frame.position.y - other.frame.position.y;
                let room_m = if road == own { chain.way_m(index, other_index) / 2.0 } else { f64::INFINITY };
                // The next stations up a steep road are no crossing.
                let is_crossing = had_m.abs() >= SAME_LEVEL_M && room_m > 2.0 * (station.reach_m() + other.reach_m());
                if !is_crossing || (road == own && !gives_way(station, other)) {
                    continue;
                }
                let has_m = self.heights_m[index] - earlier.get(road).unwrap_or(self).heights_m[other_index];
                let lack_m = had_m.abs().min(CLEARANCE_M) - has_m * had_m.signum();
                if lack_m > 0.0 {
                    self.add_ramps(&mut shifts_m, index, lack_m.copysign(had_m), room_m);
                }
            }
        }
        for (height_m, [down_m, up_m]) in self.heights_m.iter_mut().zip(shifts_m) {
            *height_m += down_m + up_m;
        }
    }

    /// Widens the least and the most shift of each station, to take in a hump or a hollow.
    fn add_ramps(&self, shifts_m: &mut [[f64; 2]], middle: usize, shift_m: f64, room_m: f64) {
        // An S-curve's steepest point is one and a half times its mean, and its bend six times its rise.
        let wanted_m = (1.5 * shift_m.abs() / RAMP_GRADE).max((6.0 * shift_m.abs() * 2.0 * VERTICAL_RADIUS_M).sqrt());
        let ramp_m = wanted_m.min(room_m);
        let steps = ((ramp_m / self.step_m) as isize).min(self.heights_m.len() as isize);
        for step in -steps..=steps {
            let here_m = shift_m * (1.0 - smoothstep(0.0, ramp_m, step.abs() as f64 * self.step_m));
            let [down_m, up_m] = &mut shifts_m[self.index(middle as isize + step)];
            (*down_m, *up_m) = (down_m.min(here_m), up_m.max(here_m));
        }
    }
}

/// Where a road crosses itself the upper part rises, unless the lower is a tunnel.
fn gives_way(station: &Station, other: &Station) -> bool {
    if station.frame.position.y > other.frame.position.y {
        other.passage != Passage::Tunnel
    } else {
        station.passage == Passage::Tunnel
    }
}
