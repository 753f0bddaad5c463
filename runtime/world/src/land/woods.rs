//! Plants the woods that can be seen from a road, as scatter rules along it.

use chicane_formats::surroundings::Cover;
use chicane_formats::{IdSource, Kind, Level, Object, Place, Scatter, Side, Tunable, WeightedProp};

use super::Note;
use super::areas::Areas;
use super::stations::{Station, Stations};
use crate::maths::rounded;
use crate::{Network, Road};

/// Trees stand between these distances from the road's edge.
const NEAREST_M: f64 = 6.0;
const FARTHEST_M: f64 = 120.0;
const PROBE_STEP_M: f64 = 4.0;
/// The woods are looked for at one station in this many.
const STATIONS_APART: usize = 4;
const GROUND_PER_TREE_M2: f64 = 170.0;
/// One rule goes on for as long as it fills this share of the wood's depth.
const LEAST_SHARE: f64 = 0.7;
/// Trees thin out to keep to this many.
const MOST_TREES: f64 = 60_000.0;

/// A wood's reach across one side of the road.
#[derive(Clone, Copy)]
struct Band {
    cover: Cover,
    /// Its near side and its far side, where the road's edge is 1.
    offsets: [f64; 2],
}

/// A stretch of road that has one band beside it.
struct Run<'network> {
    road: &'network Road,
    side: Side,
    ends_m: [f64; 2],
    band: Band,
    /// The depth of the deepest band that it has taken in, in offsets.
    deepest: f64,
    /// From the centre line to the edge.
    edge_m: f64,
}

pub(super) fn add(
    level: &mut Level,
    areas: &Areas<'_>,
    stations: &Stations,
    network: &Network,
    ids: &mut IdSource,
    notes: &mut Vec<Note>,
) {
    let mut runs: Vec<Run<'_>> = Vec::new();
    for chain in &stations.chains {
        let Some(road) = network.road(chain.road) else { continue };
        for (side, sign) in [(Side::Left, -1.0), (Side::Right, 1.0)] {
            let mut last: Option<(f64, Band)> = None;
            for (index, station) in chain.stations.iter().enumerate().step_by(STATIONS_APART) {
                let here = band_beside(station, sign, areas, stations).map(|band| (index as f64 * chain.step_m, band));
                if let Some(((from_m, before), (to_m, after))) = last.zip(here)
                    && let Some(band) = before.shared_with(after)
                {
                    let edge_m = station.frame.lateral_m(sign).abs();
                    let run = Run { road, side, ends_m: [from_m, to_m], band, deepest: band.depth(), edge_m };
                    if !runs.last_mut().is_some_and(|earlier| earlier.take_in(&run)) {
                        runs.push(run);
                    }
                }
                last = here;
            }
        }
    }
    let wooded_m2: f64 = runs.iter().map(|run| (run.ends_m[1] - run.ends_m[0]) * run.depth_m()).sum();
    let per_tree_m2 = GROUND_PER_TREE_M2.max(wooded_m2 / MOST_TREES);
    for rule in runs.iter().filter_map(|run| run.rule(per_tree_m2)) {
        level.add(rule, ids);
    }
    notes.extend((!runs.is_empty()).then_some(Note::Woods(runs.len())));
}

/// The first wood on one side, as far as no other stretch of road is nearer to it.
fn band_beside(station: &Station, sign: f64, areas: &Areas<'_>, stations: &Stations) -> Option<Band> {
    let edge_m = station.frame.lateral_m(sign).abs();
    let mut band: Option<Band> = None;
    for step in 0..=((FARTHEST_M - NEAREST_M) / PROBE_STEP_M) as u32 {
        let out_m = edge_m + NEAREST_M + f64::from(step) * PROBE_STEP_M;
        let map = station.map() + station.frame.right() * sign * out_m;
        let covers: Vec<Cover> = areas.covers_at(map).collect();
        let is_taken = covers.iter().any(|cover| matches!(cover, Cover::Building(_) | Cover::Water));
        match covers.first().filter(|_| !is_taken) {
            Some(_) if stations.gap_m(map) < out_m - station.reach_m() - PROBE_STEP_M / 2.0 => break,
            Some(&cover) => {
                band.get_or_insert(Band { cover, offsets: [out_m / edge_m; 2] }).offsets[1] = out_m / edge_m
            }
            None if band.is_some() => break,
            None => {}
        }
    }
    band
}

impl Band {
    fn depth(self) -> f64 {
        self.offsets[1] - self.offsets[0]
    }

    fn shared_with(self, other: Self) -> Option<Self> {
        let offsets = [self.offsets[0].max(other.offsets[0]), self.offsets[1].min(other.offsets[1])];
        (offsets[0] < offsets[1]).then_some(Self { offsets, ..other })
    }
}

impl Run<'_> {
    fn depth_m(&self) -> f64 {
        self.band.depth() * self.edge_m
    }

    /// Grows by a run that follows on and is much like it. Says whether it did.
    fn take_in(&mut self, next: &Self) -> bool {
        let follows_on = (self.road.id(), self.side, self.ends_m[1], self.band.cover)
            == (next.road.id(), next.side, next.ends_m[0], next.band.cover);
        let deepest = self.deepest.max(next.deepest);
        let Some(band) =
            self.band.shared_with(next.band).filter(|band| follows_on && band.depth() >= LEAST_SHARE * deepest)
        else {
            return false;
        };
        (self.ends_m[1], self.band, self.deepest) = (next.ends_m[1], band, deepest);
        true
    }

    fn rule(&self, per_tree_m2: f64) -> Option<Object> {
        let trees: &[(&str, f64)] = match self.band.cover {
            Cover::Conifers => &[("pine", 1.0)],
            Cover::Broadleaves => &[("oak", 2.0), ("birch", 1.0)],
            _ => &[("pine", 2.0), ("oak", 2.0), ("birch", 1.0)],
        };
        let mut rule = Scatter {
            end: self.road.anchor_at(self.ends_m[1])?,
            props: trees.iter().map(|&(asset, weight)| WeightedProp { asset: asset.to_owned(), weight }).collect(),
            side: self.side,
            spacing_m: rounded(per_tree_m2 / self.depth_m(), 1),
            near_offset: rounded(self.band.offsets[0], 1),
            far_offset: rounded(self.band.offsets[1], 1),
            jitter: 1.0,
            seed: 0,
        };
        rule.clamp_to_ranges();
        let place = Place::by_road(self.road.anchor_at(self.ends_m[0])?, 0.0);
        Some(Object { name: "Wood".to_owned(), ..Object::new(Kind::Scatter(rule), place) })
    }
}
