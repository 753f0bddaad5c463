//! Woods behind the fences.

use chicane_world::maths::{heading_of, lerp, on_map};
use chicane_world::{Random, World};

use super::Style;
use super::site::{Plot, Site, reach_m, size_of};
use super::works::{Works, sign_of};

/// A tree is tried on each side this often, unless that would be more than the most.
const STEP_M: f64 = 3.5;
const MOST_TRIES: f64 = 3_000.0;
/// Each side is wooded or open for this far at a time.
const WOOD_M: f64 = 180.0;
const SCALES: [f64; 2] = [0.85, 1.35];

pub(super) fn plant(works: &mut Works, world: &World, site: &mut Site) {
    let road = &world.road;
    let (kinds, [near_m, far_m]) = (works.rules.trees, works.rules.woods_m);
    let sizes_m: Vec<_> = kinds.iter().map(|kind| size_of(&world.catalog[world.catalog.resolve(kind)])).collect();
    let step_m = STEP_M.max(road.length_m() / MOST_TRIES);
    for step in 0..(road.length_m() / step_m) as u64 {
        let distance_m = step as f64 * step_m;
        for side in 0..2 {
            if Random::new(&[(distance_m / WOOD_M) as u64, side as u64]).unit() > works.rules.wooded_share {
                continue;
            }
            let mut random = Random::new(&[step, side as u64, 1]);
            let (kind, depth) = (random.below(kinds.len()), random.unit());
            let frame = road.frame_at(distance_m);
            // Most stand at the wood's edge, which is all of it that a driver sees.
            let out_m = reach_m(world, road, distance_m, side) + lerp(near_m, far_m, depth * depth);
            let map = on_map(frame.point(sign_of(side) * out_m));
            let (facing_rad, scale) = match works.style {
                Style::Street => (heading_of(-frame.right() * sign_of(side)), 1.0),
                _ => (random.between(0.0, std::f64::consts::TAU), random.between(SCALES[0], SCALES[1])),
            };
            if site.claim(world, Plot::new(map, facing_rad, sizes_m[kind] * scale)) {
                works.add_prop(
                    if kinds[kind] == "house" { "houses" } else { "trees" },
                    kinds[kind],
                    map,
                    facing_rad,
                    scale,
                );
            }
        }
    }
}
