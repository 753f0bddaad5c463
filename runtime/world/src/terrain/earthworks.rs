//! Cut and fill. The land is eased towards the road, and then held under it by a hard ceiling.

use std::f64::consts::SQRT_2;

use chicane_formats::{Passage, TerrainSettings};
use glam::{DVec2, DVec3};

use super::base::Sample;
use super::grid::{Field, Grid, SIDE, grown, overlap};
use super::road_index::Run;
use crate::Network;
use crate::maths::wrap_angle;
use crate::maths::{lerp, on_map, smoothstep};
use crate::mesh::TUNNEL_HEIGHT_M;
use crate::road::Frame;
use crate::roadside::{Roadsides, Slab};

/// How far under the road's surface the ground lies.
pub const ROAD_CLEARANCE_M: f64 = 0.1;
/// Easing reads the road as straight chords of this many segments.
const CHORD_SEGMENTS: usize = 8;
/// Earthworks end this much sooner along the road than beside it, which keeps a bridge's span clear.
const END_STEEPNESS: f64 = 2.5;
/// The least air under a bridge's surface, away from its ends.
const BRIDGE_GAP_M: f64 = 3.5;
/// The least ground over a tunnel's roof.
const TUNNEL_COVER_M: f64 = 2.0;

/// How far from its edge a road reshapes a grid's land.
pub(super) fn reach_m(settings: &TerrainSettings, grid: &Grid) -> f64 {
    // A chord's box is turned from its road's, and so can stand a little outside it.
    (settings.road_margin_m + settings.road_falloff_m).max(grid.cell_m() * SQRT_2) + CHORD_SEGMENTS as f64
}

/// What the road asks of one vertex.
#[derive(Clone, Copy)]
pub(super) struct Demand {
    /// From 0 where the land is its own, to 1 where it is the road's.
    pull: f64,
    weighted_height_m: f64,
    weights: f64,
    /// How far bridges lower the land, and tunnels raise it.
    lower_m: f64,
    raise_m: f64,
    ceiling_m: f64,
    /// The nearest tunnel segment that its triangles may cross, after the squared distance to it.
    pub tunnel: Option<(f64, Frame)>,
}

impl Demand {
    const NONE: Self = Self {
        pull: 0.0,
        weighted_height_m: 0.0,
        weights: 0.0,
        lower_m: 0.0,
        raise_m: 0.0,
        ceiling_m: f64::INFINITY,
        tunnel: None,
    };

    /// Whether its triangles may lie under or over the road.
    pub fn is_by_road(&self) -> bool {
        self.ceiling_m.is_finite() || self.tunnel.is_some()
    }

    pub fn shape(&self, sample: &mut Sample) {
        sample.height_m += self.raise_m - self.lower_m;
        if self.weights > 0.0 {
            let road_m = self.weighted_height_m / self.weights;
            if road_m < sample.water_m {
                // A road below the water runs between dry banks.
                sample.height_m = sample.height_m.max(sample.water_m);
                sample.water_m = f64::NEG_INFINITY;
            }
            sample.height_m = lerp(sample.height_m, road_m, self.pull);
        }
        if let Some((_, tunnel)) = &self.tunnel {
            let [left, right] = tunnel.edges();
            sample.height_m = sample.height_m.max(left.y.max(right.y) + TUNNEL_HEIGHT_M + TUNNEL_COVER_M);
        }
        sample.flood();
        sample.height_m = sample.height_m.min(self.ceiling_m);
    }
}

/// Surveys a grid for the road that passes it.
pub(super) struct Earthworks<'a> {
    grid: &'a Grid,
    settings: &'a TerrainSettings,
    samples: &'a Field<Sample>,
    demands: Vec<[Demand; SIDE]>,
}

impl<'a> Earthworks<'a> {
    /// What `runs` of the built `network` ask of each vertex, by row and column.
    pub fn demands(
        grid: &'a Grid,
        settings: &'a TerrainSettings,
        samples: &'a Field<Sample>,
        network: &Network,
        roadsides: &Roadsides,
        runs: &[&Run],
    ) -> Vec<[Demand; SIDE]> {
        let mut works = Self { grid, settings, samples, demands: vec![[Demand::NONE; SIDE]; SIDE] };
        for run in runs {
            let road = &network.roads()[run.road].road;
            let mut first = run.segments.start;
            let alike = road.segments()[run.segments.clone()].chunk_by(|a, b| a.style.passage == b.style.passage);
            for chord in alike.flat_map(|alike| alike.chunks(CHORD_SEGMENTS)) {
                first += chord.len();
                let slab =
                    run.has_roadsides.then(|| roadsides.slab_at(road.id(), first - chord.len().div_ceil(2))).flatten();
                let level_m =
                    slab.map_or([0.0; 2], |slab| slab.ends[0].flanks.map(|flank| flank.reach_m + flank.terrace_m));
                works.ease(run, [&chord[0].near, road.far(first - 1)], level_m, chord[0].style.passage);
            }
            if overlap(grown(run.bounds, works.diagonal_m()), grid.bounds()) {
                for index in run.segments.clone() {
                    let segment = &road.segments()[index];
                    works.clear(run, &segment.near, road.far(index), segment.style.passage);
                }
                for slab in roadsides.slabs(road.id(), run.segments.clone()) {
                    works.clear_roadsides(run, slab);
                }
            }
        }
        works.demands
    }

    /// A vertex is never farther than this from any part of its triangles.
    fn diagonal_m(&self) -> f64 {
        self.grid.cell_m() * SQRT_2
    }

    /// A roadside is held under as a level road would be that ran from the edge outward.
    fn clear_roadsides(&mut self, run: &Run, slab: Slab<'_>) {
        for side in (0..2).filter(|side| slab.ends.iter().any(|end| end.flanks[*side].reach_m > 0.0)) {
            let [near, far] = slab.ends.map(|end| {
                let half_m = end.flanks[side].reach_m / 2.0;
                Frame { position: end.point(side, half_m), left_m: half_m, right_m: half_m, bank_rad: 0.0, ..end.frame }
            });
            self.clear(run, &near, &far, Passage::Ground);
        }
    }

    /// `level_m` is the width of the roadside on the left, and on the right.
    fn ease(&mut self, run: &Run, [near, far]: [&Frame; 2], level_m: [f64; 2], passage: Passage) {
        let (margin_m, falloff_m) = (self.settings.road_margin_m, self.settings.road_falloff_m);
        let outer_m = margin_m + falloff_m;
        let strip = Strip::new(near, far);
        let (left_m, right_m) = (near.left_m.max(far.left_m), near.right_m.max(far.right_m));
        let tilts = [near, far].map(|frame| libm::tan(frame.bank_rad));
        // The bank runs on a little past the edges, so that triangles across an edge still meet it.
        let banked_m = self.grid.cell_m().min(margin_m);
        let sides_m = [-left_m - level_m[0], right_m + level_m[1]];
        // Round the outside of a bend, one chord's ground must reach the next one's.
        let fan_m = level_m[0].max(level_m[1]) * wrap_angle(far.heading_rad - near.heading_rad).abs() / 2.0;
        let along_m = outer_m / END_STEEPNESS + fan_m;
        let area = strip.area([-along_m, strip.length_m + along_m], [sides_m[0] - outer_m, sides_m[1] + outer_m]);
        let area = intersection(area, grown(run.bounds, reach_m(self.settings, self.grid)));
        self.grid.visit(area, |row, column, map| {
            let (ahead_m, lateral_m) = strip.measure(map);
            let past_end_m = excess(ahead_m, [-fan_m, strip.length_m + fan_m]) * END_STEEPNESS;
            let past_edge_m = excess(lateral_m, sides_m);
            let gap_m2 = past_end_m * past_end_m + past_edge_m * past_edge_m;
            if gap_m2 >= outer_m * outer_m {
                return;
            }
            let pull = 1.0 - smoothstep(margin_m, outer_m, gap_m2.sqrt());
            let share = (ahead_m / strip.length_m).clamp(0.0, 1.0);
            let [left_banked_m, right_banked_m] = level_m.map(|level_m| (banked_m - level_m).max(0.0));
            let drop_m =
                lateral_m.clamp(-left_m - left_banked_m, right_m + right_banked_m) * lerp(tilts[0], tilts[1], share);
            let road_m = lerp(near.position.y, far.position.y, share) - drop_m;
            let (demand, land_m) = (&mut self.demands[row][column], self.samples[row][column].height_m);
            match passage {
                Passage::Ground => {
                    // Steep in distance, so that where two stretches are close the nearer one decides.
                    let weight = pull / ((gap_m2 + 0.25) * (gap_m2 + 0.25));
                    demand.pull = demand.pull.max(pull);
                    demand.weighted_height_m += weight * (road_m - ROAD_CLEARANCE_M);
                    demand.weights += weight;
                }
                Passage::Bridge => demand.lower_m = demand.lower_m.max(pull * (land_m - road_m + BRIDGE_GAP_M)),
                Passage::Tunnel => {
                    demand.raise_m = demand.raise_m.max(pull * (road_m + TUNNEL_HEIGHT_M + TUNNEL_COVER_M - land_m));
                }
            }
        });
    }

    /// Holds every vertex whose triangles may cross a segment under one plane, which is itself under the
    /// segment. A triangle whose corners are all under a plane is under it everywhere.
    fn clear(&mut self, run: &Run, near: &Frame, far: &Frame, passage: Passage) {
        let strip = Strip::new(near, far);
        let corners = [near.edges(), far.edges()];
        let corners = corners.as_flattened();
        let (mut aheads_m, mut laterals_m) = ([0.0; 2], [0.0; 2]);
        for (ahead_m, lateral_m) in corners.iter().map(|corner| strip.measure(on_map(*corner))) {
            aheads_m = [ahead_m.min(aheads_m[0]), ahead_m.max(aheads_m[1])];
            laterals_m = [lateral_m.min(laterals_m[0]), lateral_m.max(laterals_m[1])];
        }
        // Across the huge cells of a zoomed-out patch, a tilted plane would dig pits.
        let (climb, tilt) = match self.grid.stride {
            1 => ((far.position.y - near.position.y) / strip.length_m, libm::tan((near.bank_rad + far.bank_rad) / 2.0)),
            _ => (0.0, 0.0),
        };
        let rise_m = |(ahead_m, lateral_m): (f64, f64)| ahead_m * climb - lateral_m * tilt;
        let under_m = |corner: &DVec3| corner.y - rise_m(strip.measure(on_map(*corner)));
        let plane_m = corners.iter().map(under_m).fold(f64::INFINITY, f64::min) - ROAD_CLEARANCE_M;

        let reach_m = self.diagonal_m();
        let area = intersection(grown(strip.area(aheads_m, laterals_m), reach_m), grown(run.bounds, reach_m));
        self.grid.visit(area, |row, column, map| {
            let place = strip.measure(map);
            let gap_m2 = DVec2::new(excess(place.0, aheads_m), excess(place.1, laterals_m)).length_squared();
            if gap_m2 > reach_m * reach_m {
                return;
            }
            let demand = &mut self.demands[row][column];
            if passage != Passage::Tunnel {
                demand.ceiling_m = demand.ceiling_m.min(plane_m + rise_m(place));
            } else if demand.tunnel.is_none_or(|(nearest_m2, _)| gap_m2 < nearest_m2) {
                demand.tunnel = Some((gap_m2, *near));
            }
        });
    }
}

/// The straight line between two cross-sections.
struct Strip {
    start: DVec2,
    forward: DVec2,
    length_m: f64,
}

impl Strip {
    fn new(near: &Frame, far: &Frame) -> Self {
        const SHORTEST_M: f64 = 1e-3;
        let span = far.map() - near.map();
        let forward = span.try_normalize().unwrap_or_else(|| near.forward());
        Self { start: near.map(), forward, length_m: span.length().max(SHORTEST_M) }
    }

    /// How far a place is ahead of the start, and to the right.
    fn measure(&self, map: DVec2) -> (f64, f64) {
        let (east_m, south_m) = (map.x - self.start.x, map.y - self.start.y);
        (east_m * self.forward.x + south_m * self.forward.y, south_m * self.forward.x - east_m * self.forward.y)
    }

    /// The map box round a rectangle that is measured from the strip.
    fn area(&self, aheads_m: [f64; 2], laterals_m: [f64; 2]) -> [DVec2; 2] {
        let [ahead, behind] = aheads_m.map(|ahead_m| self.forward * ahead_m);
        let [left, right] = laterals_m.map(|lateral_m| self.forward.perp() * lateral_m);
        [self.start + ahead.min(behind) + left.min(right), self.start + ahead.max(behind) + left.max(right)]
    }
}

/// How far `value` is outside a range.
fn excess(value: f64, [low, high]: [f64; 2]) -> f64 {
    (low - value).max(value - high).max(0.0)
}

/// A run's work is cut to the box that it is found by, so that two tiles see the same road at their shared edge.
fn intersection(a: [DVec2; 2], b: [DVec2; 2]) -> [DVec2; 2] {
    [a[0].max(b[0]), a[1].min(b[1])]
}
