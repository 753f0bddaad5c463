//! Evenly spaced places along every road.

use chicane_formats::{Id, Passage};
use glam::DVec2;
use rstar::RTree;
use rstar::primitives::GeomWithData;

use crate::Network;
use crate::maths::box_around;
use crate::road::Frame;

const SPACING_M: f64 = 5.0;

pub(super) struct Station {
    pub frame: Frame,
    pub passage: Passage,
}

impl Station {
    pub fn map(&self) -> DVec2 {
        self.frame.map()
    }

    /// From the centre line to the farther edge.
    pub fn reach_m(&self) -> f64 {
        self.frame.left_m.max(self.frame.right_m)
    }
}

/// The stations of one road. A ring's last is one step before its first.
pub(super) struct Chain {
    pub road: Id,
    pub stations: Vec<Station>,
    pub step_m: f64,
    pub is_ring: bool,
}

impl Chain {
    /// The shorter way along the road between two stations.
    pub fn way_m(&self, a: usize, b: usize) -> f64 {
        let apart = a.abs_diff(b);
        self.step_m * if self.is_ring { apart.min(self.stations.len() - apart) } else { apart } as f64
    }
}

/// The index of a chain, and that of a station in it.
pub(super) type StationIndex = (usize, usize);

pub(super) struct Stations {
    /// Each comes after those of the roads that it leaves and joins.
    pub chains: Vec<Chain>,
    tree: RTree<GeomWithData<[f64; 2], StationIndex>>,
    widest_m: f64,
}

impl Stations {
    pub fn of(network: &Network) -> Self {
        let (mut chains, mut places) = (Vec::new(), Vec::new());
        for member in network.roads().iter().filter(|member| !member.road.is_empty()) {
            let road = &member.road;
            let steps = (road.length_m() / SPACING_M).ceil().max(2.0);
            let (step_m, is_ring) = (road.length_m() / steps, road.is_ring());
            let mut stations = Vec::new();
            for index in 0..steps as usize + usize::from(!is_ring) {
                // Just short of the end, where a closed road wraps.
                let distance_m = (index as f64 * step_m).min(road.length_m() * (1.0 - 1e-12));
                let frame = road.frame_at(distance_m);
                places.push(GeomWithData::new(frame.map().to_array(), (chains.len(), index)));
                stations.push(Station { frame, passage: road.segments()[road.index_at(distance_m)].style.passage });
            }
            chains.push(Chain { road: member.id, stations, step_m, is_ring });
        }
        let widest_m = chains.iter().flat_map(|chain| &chain.stations).map(Station::reach_m).fold(0.0, f64::max);
        Self { chains, tree: RTree::bulk_load(places), widest_m }
    }

    pub fn all(&self) -> impl Iterator<Item = &Station> {
        self.chains.iter().flat_map(|chain| &chain.stations)
    }

    pub fn get(&self, (chain, station): StationIndex) -> &Station {
        &self.chains[chain].stations[station]
    }

    /// The corners of the map box round the centre lines.
    pub fn bounds(&self) -> [DVec2; 2] {
        box_around(self.all().map(Station::map)).unwrap_or_default()
    }

    /// How far a place is from the edge of the nearest road.
    pub fn gap_m(&self, map: DVec2) -> f64 {
        let nearest = self.tree.nearest_neighbor(map.to_array()).map(|place| self.get(place.data));
        nearest.map_or(f64::INFINITY, |station| station.map().distance(map) - station.reach_m())
    }

    /// The stations whose road comes within `margin_m` of a place, each with the gap to its edge.
    pub fn near(&self, map: DVec2, margin_m: f64) -> impl Iterator<Item = (StationIndex, f64)> {
        let radius_m = margin_m + self.widest_m;
        let found = self.tree.locate_within_distance(map.to_array(), radius_m * radius_m);
        let gap_m = move |station: &Station| station.map().distance(map) - station.reach_m();
        found.map(move |place| (place.data, gap_m(self.get(place.data)))).filter(move |(_, gap_m)| *gap_m <= margin_m)
    }
}
