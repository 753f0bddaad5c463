//! Lays out one piece, with stations as far apart as its shape allows.

use chicane_formats::Passage;

use super::plan::Plan;
use super::room::Survey;
use super::{Flank, Station};
use crate::Road;

/// The segments from one station to the next, in the order that they are tried.
const STEPS: [usize; 4] = [8, 4, 2, 1];
/// A kerb's stripe is this many segments long.
pub(crate) const STRIPE_ROWS: usize = 2;
/// How far a slab's inner edge may stray from the road's: up or down, and sideways.
const TOLERANCE_M: (f64, f64) = (0.012, 0.05);
/// How far its outer edge may stray from where a station in its middle would put it.
const OUTER_TOLERANCE_M: f64 = 0.15;

pub(super) fn of(road: &Road, piece: usize, plan: &Plan, survey: &Survey<'_>) -> Vec<Station> {
    let setter = Setter { road, piece, plan, survey };
    let rows = road.pieces()[piece].segments.len();
    let mut stations = vec![setter.station(0)];
    while let Some(near) = stations.last_mut().filter(|near| near.row < rows) {
        let steps = STEPS.into_iter().filter(|step| near.row % step == 0 && near.row + step <= rows);
        let far = steps.map(|step| setter.station(near.row + step)).find(|far| setter.is_true(near, far));
        let Some(far) = far else { break };
        setter.settle_kinds(near, &far);
        stations.push(far);
    }
    stations
}

struct Setter<'a> {
    road: &'a Road,
    piece: usize,
    plan: &'a Plan,
    survey: &'a Survey<'a>,
}

impl Setter<'_> {
    fn station(&self, row: usize) -> Station {
        let piece = &self.road.pieces()[self.piece];
        let index = piece.segments.start + row;
        let frame = if row == 0 { self.road.segments()[index].near } else { *self.road.far(index - 1) };
        let along_m = piece.length_m * row as f64 / piece.segments.len() as f64;
        let (mut flanks, paint) = self.plan.at(self.piece, along_m);
        if self.road.segments()[index.min(piece.segments.end - 1)].style.passage != Passage::Ground {
            flanks = Default::default();
        }
        if flanks.iter().any(|flank| flank.reach_m + flank.terrace_m > 0.0) {
            let rooms =
                self.survey.rooms(&frame, piece.start_m + along_m, flanks.map(|flank| flank.reach_m + flank.terrace_m));
            for (flank, room) in flanks.iter_mut().zip(rooms) {
                // Two roads share one enclosure, as do the ends of a bend. Other stretches each keep their own.
                let shared_m = room.others_m.min(room.bend_m);
                if shared_m < flank.reach_m.min(room.own_m) || room.own_m < 0.0 {
                    flank.fencing = None;
                }
                flank.fit_within(room.own_m.min(shared_m).max(0.0));
            }
        }
        Station { row, frame, flanks, paint }
    }

    fn is_true(&self, near: &Station, far: &Station) -> bool {
        let rows = far.row - near.row;
        if rows == 1 {
            return true;
        }
        let middle = self.station(near.row + rows / 2);
        (0..2).all(|side| {
            let flanks = [near, &middle, far].map(|station| &station.flanks[side]);
            let stray = |out_m: fn(&Flank) -> f64| {
                let [from, at, to] =
                    [near, &middle, far].map(|station| station.point(side, out_m(&station.flanks[side])));
                (at - from).reject_from(to - from)
            };
            let (inner, has_kerb) = (stray(|_| 0.0), flanks.iter().any(|flank| flank.edges_m[0] > 0.0));
            let is_alike = flanks.iter().all(|flank| flank.fencing == flanks[0].fencing) && near.paint == far.paint;
            (rows <= STRIPE_ROWS
                || (!has_kerb && is_alike && stray(|flank| flank.reach_m).length() < OUTER_TOLERANCE_M))
                && inner.y.abs() < TOLERANCE_M.0
                && inner.length() < TOLERANCE_M.1
        })
    }

    /// A slab has the kinds that are asked for at its middle, and a barrier only if both its ends have room for one.
    fn settle_kinds(&self, near: &mut Station, far: &Station) {
        let piece = &self.road.pieces()[self.piece];
        let along_m = piece.length_m * (near.row + far.row) as f64 / 2.0 / piece.segments.len() as f64;
        let (wanted, paint) = self.plan.at(self.piece, along_m);
        near.paint = paint;
        for ((flank, far), wanted) in near.flanks.iter_mut().zip(&far.flanks).zip(wanted) {
            flank.kerb = wanted.kerb;
            flank.fencing = flank.fencing.and(far.fencing).and(wanted.fencing);
        }
    }
}
