//! Finds an anchor's place on a version of the roads in which pieces were inserted or deleted.

use std::collections::BTreeMap;
use std::sync::Arc;

use chicane_formats::{Anchor, Id, Level};
use chicane_world::{Network, Road};
use serde_json::{Value, json};

use super::things::{Path, field_at, key_in};

/// Inserting a point can shift the ends of the pieces this far on each side of it.
const REACH: usize = 2;
/// The two roads are the same at a place where they are this close.
const SAME_ROAD_M: f64 = 0.25;

/// An anchor that ends up no further than this from where it was has not been moved.
pub(super) const UNMOVED_M: f64 = 0.5;

/// One version's roads.
pub(super) struct Roads {
    roads: Vec<Arc<Road>>,
    /// For each piece, the index of its road.
    owners: BTreeMap<Id, usize>,
}

impl Roads {
    pub fn of(level: &Level) -> Self {
        let network = Network::of_roads(level);
        let roads: Vec<Arc<Road>> = network.roads().iter().map(|member| member.road.clone()).collect();
        let owners =
            roads.iter().enumerate().flat_map(|(index, road)| road.pieces().iter().map(move |piece| (piece.id, index)));
        Self { owners: owners.collect(), roads }
    }

    pub fn main(&self) -> Option<&Road> {
        self.roads.first().map(Arc::as_ref)
    }

    pub fn road_of(&self, piece: Id) -> Option<&Road> {
        Some(&self.roads[*self.owners.get(&piece)?])
    }

    /// How far apart two anchors are, if they are on one road.
    pub fn apart_m(&self, one: Anchor, other: Anchor) -> Option<f64> {
        let road = self.road_of(one.piece)?;
        let apart_m = (road.distance_of(one)? - road.distance_of(other)?).abs();
        Some(if road.is_closed() { apart_m.min(road.length_m() - apart_m) } else { apart_m })
    }

    /// Whether `to` has other pieces than these round an anchor.
    pub fn differ_round(&self, anchor: Anchor, to: &Self) -> bool {
        let round = |roads: &Self| {
            let road = roads.road_of(anchor.piece)?;
            let index = road.piece_index(anchor.piece)?;
            let ids = |is_ahead: bool| walk(road, index, is_ahead).take(REACH).map(|index| road.pieces()[index].id);
            Some(ids(false).chain(ids(true)).collect::<Vec<Id>>())
        };
        round(self) != round(to)
    }

    /// Whether `to` has split an anchor's own piece, or joined it to another.
    pub fn is_recut(&self, anchor: Anchor, to: &Self) -> bool {
        let next = |roads: &Self| {
            let road = roads.road_of(anchor.piece)?;
            walk(road, road.piece_index(anchor.piece)?, true).next().map(|index| road.pieces()[index].id)
        };
        next(self) != next(to)
    }

    /// The same place on `to`. An anchor whose road is gone stays as it is.
    pub fn carry(&self, anchor: Anchor, to: &Self) -> Anchor {
        let carried = || {
            let from = self.road_of(anchor.piece).filter(|_| self.differ_round(anchor, to))?;
            let to = to.roads.iter().find(|road| road.id() == from.id() && !road.is_empty())?;
            let map = from.frame_of(anchor)?.map();
            let guess_m = by_share_m(anchor, from, to).or_else(|| Some(to.nearest(map)?.distance_m))?;
            let near_m = to.follow(map, to.index_at(guess_m)).distance_m;
            let distance_m = if to.frame_at(near_m).map().distance(map) < SAME_ROAD_M { near_m } else { guess_m };
            let stays = to.distance_of(anchor).is_some_and(|same_m| (same_m - distance_m).abs() < SAME_ROAD_M);
            to.anchor_at(distance_m).filter(|_| !stays)
        };
        carried().unwrap_or(anchor)
    }
}

/// The indices of the pieces ahead of one or behind it, nearest first.
fn walk(road: &Road, index: usize, is_ahead: bool) -> impl Iterator<Item = usize> {
    let count = road.pieces().len();
    let steps = match (road.is_closed(), is_ahead) {
        (true, _) => count - 1,
        (false, true) => count - 1 - index,
        (false, false) => index,
    };
    (1..=steps).map(move |step| if is_ahead { index + step } else { index + count - step } % count)
}

/// As far between the nearest pieces that both roads have, behind and ahead.
fn by_share_m(anchor: Anchor, from: &Road, to: &Road) -> Option<f64> {
    let index = from.piece_index(anchor.piece)?;
    let starts_m = |index: usize| Some([from.pieces()[index].start_m, to.piece(from.pieces()[index].id)?.start_m]);
    let behind_m = [index].into_iter().chain(walk(from, index, false)).find_map(starts_m);
    let (Some(behind_m), Some(ahead_m)) = (behind_m, walk(from, index, true).find_map(starts_m)) else {
        return to.distance_of(anchor);
    };
    let gone_m = |road: &Road, from_m: f64, to_m: f64| (to_m - from_m).rem_euclid(road.length_m());
    let share =
        gone_m(from, behind_m[0], from.distance_of(anchor)?) / gone_m(from, behind_m[0], ahead_m[0]).max(f64::EPSILON);
    Some(to.confine(behind_m[1] + share.min(1.0) * gone_m(to, behind_m[1], ahead_m[1])))
}

/// Every anchor in a thing, by where it is.
pub(super) fn anchors_in(tree: Option<&Value>) -> BTreeMap<Path, Anchor> {
    let mut found = BTreeMap::new();
    tree.into_iter().for_each(|tree| gather(tree, &mut Vec::new(), &mut found));
    found
}

fn gather(tree: &Value, path: &mut Path, found: &mut BTreeMap<Path, Anchor>) {
    let name = path.last().cloned().unwrap_or_default();
    let children: Vec<(String, &Value)> = match tree {
        Value::Array(_) if name == "along" => {
            let anchor = serde_json::from_value(tree.clone()).ok();
            return found.extend(anchor.map(|(piece, along)| (path.clone(), Anchor { piece, along })));
        }
        Value::Array(items) => items.iter().filter_map(|item| Some((key_in(&name, item)?, item))).collect(),
        Value::Object(fields) => fields.iter().map(|(name, field)| (name.clone(), field)).collect(),
        _ => return,
    };
    for (step, child) in children {
        path.push(step);
        gather(child, path, found);
        path.pop();
    }
}

pub(super) fn set_anchor(tree: &mut Option<Value>, path: &[String], anchor: Anchor) {
    if let Some(field) = tree.as_mut().and_then(|tree| field_at(tree, path)) {
        *field = json!([anchor.piece, anchor.along]);
    }
}

/// Moves every anchor of a thing from one version's roads to another's.
pub(super) fn carry_all(tree: &mut Option<Value>, from: &Roads, to: &Roads) {
    for (path, anchor) in anchors_in(tree.as_ref()) {
        set_anchor(tree, &path, from.carry(anchor, to));
    }
}
