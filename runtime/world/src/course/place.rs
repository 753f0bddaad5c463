//! Which road of a network a car is on.

use glam::DVec3;

use super::Course;
use crate::maths::on_map;
use crate::network::RoadPlace;

/// This close outside a road's edge, a point is still on it.
const ON_SURFACE_M: f64 = 1e-3;
/// Within this offset of a loop, it is on it without any closer look.
const WELL_INSIDE: f64 = 0.95;

impl Course {
    /// The open road that a point stands on, or else the nearest, and how far along it. `None` without a road.
    ///
    /// Where roads overlap it is the earlier one. A moving car should use [`Self::follow`].
    pub fn place_of(&self, position: DVec3) -> Option<RoadPlace> {
        let nearest = || self.world.network().nearest(on_map(position));
        self.place_under(position).or_else(|| nearest().map(|(road, near)| RoadPlace::new(road, near.distance_m)))
    }

    /// Where a car is now that was at `last` a moment ago. It changes road only when it is off that one's surface and
    /// on another's, so a crossing, a bridge or a run over the grass leaves it on its own.
    pub fn follow(&self, position: DVec3, last: RoadPlace) -> RoadPlace {
        let (network, map) = (self.world.network(), on_map(position));
        let Some(road) = network.road(last.road).filter(|road| !road.is_empty()) else {
            return self.place_of(position).unwrap_or(last);
        };
        let near = road.follow(map, road.index_at(last.distance_m));
        let same_road = RoadPlace::new(last.road, near.distance_m);
        let is_well_inside = road.is_closed() && near.offset.abs() < WELL_INSIDE;
        if network.side_roads().is_empty() || is_well_inside || road.beside(map, near.segment).gap_m() <= ON_SURFACE_M {
            return same_road;
        }
        self.place_under(position).filter(|under| under.road != last.road).unwrap_or(same_road)
    }

    fn place_under(&self, position: DVec3) -> Option<RoadPlace> {
        let network = self.world.network();
        let (built, segment) = self.collision.built_segment_under(position)?;
        let mut anchors = std::iter::once(built.middle_of(segment)).chain(network.built().sharers(built.id(), segment));
        let close = anchors.find_map(|anchor| network.place_of(anchor))?;
        let road = network.road(close.road)?;
        Some(RoadPlace::new(close.road, road.follow(on_map(position), road.index_at(close.distance_m)).distance_m))
    }
}
