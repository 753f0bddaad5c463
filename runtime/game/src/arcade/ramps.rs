//! Ramps, and the platforms that they lead onto, as floors above the road.

use chicane_formats::{Kind, NavSettings, Object, Place};
use chicane_world::World;
use chicane_world::maths::{forward, lerp, on_map};
use glam::{DVec2, DVec3};

use super::car::HALF_WIDTH_M;
use super::jump::GRAVITY_MPS2;
use super::solids::HEADROOM_M;

/// A car rides a ramp while its middle is within this of the side.
const OVERHANG_M: f64 = HALF_WIDTH_M / 2.0;
/// The cosine of the widest angle at which the autopilot trusts a ramp to meet it foot first.
const FACING: f64 = 0.9;
/// Ground that is this far above or below a deck's, beyond what the steepest hill explains, is another road's.
const STOREY_M: f64 = 4.0;
const STEEPEST_HILL: f64 = 0.3;

/// The top of a ramp or a platform. Heights are above the road.
#[derive(Clone, Copy)]
pub(super) struct Deck {
    middle: DVec2,
    forward: DVec2,
    half_length_m: f64,
    half_width_m: f64,
    /// The height in the world of the road that it stands on. `None` off the road, where the car follows the land.
    road_height_m: Option<f64>,
    /// Of its underside.
    base_m: f64,
    back_m: f64,
    front_m: f64,
}

/// What a car finds where it has moved to.
#[derive(Clone, Copy, Default)]
pub(super) struct Floor {
    pub height_m: f64,
    /// How far its slope lifted the car on the way there.
    pub rise_m: f64,
    /// Whether that is a side or a lip, too high to mount.
    pub blocks: bool,
}

/// Every ramp of a level.
pub(super) fn ramps(world: &World) -> impl Iterator<Item = Deck> {
    let ramps = world.objects.structures().filter(|object| matches!(object.kind, Kind::Ramp(_)));
    ramps.filter_map(|object| Deck::of(object, world))
}

/// The floor under a car at `height_m` that goes from one place on the ground to another.
pub(super) fn floor(world: &World, ground: [DVec3; 2], height_m: f64) -> Floor {
    let [from, to] = ground.map(on_map);
    let nav = &world.level.settings.nav;
    let mut floor = Floor::default();
    for object in world.objects.structures() {
        // From the road, a platform is a wall or nothing. Only a ramp gets a car onto one.
        let is_ramp = matches!(object.kind, Kind::Ramp(_));
        if !is_ramp && height_m == 0.0 {
            continue;
        }
        let Some(deck) = Deck::of(object, world).filter(|deck| deck.is_level_with(ground[1])) else { continue };
        let Some(top_m) = deck.top_at(to) else { continue };
        let rise_m = deck.slope() * (to - from).dot(deck.forward);
        let mountable_m = match deck.is_too_steep(nav) {
            true => nav.step_height_m.max(height_m),
            false => height_m + nav.step_height_m + rise_m.max(0.0),
        };
        // A car that was put down inside a ramp is lifted out.
        let was_inside = deck.top_at(from).is_some_and(|top_m| top_m > mountable_m);
        let is_under = deck.base_m >= height_m + HEADROOM_M;
        if is_under || top_m <= floor.height_m {
            continue;
        }
        if top_m <= mountable_m || (is_ramp && was_inside) {
            floor.height_m = top_m;
            floor.rise_m = if deck.is_too_steep(nav) { 0.0 } else { rise_m };
        } else {
            floor.blocks |= is_ramp;
        }
    }
    floor
}

impl Deck {
    fn of(object: &Object, world: &World) -> Option<Self> {
        let (length_m, width_m, back_m, front_m) = match object.kind {
            Kind::Ramp(ramp) => (ramp.length_m, ramp.width_m, 0.0, ramp.height_m),
            Kind::Platform(top) => (top.length_m, top.width_m, top.height_m, top.height_m),
            _ => return None,
        };
        let pose = world.pose_of(object)?;
        let is_on_road = matches!(object.place, Place::Road { offset, .. } if offset.abs() <= 1.0);
        Some(Self {
            road_height_m: is_on_road.then_some(pose.position.y - object.lift_m),
            middle: on_map(pose.position),
            forward: forward(pose.heading_rad),
            half_length_m: length_m * object.scale / 2.0,
            half_width_m: width_m * object.scale / 2.0 + OVERHANG_M,
            base_m: object.lift_m,
            back_m: object.lift_m + back_m * object.scale,
            front_m: object.lift_m + front_m * object.scale,
        })
    }

    /// Whether a car on this ground could come to it, and is not on a road that passes over or under.
    pub fn is_level_with(&self, ground: DVec3) -> bool {
        let allowed_m = STOREY_M + STEEPEST_HILL * on_map(ground).distance(self.middle);
        self.road_height_m.is_none_or(|height_m| (height_m - ground.y).abs() < allowed_m)
    }

    /// Its corners in order, with the first again at the end.
    pub fn outline(&self) -> [DVec2; 5] {
        let ahead = self.forward * self.half_length_m;
        let aside = self.forward.perp() * (self.half_width_m - OVERHANG_M);
        [-ahead - aside, ahead - aside, ahead + aside, aside - ahead, -ahead - aside].map(|way| self.middle + way)
    }

    /// Whether it would stop a car on the road that comes at it along `heading`.
    pub fn is_in_the_way(&self, heading: DVec2, nav: &NavSettings) -> bool {
        let is_a_way_up =
            self.forward.dot(heading) > FACING && self.back_m <= nav.step_height_m && !self.is_too_steep(nav);
        !is_a_way_up && self.front_m > nav.step_height_m && self.base_m < HEADROOM_M
    }

    /// The height at `map` of something that took the ramp at a steady speed: on it, or in the air beyond.
    pub fn arc_at(&self, map: DVec2, speed_mps: f64) -> f64 {
        let (along_m, aside_m) = self.measure(map);
        let flown_m = along_m - self.half_length_m;
        if aside_m > self.half_width_m || self.base_m >= HEADROOM_M {
            return 0.0;
        }
        if flown_m <= 0.0 {
            return self.top_at(map).unwrap_or(0.0).max(0.0);
        }
        let flown_s = flown_m / speed_mps.max(1.0);
        (self.front_m + self.slope() * flown_m - GRAVITY_MPS2 * flown_s * flown_s / 2.0).max(0.0)
    }

    fn slope(&self) -> f64 {
        (self.front_m - self.back_m) / (2.0 * self.half_length_m)
    }

    fn is_too_steep(&self, nav: &NavSettings) -> bool {
        self.slope() > libm::tan(nav.max_slope_deg.to_radians())
    }

    fn top_at(&self, map: DVec2) -> Option<f64> {
        let (along_m, aside_m) = self.measure(map);
        let is_over = along_m.abs() <= self.half_length_m && aside_m <= self.half_width_m;
        is_over.then(|| lerp(self.back_m, self.front_m, 0.5 + along_m / (2.0 * self.half_length_m)))
    }

    /// How far a place is ahead of its middle, and to either side.
    fn measure(&self, map: DVec2) -> (f64, f64) {
        let away = map - self.middle;
        (away.dot(self.forward), away.perp_dot(self.forward).abs())
    }
}
