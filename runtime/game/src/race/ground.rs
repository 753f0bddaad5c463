//! What is under a car.

use chicane_formats::CarSettings;
use chicane_world::course::Course;
use chicane_world::maths::on_map;
use chicane_world::road::RoadPosition;
use glam::{DVec2, DVec3};

use super::footing::{Footing, in_weather};

#[derive(Clone, Copy)]
pub(super) struct Underfoot {
    pub height_m: f64,
    /// The rise for each metre east and south.
    pub gradient: DVec2,
    pub footing: Footing,
}

impl Underfoot {
    pub fn at(course: &Course, position: DVec3) -> Self {
        let ground = course.collision.ground(position);
        let gradient = -on_map(ground.normal) / ground.normal.y.max(0.05);
        Self { height_m: ground.height_m, gradient, footing: Footing::of(&ground) }
    }

    /// The car's figures on it, in the weather at `position`.
    pub fn limits(&self, course: &Course, position: DVec3) -> CarSettings {
        in_weather(
            self.footing.limits(&course.world.level.settings.car),
            course.world.climate().grip_at(on_map(position)),
        )
    }
}

/// A place on the road found from nothing. Height tells a bridge from the road beneath.
pub(super) fn place_on_road(course: &Course, position: DVec3) -> RoadPosition {
    course.road_position(position).unwrap_or_default()
}
