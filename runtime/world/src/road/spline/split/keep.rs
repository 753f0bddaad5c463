//! Gives a spline that has gained points the shape that it had. It writes down no more than that takes.

use std::collections::BTreeMap;

use chicane_formats::circuit::Trim;
use chicane_formats::network::End;
use chicane_formats::{Id, Level};

use crate::Network;
use crate::maths::{forward, rounded, wrap_angle};
use crate::road::Road;
use crate::road::spline::channels::Easing;
use crate::road::spline::line::Line;
use crate::road::spline::quintic::Motion;
use crate::road::spline::{Shaping, Spline};

/// A trim that moves the road by less than this is left out.
const SLIGHTEST_M: f64 = 5e-4;
const SLIGHTEST_SHARE: f64 = 2e-4;

/// What a piece must be after a split.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub id: Id,
    pub heading_rad: f64,
    /// The radius and the eases of the corner at its start.
    pub corner: Option<(f64, [f64; 2])>,
    pub is_straight: bool,
    pub motions: [Motion; 2],
    pub easing: Easing,
}

impl Wanted {
    pub fn as_built(road: &Road, index: usize) -> Option<Self> {
        let line = road.line(index)?;
        Some(Self {
            id: road.pieces()[index].id,
            heading_rad: line.from.heading_rad,
            corner: line.corner().map(|corner| (corner.radius_m(), corner.eases_m())),
            is_straight: line.from.is_straight,
            motions: line.motions,
            easing: line.easing,
        })
    }

    pub fn write_corner(&self, level: &mut Level) {
        let Some((radius_m, eases_m)) = self.corner else { return };
        level.change_point_form(self.id, |form| {
            form.radius_m = rounded(radius_m, 3);
            form.eases_m = eases_m.map(|ease_m| rounded(ease_m, 3));
        });
    }
}

/// `road` was built from `before`. Its pieces stay as they were, but for those that `parts` describes.
pub(super) fn shape(level: &mut Level, before: &Level, road: &Road, parts: Vec<Wanted>) {
    let as_built = (0..road.pieces().len()).filter_map(|index| Wanted::as_built(road, index));
    let keeper = Keeper {
        road: road.id(),
        wanted: as_built.chain(parts).map(|wanted| (wanted.id, wanted)).collect(),
        network: before.side_roads().iter().any(|plan| plan.id == road.id()).then(|| Network::of_roads(before)),
    };
    // Each step changes what the next one starts from.
    keeper.keep_junctions(level);
    keeper.keep_corners_and_straights(level);
    keeper.keep_headings(level);
    for (wanted, line) in keeper.pair(level) {
        for end in 0..2 {
            keep_motion(level, wanted, &line, end);
            keep_rises(level, wanted, &line, end);
        }
    }
}

struct Keeper {
    road: Id,
    wanted: BTreeMap<Id, Wanted>,
    /// As it was before, if the road is a side road.
    network: Option<Network>,
}

impl Keeper {
    /// A junction finds its side and its angle from the next point, which may be a new one.
    fn keep_junctions(&self, level: &mut Level) {
        let Some((network, plan)) = self.network.as_ref().zip(level.road_by_id(self.road).cloned()) else { return };
        for (end, held) in End::BOTH.into_iter().zip(network.hold_ends(level, &mut plan.clone())) {
            let old = network.get(self.road).and_then(|side| side.mouth(end));
            if let Some(((new, _), old)) = held.zip(old)
                && let Some(mut junction) = level.junction(self.road, end)
                && (new.side != old.side || (new.angle_rad - old.angle_rad).abs() > 1e-7)
            {
                junction.side = old.side;
                junction.angle_deg = Some(rounded(old.angle_rad.to_degrees(), 5));
                level.set_junction(self.road, end, Some(junction));
            }
        }
    }

    /// Writes down those that only followed from the points, and no longer do. That can change their neighbours.
    fn keep_corners_and_straights(&self, level: &mut Level) {
        for _ in 0..self.wanted.len() + 2 {
            let (before, pairs) = (level.clone(), self.pair(level));
            for (index, (wanted, line)) in pairs.iter().enumerate() {
                let (next, _) = pairs[(index + 1) % pairs.len()];
                let is_kept =
                    |radius_m: f64| line.corner().is_some_and(|now| (now.radius_m() / radius_m - 1.0).abs() < 2e-5);
                if wanted.corner.is_some_and(|(radius_m, _)| !is_kept(radius_m)) {
                    wanted.write_corner(level);
                }
                if wanted.is_straight && !line.from.is_straight {
                    level.change_point_form(wanted.id, |form| form.is_straight = true);
                }
                if !wanted.is_straight && line.from.is_straight {
                    for id in [wanted.id, next.id] {
                        change_trim(level, id, |trim| trim.is_smooth = true);
                    }
                }
            }
            if pairs.iter().all(|(wanted, _)| level.point_form(wanted.id) == before.point_form(wanted.id)) {
                return;
            }
        }
    }

    fn keep_headings(&self, level: &mut Level) {
        for (wanted, line) in self.pair(level).into_iter().filter(|(_, line)| !line.from.is_held) {
            let turn_deg = wrap_angle(wanted.heading_rad - line.from.heading_rad).to_degrees();
            if turn_deg.abs() > 2e-5 {
                change_trim(level, wanted.id, |trim| trim.turn_deg = rounded(trim.turn_deg + turn_deg, 5));
            }
        }
    }

    /// Each piece, with the line that it has now.
    fn pair(&self, level: &Level) -> Vec<(&Wanted, Line)> {
        let Some(mut plan) = level.road_by_id(self.road).cloned() else { return Vec::new() };
        let held = self.network.as_ref().map_or([None; 2], |network| network.hold_ends(level, &mut plan));
        let pins = held.map(|held| held.map(|(_, pin)| pin));
        let spline = Spline { points: plan.points(), closed: plan.closed, shaping: &Shaping::of(level, &plan), pins };
        let pairs = plan.points().iter().zip(spline.lines());
        pairs.filter_map(|(point, line)| Some((self.wanted.get(&point.id)?, line))).collect()
    }
}

fn keep_motion(level: &mut Level, wanted: &Wanted, line: &Line, end: usize) {
    let Some(chord) = line.chord.filter(|_| !(line.from.is_straight && line.straight_m().is_some())) else { return };
    let ahead = forward(line.ends[end].1);
    let speed = (wanted.motions[end].velocity - line.motions[end].velocity).dot(ahead);
    let pull = wanted.motions[end].acceleration - line.motions[end].acceleration;
    if speed.abs().max(pull.length() / 10.0) > SLIGHTEST_M {
        change_trim(level, wanted.id, |trim| {
            let add = |figure: &mut f64, extra_m: f64| *figure = rounded(*figure + extra_m / chord.length_m, 6);
            add(&mut trim.speeds[end], speed);
            add(&mut trim.pulls[end][0], pull.dot(ahead));
            add(&mut trim.pulls[end][1], pull.dot(ahead.perp()));
        });
    }
}

fn keep_rises(level: &mut Level, wanted: &Wanted, line: &Line, end: usize) {
    let extra = wanted.easing.bank_holds[end] - line.easing.bank_holds[end];
    if wanted.easing.twists() && extra.abs() > SLIGHTEST_SHARE {
        change_trim(level, wanted.id, |trim| trim.bank_holds[end] = rounded(trim.bank_holds[end] + extra, 4));
    }
    for channel in 0..4 {
        let extra = wanted.easing.rises[end][channel] - line.easing.rises[end][channel];
        if extra.abs() > SLIGHTEST_M {
            change_trim(level, wanted.id, |trim| {
                trim.rises[end][channel] = rounded(trim.rises[end][channel] + extra, 4)
            });
        }
    }
}

fn change_trim(level: &mut Level, point: Id, change: impl FnOnce(&mut Trim)) {
    level.change_point_form(point, |form| change(form.trim.get_or_insert_default()));
}
