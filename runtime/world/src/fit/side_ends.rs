//! Fits the ends of a side line to the roads that it meets. Its points are a metre apart.

use chicane_formats::Side;
use chicane_formats::network::{End, Junction};
use glam::DVec2;

use super::line::{Line, Station};
use crate::maths::lerp;
use crate::network::{Network, RoadPlace};
use crate::road::Frame;

/// A point this close to a centre line is on it.
const ON_LINE_M: f64 = 1.0;
/// A line that starts by running along a road keeps no more than this many points of that.
const MOST_SHARED: usize = 60;
/// A line's direction at a junction is measured over this many points.
const DIRECTION_POINTS: usize = 6;
/// The same, to tell which way it is driven.
const BEARING_POINTS: usize = 20;
/// An end that stops beside a road is carried on to it at no finer an angle.
const FINEST_REACH_DEG: f64 = 15.0;
/// A junction at less of an angle is tangent.
const TANGENT_DEG: f64 = 2.0;
/// A side road starts on no more than this share of its parent's far half.
const FAR_SHARE: f64 = 0.7;

/// The place on a road's centre line that is nearest to a point.
#[derive(Clone, Copy)]
pub(super) struct Foot {
    pub place: RoadPlace,
    pub frame: Frame,
    /// From there to the point.
    pub gap_m: f64,
}

impl Foot {
    pub fn of(map: DVec2, network: &Network) -> Option<Self> {
        let (road, near) = network.nearest(map)?;
        Self::at(RoadPlace::new(road, near.distance_m), map, network)
    }

    fn at(place: RoadPlace, map: DVec2, network: &Network) -> Option<Self> {
        let frame = network.frame_at(place)?;
        Some(Self { place, frame, gap_m: frame.map().distance(map) })
    }
}

/// The junction at one end of a line, and whether the line leaves it backwards and so has to swing round.
pub(super) struct Landing {
    pub junction: Junction,
    pub doubles_back: bool,
}

/// Whether the line is driven in the order of its points. `None` if its shape doesn't say.
pub(super) fn runs_forwards(line: &Line, network: &Network) -> Option<bool> {
    /// Out of 2, for a line that is tangent at both ends.
    const CLEAR_AGREEMENT: f64 = 0.6;
    /// No side road cuts the lap down to less than this share.
    const LEAST_LAP_SHARE: f64 = 0.3;
    /// Two stretches within this share of a lap of each other are as long.
    const EVEN_SHARE: f64 = 0.1;

    let (main, last) = (&network.main().road, line.points.len() - 1);
    let (first_foot, last_foot) = (Foot::of(line.points[0].map, network)?, Foot::of(line.points[last].map, network)?);
    let ahead_m = network.ahead_m(network.progress_m(first_foot.place)?, network.progress_m(last_foot.place)?);
    if !main.is_closed() {
        return Some(ahead_m > 0.0);
    }
    let chord = |from: usize, to: usize| (line.points[to].map - line.points[from].map).normalize_or_zero();
    let reach = BEARING_POINTS.min(last);
    let agreement =
        chord(0, reach).dot(first_foot.frame.forward()) + chord(last - reach, last).dot(last_foot.frame.forward());
    let behind_m = main.length_m() - ahead_m;
    let lap_m = line.length_m() + if agreement > 0.0 { behind_m } else { ahead_m };
    if agreement.abs() > CLEAR_AGREEMENT && lap_m > main.length_m() * LEAST_LAP_SHARE {
        return Some(agreement > 0.0);
    }
    ((ahead_m - behind_m).abs() > main.length_m() * EVEN_SHARE).then_some(ahead_m < behind_m)
}

/// Brings one end of the line onto its parent's centre line, and returns the junction there.
pub(super) fn land(line: &mut Line, end: End, network: &Network) -> Option<Landing> {
    if end == End::Leaves {
        return land_start(line, 1.0, network);
    }
    line.reverse();
    let landing = land_start(line, -1.0, network);
    line.reverse();
    landing
}

/// `ahead` is 1 where the line runs the same way as its parent, and -1 where it has been turned round.
fn land_start(line: &mut Line, ahead: f64, network: &Network) -> Option<Landing> {
    let is_on_line = |point: &&Station| Foot::of(point.map, network).is_some_and(|foot| foot.gap_m < ON_LINE_M);
    let shared = line.points.iter().take_while(is_on_line).count();
    line.points.drain(..shared.saturating_sub(MOST_SHARED));
    let foot = reach_parent(line, ahead, network)?;

    // It lies on the side on which it first gets clear.
    let parent = network.road(foot.place.road)?;
    let (mut segment, mut laterals_m) = (parent.index_at(foot.place.distance_m), Vec::new());
    for point in &line.points {
        let near = parent.follow(point.map, segment);
        segment = near.segment;
        laterals_m.push(near.lateral_m);
        if near.offset.abs() > 1.0 {
            break;
        }
    }
    let sign = laterals_m.last()?.signum();
    let direction = start_direction(line);
    let angle_rad = libm::atan2(direction.dot(foot.frame.right()) * sign, direction.dot(foot.frame.forward()) * ahead);
    let angle_deg = if angle_rad.abs().to_degrees() > 90.0 { 90.0 } else { angle_rad.to_degrees().max(0.0) };

    // Its far edge must not stick out on the parent's other side.
    let far_side = usize::from(sign * ahead < 0.0);
    for (point, lateral_m) in line.points.iter_mut().zip(laterals_m) {
        let room_m = foot.frame.lateral_m(-sign).abs() * FAR_SHARE + (lateral_m * sign).max(0.0);
        point.widths_m[far_side] = point.widths_m[far_side].min(room_m / libm::cos(angle_deg.to_radians()).max(1e-3));
    }
    let mut junction = Junction::new(network.anchor_at(foot.place)?, if sign < 0.0 { Side::Left } else { Side::Right });
    junction.angle_deg = (angle_deg >= TANGENT_DEG).then_some(angle_deg.round());
    Some(Landing { junction, doubles_back: angle_rad.abs().to_degrees() > 100.0 })
}

fn start_direction(line: &Line) -> DVec2 {
    (line.points[line.step(0, DIRECTION_POINTS as isize)].map - line.points[0].map).normalize_or_zero()
}

/// Moves the line's start onto the nearest centre line, or carries it on to there.
fn reach_parent(line: &mut Line, ahead: f64, network: &Network) -> Option<Foot> {
    let start = line.points[0];
    let mut foot = Foot::of(start.map, network)?;
    if foot.gap_m < ON_LINE_M {
        let shift = foot.frame.map() - start.map;
        let count = BEARING_POINTS.min(line.points.len() - 1);
        for (index, point) in line.points.iter_mut().enumerate().take(count) {
            point.map += shift * (1.0 - index as f64 / count as f64);
        }
        return Some(foot);
    }
    let along = start_direction(line).dot(foot.frame.forward()) * ahead;
    let angle_rad = libm::acos(along.clamp(0.0, 1.0)).max(FINEST_REACH_DEG.to_radians());
    let back_m = foot.gap_m / libm::tan(angle_rad);
    let distance_m = network.road(foot.place.road)?.confine(foot.place.distance_m - back_m * ahead);
    foot = Foot::at(RoadPlace::new(foot.place.road, distance_m), start.map, network)?;
    line.points.insert(0, Station { map: foot.frame.map(), ..start });
    *line = line.resampled(1.0);
    Some(foot)
}

/// Tilts the whole line, so that each end is at its parent's height.
pub(super) fn match_heights(line: &mut Line, junctions: [Junction; 2], network: &Network) -> Option<()> {
    let last = line.points.len() - 1;
    let first_rise_m = network.frame_of(junctions[0].anchor)?.position.y - line.points[0].height_m;
    let last_rise_m = network.frame_of(junctions[1].anchor)?.position.y - line.points[last].height_m;
    for (index, point) in line.points.iter_mut().enumerate() {
        point.height_m += lerp(first_rise_m, last_rise_m, index as f64 / last as f64);
    }
    Some(())
}
