//! The ground that is taken: by roads and their sides, and by all that stands by them.

use std::collections::BTreeMap;

use chicane_assets::Asset;
use chicane_world::World;
use chicane_world::course::structure_triangles;
use chicane_world::maths::{box_around, forward, on_map};
use glam::DVec2;

/// The side of the map squares that plots are listed by.
const SQUARE_M: f64 = 24.0;
/// A plot that covers more squares than this is tried against everything.
const MOST_SQUARES: f64 = 400.0;
/// Plots that overlap by less than this only touch, as stands that join do.
const TOUCHING_M: f64 = 0.05;
/// Road is taken in plots of this many segments.
const ROAD_STRIDE: usize = 4;

/// A convex patch of the map.
#[derive(Clone, Copy)]
pub(super) struct Plot([DVec2; 4]);

#[derive(Default)]
pub(super) struct Site {
    squares: BTreeMap<[i32; 2], Vec<Plot>>,
    huge: Vec<Plot>,
}

impl Plot {
    /// `size_m` is from side to side, and from front to back.
    pub fn new(middle: DVec2, facing_rad: f64, size_m: DVec2) -> Self {
        let (ahead, aside) = (forward(facing_rad) * size_m.y / 2.0, forward(facing_rad).perp() * size_m.x / 2.0);
        Self([middle + ahead + aside, middle + ahead - aside, middle - ahead - aside, middle - ahead + aside])
    }

    fn overlaps(&self, other: &Self) -> bool {
        let sides =
            [self, other].into_iter().flat_map(|plot| (0..4).map(|corner| plot.0[(corner + 1) % 4] - plot.0[corner]));
        sides.filter_map(|side| side.perp().try_normalize()).all(|axis| {
            let [own, theirs] = [self, other].map(|plot| plot.0.map(|corner| corner.dot(axis)));
            let least = |along: [f64; 4]| along.into_iter().fold(f64::INFINITY, f64::min);
            let most = |along: [f64; 4]| along.into_iter().fold(f64::NEG_INFINITY, f64::max);
            most(own) - least(theirs) > TOUCHING_M && most(theirs) - least(own) > TOUCHING_M
        })
    }

    /// `None` for one that covers too many.
    fn squares(&self) -> Option<impl Iterator<Item = [i32; 2]> + use<>> {
        let [low, high] = box_around(self.0)?.map(|corner| (corner / SQUARE_M).floor());
        let is_small = (high - low + 1.0).element_product() <= MOST_SQUARES;
        let (low, high) = (low.as_ivec2(), high.as_ivec2());
        is_small.then(|| (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| [x, z])))
    }
}

/// From side to side, and from front to back.
pub(super) fn size_of(asset: &Asset) -> DVec2 {
    let depth_m =
        asset.model().map(|model| model.bounds()).map_or(asset.width_m, |(low, high)| f64::from(high.z - low.z));
    DVec2::new(asset.width_m, depth_m)
}

impl Site {
    pub fn of(world: &World) -> Self {
        let mut site = Self::default();
        for member in world.network().built().roads() {
            let (road, count) = (&member.road, member.road.segments().len());
            for first in (0..count).step_by(ROAD_STRIDE) {
                let [[a, b], [d, c]] = [&road.segments()[first].near, road.far((first + ROAD_STRIDE).min(count) - 1)]
                    .map(|end| end.edges());
                site.take(Plot([a, b, c, d].map(on_map)));
            }
            for slab in world.roadsides().slabs(member.id, 0..count) {
                for side in 0..2 {
                    let [[a, b], [d, c]] =
                        slab.ends.map(|end| [end.point(side, 0.0), end.point(side, end.flanks[side].reach_m + 0.5)]);
                    site.take(Plot([a, b, c, d].map(on_map)));
                }
            }
        }
        let sizes_m: Vec<_> = world.catalog.assets().iter().map(|_| std::cell::OnceCell::new()).collect();
        for prop in world.scenery.props() {
            let size_m = *sizes_m[usize::from(prop.asset.0)].get_or_init(|| size_of(&world.catalog[prop.asset]));
            site.take(Plot::new(prop.map, prop.heading_rad.into(), size_m * f64::from(prop.scale)));
        }
        for [a, b, c] in world.objects.structures().flat_map(|object| structure_triangles(world, object)) {
            site.take(Plot([a, b, c, c].map(on_map)));
        }
        site
    }

    pub fn is_free(&self, plot: &Plot) -> bool {
        let Some(squares) = plot.squares() else { return false };
        let near = squares.filter_map(|square| self.squares.get(&square)).flatten();
        !near.chain(&self.huge).any(|other| plot.overlaps(other))
    }

    pub fn take(&mut self, plot: Plot) {
        match plot.squares() {
            Some(squares) => squares.for_each(|square| self.squares.entry(square).or_default().push(plot)),
            None => self.huge.push(plot),
        }
    }

    /// Takes a plot if it is free and dry, and says whether it was.
    pub fn claim(&mut self, world: &World, plot: Plot) -> bool {
        let is_usable = self.is_free(&plot) && !is_wet(world, plot.0[0].midpoint(plot.0[2]));
        if is_usable {
            self.take(plot);
        }
        is_usable
    }
}

fn is_wet(world: &World, map: DVec2) -> bool {
    /// Land is slow to make, and with water set lower than this, only paint can make a lake.
    const DRY_BELOW_M: f64 = -200.0;
    let level = &world.level;
    let may_be_wet =
        level.settings.terrain.water_level_m > DRY_BELOW_M || level.tiles.contains_key(&world.terrain.coord_at(map));
    may_be_wet && world.terrain.is_water(map)
}

/// How far the road's own side reaches at a distance along it, from the centre line.
pub(super) fn reach_m(world: &World, road: &chicane_world::Road, distance_m: f64, side: usize) -> f64 {
    let slab = world.roadsides().slab_at(road.id(), road.index_at(road.confine(distance_m)));
    let beyond_m = slab.map_or(0.0, |slab| slab.ends[0].flanks[side].reach_m.max(slab.ends[1].flanks[side].reach_m));
    road.frame_at(distance_m).lateral_m(super::works::sign_of(side)).abs() + beyond_m
}
