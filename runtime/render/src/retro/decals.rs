//! Pictures that lie on the road.

use chicane_world::scenery::PlacedProp;
use glam::{DVec2, UVec2};

use super::upright::Uprights;

/// A face has no perspective of its own, so a decal is cut into cells: of this size close to, and larger far off.
const CELL_M: f64 = 0.75;
const CLOSE_M: f64 = 20.0;
const MOST_CELLS: f64 = 24.0;

impl Uprights<'_> {
    pub fn add_decal(&mut self, decal: &PlacedProp, z_m: f64, lateral_m: f64, opacity: f32) {
        let view = self.view;
        let Some((_, slice)) = view.road.at(z_m.max(1.0)) else { return };
        let art = &view.world.catalog[decal.asset];
        let size_m = DVec2::new(art.width_m, art.height_m) * f64::from(decal.scale);
        let cells = (size_m / CELL_M / (z_m / CLOSE_M).max(1.0)).ceil().clamp(DVec2::ONE, DVec2::splat(MOST_CELLS));
        let turn = DVec2::from_angle(f64::from(decal.heading_rad) - slice.segment.near.heading_rad);
        // To the right and behind, as on a map with the road running north.
        let away_m = |share: DVec2| turn.rotate((share - 0.5) * size_m);
        let pixel = |share: DVec2| {
            let (away_m, (row, _)) = (away_m(share), view.road.at(z_m - away_m(share).y)?);
            Some(view.on_land(&row, lateral_m + away_m.x).point(lateral_m + away_m.x, decal.lift_m.into()))
        };
        for row in 0..cells.y as u32 {
            for column in 0..cells.x as u32 {
                let shares =
                    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| UVec2::new(column + x, row + y).as_dvec2() / cells);
                let nearest_m = shares.iter().map(|&share| z_m - away_m(share).y).fold(f64::MAX, f64::min);
                if let [Some(a), Some(b), Some(c), Some(d)] = shares.map(pixel)
                    && let Some((_, mut depth)) = self.at(nearest_m)
                {
                    depth.opacity = opacity;
                    self.paint(depth, decal.asset, [shares[0].as_vec2(), shares[2].as_vec2()], [a, b, c, d]);
                }
            }
        }
    }
}
