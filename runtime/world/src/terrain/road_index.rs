//! Finds the road near a place, in short runs whose keys don't depend on the road before them.

use std::ops::Range;

use chicane_formats::Passage;
use glam::{DVec2, DVec3};

use super::grid::overlap;
use crate::Road;
use crate::maths::enclosing;
use crate::memo::key_of_bits;
use crate::network::NetworkRoad;
use crate::road::Piece;
use crate::roadside::Roadsides;

const RUN_SEGMENTS: usize = 32;
const GROUP_RUNS: usize = 32;

/// Up to 32 segments of one piece.
pub(super) struct Run {
    /// Its road's index in the network.
    pub road: usize,
    pub segments: Range<usize>,
    pub key: u64,
    /// The corners of a map box that holds it, edges and roadsides included.
    pub bounds: [DVec2; 2],
    pub middle: DVec3,
    pub on_ground: bool,
    pub has_roadsides: bool,
}

#[derive(Default)]
pub(super) struct RoadIndex {
    pub runs: Vec<Run>,
    /// A box round each 32 runs.
    groups: Vec<[DVec2; 2]>,
    /// The heights of the lowest run and the highest.
    pub heights_m: [f64; 2],
}

impl RoadIndex {
    pub fn new(roads: &[NetworkRoad], roadsides: &Roadsides) -> Self {
        let mut runs: Vec<Run> = Vec::with_capacity(roads.iter().map(|member| member.road.pieces().len()).sum());
        for (index, NetworkRoad { road, .. }) in roads.iter().enumerate() {
            for (number, piece) in road.pieces().iter().enumerate() {
                runs.extend(runs_of(index, road, piece, roadsides.most_reach_m(road.id(), number)));
            }
        }
        let groups = runs.chunks(GROUP_RUNS).filter_map(|group| enclosing(group.iter().map(|run| run.bounds)));
        let heights_m = runs.iter().map(|run| [run.middle.y; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        Self { groups: groups.collect(), heights_m: heights_m.unwrap_or_default(), runs }
    }

    /// The runs that may reach into a map box, in road order.
    pub fn within(&self, bounds: [DVec2; 2]) -> impl Iterator<Item = &Run> {
        let groups = self.groups.iter().zip(self.runs.chunks(GROUP_RUNS));
        let runs = groups.filter(move |(group, _)| overlap(**group, bounds)).flat_map(|(_, runs)| runs);
        runs.filter(move |run| overlap(run.bounds, bounds))
    }
}

fn runs_of<'road>(
    index: usize,
    road: &'road Road,
    piece: &'road Piece,
    roadside_m: f64,
) -> impl Iterator<Item = Run> + 'road {
    piece.segments.clone().step_by(RUN_SEGMENTS).map(move |first| {
        let segments = first..piece.segments.end.min(first + RUN_SEGMENTS);
        let middle = &road.segments()[first + segments.len() / 2];
        let bounds = if segments == piece.segments {
            piece.bounds
        } else {
            // A piece's width never overshoots, so it is greatest at an end.
            let ends = [&road.segments()[first].near, road.far(segments.end - 1)];
            let width_m = ends.iter().fold(0.0, |most: f64, end| most.max(end.left_m).max(end.right_m));
            let reach_m = width_m + middle.length_m * (segments.len() / 2 + 2) as f64;
            [middle.near.map() - reach_m, middle.near.map() + reach_m]
        };
        let key = key_of_bits([piece.key, (first - piece.segments.start) as u64]);
        let on_ground = middle.style.passage == Passage::Ground;
        let (bounds, has_roadsides) = ([bounds[0] - roadside_m, bounds[1] + roadside_m], roadside_m > 0.0);
        Run { road: index, segments, key, bounds, middle: middle.near.position, on_ground, has_roadsides }
    })
}
