//! What lies under and over a point.

use chicane_formats::Id;
use glam::{DVec2, DVec3};

use super::{Collision, Fence, Floor, Ground, Part};
use crate::maths::on_map;
use crate::road::{Road, RoadPosition};

/// A sloping floor is still underfoot when a car has come this far up it since its height was last set.
const LONGEST_STRIDE_M: f64 = 2.0;
/// This close above a road, a car is on it, and the land needn't be asked.
const CLOSE_ABOVE_M: f64 = 1.5;

impl Collision {
    /// The highest floor that a car at `position` is on, is above or can step onto. The land, failing that.
    pub fn ground(&self, position: DVec3) -> Ground {
        let map = on_map(position);
        let Some((height_m, floor)) = self.floor_under(position) else { return self.land(map) };
        let Floor { normal, part, source, .. } = *floor;
        let surface = Some(floor.surface).filter(|_| !matches!(part, Part::Verge | Part::Gravel | Part::Sand));
        let ground = Ground { height_m, normal, surface, part, source };
        if part == Part::Land || ((part == Part::Road || part.is_roadside()) && position.y - height_m < CLOSE_ABOVE_M) {
            return ground;
        }
        // The land may bury a platform, or lie over a tunnel.
        let land_m = self.world.terrain.height_at(map);
        if land_m > height_m && land_m <= position.y + CLOSE_ABOVE_M { self.land(map) } else { ground }
    }

    /// The room between `position` and the lowest thing that hangs over it, and what that is part of.
    pub fn headroom(&self, position: DVec3) -> Option<(f64, Part, Id)> {
        let above_m = position.y + self.settings.step_height_m;
        let roofs = self.floors_at(on_map(position)).map(|(height_m, floor)| {
            let roof_m = if height_m > above_m { floor.underside_m(height_m) } else { height_m + floor.headroom_m };
            (roof_m - position.y, if height_m > above_m { floor.part } else { Part::Tunnel }, floor.source)
        });
        roofs.filter(|(room_m, ..)| room_m.is_finite() && *room_m >= 0.0).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The place on the world's own road that `position` is on or above, through any ramp or platform.
    pub(in crate::course) fn road_under(&self, position: DVec3) -> Option<RoadPosition> {
        let (map, road) = (on_map(position), &self.world.road);
        let (built, segment) = self.built_segment_under(position)?;
        if std::ptr::eq(built, &**road) {
            return Some(road.follow(map, segment));
        }
        if let Some(distance_m) = road.distance_of(built.middle_of(segment)) {
            return Some(road.follow(map, road.index_at(distance_m)));
        }
        // Where roads overlap, the floor is only one of theirs.
        let mut sharers = self.world.network().built().sharers(built.id(), segment);
        let distance_m = sharers.find_map(|anchor| road.distance_of(anchor))?;
        Some(road.follow(map, road.index_at(distance_m)))
    }

    /// The built road that `position` is on or above, and the segment of it.
    pub(in crate::course) fn built_segment_under(&self, position: DVec3) -> Option<(&Road, usize)> {
        let below = |height_m: f64| height_m <= position.y + CLOSE_ABOVE_M;
        let floors = self.floors_at(on_map(position));
        let roads = floors.filter(|(height_m, floor)| floor.part == Part::Road && below(*height_m));
        let (_, floor) = roads.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let road = &self.world.network().built().road_of_piece(floor.source)?.road;
        // Two pieces may have one id, and the first may be the shorter.
        let segment = road.piece(floor.source)?.segments.start + floor.row as usize;
        Some((road, segment.min(road.segments().len().checked_sub(1)?)))
    }

    /// Every floor of the track at a place on the map, with its height there.
    #[inline]
    pub(in crate::course) fn floors_at(&self, map: DVec2) -> impl Iterator<Item = (f64, &Floor)> {
        let floors = self.grid.cell_at(map).into_iter().flat_map(move |cell| cell.floors_near(map));
        floors
            .filter(move |floor| !floor.part.is_roadside() && floor.covers(map))
            .map(move |floor| (floor.height_at(map), floor))
    }

    /// The fences that may reach a place on the map.
    pub(in crate::course) fn fences_at(&self, map: DVec2) -> impl Iterator<Item = &Fence> {
        const NEAR_M: f64 = 0.2;
        let cells = super::squares_over([map - NEAR_M, map + NEAR_M], super::grid::CELL_M);
        cells.filter_map(|cell| self.grid.cell(cell)).flat_map(|cell| cell.fences())
    }

    #[inline]
    pub(super) fn floor_under(&self, position: DVec3) -> Option<(f64, &Floor)> {
        let (map, mut best) = (on_map(position), None::<(f64, &Floor)>);
        for floor in self.grid.cell_at(map)?.floors_near(map) {
            if !floor.covers(map) {
                continue;
            }
            let height_m = floor.height_at(map);
            let excess_m = height_m - position.y - self.settings.step_height_m;
            let in_reach =
                excess_m <= 0.0 || excess_m <= on_map(floor.normal).length() / floor.normal.y * LONGEST_STRIDE_M;
            if in_reach && best.is_none_or(|(best_m, _)| height_m > best_m) {
                best = Some((height_m, floor));
            }
        }
        best
    }

    fn land(&self, map: DVec2) -> Ground {
        let tile = self.world.terrain.tile(self.world.terrain.coord_at(map));
        let (height_m, normal) = (tile.height_at(map), tile.normal(tile.face_at(map)));
        Ground { height_m, normal, surface: None, part: Part::Land, source: Id::default() }
    }
}
