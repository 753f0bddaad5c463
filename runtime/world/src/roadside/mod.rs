//! What lies outward from each road's edges: kerbs, bands of ground and barriers.
//!
//! A level says what each side should have. Where roads or the legs of a bend are close, they share the
//! ground between them. Finding that is slow, so a piece is laid out when it is first asked for.

mod flank;
mod plan;
mod room;
mod stations;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use chicane_assets::Catalog;
use chicane_formats::{Id, Level};
use glam::DVec3;

pub use self::flank::{Fencing, Flank, Paint, RAISED_KERB_M, USUAL_KERB_M};
use self::plan::{Layers, Plan};
use self::room::Neighbours;
pub(crate) use self::stations::STRIPE_ROWS;
use crate::maths::lerp;
use crate::road::Frame;
use crate::{Network, ObjectIndex};

/// The roadsides of every [built](Network::built) road.
#[derive(Default)]
pub struct Roadsides {
    network: Arc<Network>,
    /// For each road. `None` for one with nothing beside it.
    plans: Vec<Option<Plan>>,
    laid: Vec<Vec<OnceLock<Arc<Laid>>>>,
    neighbours: OnceLock<Neighbours>,
    store: Arc<Mutex<BTreeMap<u64, Arc<Laid>>>>,
}

/// The roadsides of one piece.
#[derive(Debug, Default)]
struct Laid {
    key: u64,
    stations: Vec<Station>,
}

/// A cross-section of a road and both its sides. Its kinds and its paint hold as far as the next.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Station {
    /// Its segment's place in its piece.
    pub row: usize,
    /// The road's own cross-section.
    pub frame: Frame,
    /// The left side, and the right.
    pub flanks: [Flank; 2],
    /// The paint of the road and its kerbs.
    pub paint: Paint,
}

/// The road from one station to the next.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Slab<'sides> {
    /// The index of its first segment.
    pub segment: usize,
    /// Its near end, and its far one.
    pub ends: [&'sides Station; 2],
}

/// What one build of the roadsides leaves for the next.
#[derive(Default)]
pub(crate) struct RoadsideCache {
    layers: Layers,
    last: Arc<Roadsides>,
}

impl RoadsideCache {
    pub fn build(
        &mut self,
        level: &Level,
        objects: &ObjectIndex,
        catalog: &Catalog,
        network: &Arc<Network>,
    ) -> Arc<Roadsides> {
        let has_changed = self.layers.update(level, objects, catalog);
        if !has_changed && (self.layers.is_empty() || Arc::ptr_eq(&self.last.network, network)) {
            return self.last.clone();
        }
        let roads = network.built().roads();
        let plans: Vec<Option<Plan>> = roads.iter().map(|member| self.layers.plan(&member.road)).collect();
        let laid =
            plans.iter().map(|plan| (0..plan.as_ref().map_or(0, Plan::pieces)).map(|_| OnceLock::new()).collect());
        let (network, store) = (network.clone(), self.last.store.clone());
        self.last = Arc::new(Roadsides { network, laid: laid.collect(), plans, neighbours: OnceLock::new(), store });
        self.last.clone()
    }
}

impl Roadsides {
    /// Whether no road has anything beside it, or any paint of its own.
    pub fn is_empty(&self) -> bool {
        self.plans.iter().all(Option::is_none)
    }

    /// The slabs that start within some segments of a road, in order.
    pub fn slabs(&self, road: Id, segments: Range<usize>) -> impl Iterator<Item = Slab<'_>> {
        self.pieces_of(road, segments.clone()).flat_map(move |(first, laid)| {
            let slabs = laid
                .stations
                .windows(2)
                .map(move |ends| Slab { segment: first + ends[0].row, ends: [&ends[0], &ends[1]] });
            let segments = segments.clone();
            slabs.filter(move |slab| segments.contains(&slab.segment))
        })
    }

    /// The slab that a segment of a road is part of.
    pub fn slab_at(&self, road: Id, segment: usize) -> Option<Slab<'_>> {
        let (first, laid) = self.pieces_of(road, segment..segment + 1).next()?;
        let far = laid.stations.partition_point(|station| first + station.row <= segment);
        let ends = [laid.stations.get(far.checked_sub(1)?)?, laid.stations.get(far)?];
        Some(Slab { segment: first + ends[0].row, ends })
    }

    /// A hash of the roadsides of the pieces that these segments are on. It is 0 where there are none.
    pub fn key(&self, road: Id, segments: Range<usize>) -> u64 {
        self.pieces_of(road, segments).fold(0, |key, (_, laid)| crate::memo::key_of_bits([key, laid.key]))
    }

    /// No less than how far anything reaches beyond a piece's edges, level ground included. It lays nothing out.
    pub fn most_reach_m(&self, road: Id, piece: usize) -> f64 {
        self.plan(road).map_or(0.0, |(_, plan)| plan.most_reach_m(piece))
    }

    /// The sides that the level asks for, `along_m` from a piece's start, whatever room there is. It lays nothing out.
    pub fn wanted(&self, road: Id, piece: usize, along_m: f64) -> [Flank; 2] {
        self.plan(road).map(|(_, plan)| plan.at(piece, along_m).0).unwrap_or_default()
    }

    /// A hash of all that [`Self::wanted`] reads for a piece. It is 0 where nothing is asked for.
    pub fn wanted_key(&self, road: Id, piece: usize) -> u64 {
        self.plan(road).map_or(0, |(_, plan)| plan.key(piece))
    }

    fn plan(&self, road: Id) -> Option<(usize, &Plan)> {
        let index = self.network.built().index_of(road)?;
        Some((index, self.plans.get(index)?.as_ref()?))
    }

    /// Each piece with a roadside that some segments are on, after the index of its first segment.
    fn pieces_of(&self, road: Id, segments: Range<usize>) -> impl Iterator<Item = (usize, &Laid)> {
        self.plan(road).into_iter().flat_map(move |(index, plan)| {
            let road = &self.network.built().roads()[index].road;
            let on = road.segments().get(segments.start..segments.end.min(road.segments().len())).unwrap_or_default();
            let pieces =
                on.first().zip(on.last()).map_or(0..0, |(first, last)| first.piece as usize..last.piece as usize + 1);
            let pieces = pieces.filter(move |&piece| plan.key(piece) != 0 && !road.pieces()[piece].segments.is_empty());
            pieces.map(move |piece| {
                (
                    road.pieces()[piece].segments.start,
                    &**self.laid[index][piece].get_or_init(|| self.lay(index, piece, plan)),
                )
            })
        })
    }

    fn lay(&self, road: usize, piece: usize, plan: &Plan) -> Arc<Laid> {
        let network = self.network.built();
        let near = self.neighbours.get_or_init(|| Neighbours::new(network)).near(network, road, piece, plan);
        let key = near.key(plan.key(piece));
        let store = || self.store.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = store().get(&key) {
            return known.clone();
        }
        let laid =
            Arc::new(Laid { key, stations: stations::of(&network.roads()[road].road, piece, plan, &near.survey()) });
        let mut store = store();
        // Those that no world holds any longer make way.
        if store.len() > 2 * self.laid.iter().map(Vec::len).sum::<usize>() {
            store.retain(|_, known| Arc::strong_count(known) > 1);
        }
        store.insert(key, laid.clone());
        laid
    }
}

impl Station {
    /// The point `out_m` beyond the left edge (0) or the right (1), at that edge's height.
    pub fn point(&self, side: usize, out_m: f64) -> DVec3 {
        self.frame.point(if side == 0 { -self.frame.left_m - out_m } else { self.frame.right_m + out_m })
    }
}

impl Slab<'_> {
    /// How many segments long it is.
    pub fn rows(&self) -> usize {
        self.ends[1].row - self.ends[0].row
    }

    /// Each band that one side has: what it is, and how far out it starts and ends at each end of the slab.
    pub fn bands(&self, side: usize) -> impl Iterator<Item = (crate::course::Part, [[f64; 2]; 2])> + use<> {
        let [near, far] = self.ends.map(|end| end.flanks[side].bands());
        let bands = near.into_iter().zip(far).map(|((part, near_m), (_, far_m))| (part, [near_m, far_m]));
        bands.filter(|(_, ends_m)| ends_m.iter().any(|[from_m, to_m]| to_m - from_m > 0.01))
    }

    /// One side's barrier, and the two ends of the line along the middle of its foot.
    pub fn barrier(&self, side: usize) -> Option<(Fencing, [DVec3; 2])> {
        let fencing = self.ends[0].flanks[side].fencing?;
        Some((fencing, self.ends.map(|end| end.point(side, end.flanks[side].barrier_m + fencing.thickness_m / 2.0))))
    }

    /// How far out one side's barrier stands, half way along a segment of the slab.
    pub fn barrier_m(&self, side: usize, segment: usize) -> Option<f64> {
        let [near, far] = self.ends.map(|end| &end.flanks[side]);
        let share = ((segment - self.segment) as f64 + 0.5) / self.rows() as f64;
        near.fencing.map(|_| lerp(near.barrier_m, far.barrier_m, share))
    }
}
