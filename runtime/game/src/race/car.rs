//! The car that players and bots share: how controls, tyres and slopes change its velocity.

use chicane_formats::{CarSettings, Surface};
use chicane_world::Pose;
use chicane_world::maths::{forward, on_map, wrap_angle};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::footing::{Footing, in_weather};
use crate::{Input, TICK_S};

pub(super) const GRAVITY_MPS2: f64 = 9.81;
/// Gravity and downforce together. Gravity alone makes jumps float, and every crest a jump.
pub(super) const FALL_MPS2: f64 = 2.0 * GRAVITY_MPS2;
/// The wheel turns from straight to full lock in a tenth of a second, which takes the edge off a key press.
const WHEEL_RATE: f64 = 10.0;
/// How quickly a sliding car swings round to face the way that it is going, in 1/s.
const ALIGN_RATE: f64 = 5.0;
/// Speed lost with neither pedal down.
const COASTING_MPS2: f64 = 1.0;
const REVERSE_SHARE_OF_TOP_SPEED: f64 = 0.2;
const SHAKEN_SHARE_OF_TOP_SPEED: f64 = 0.15;
/// Below this the brake pedal reverses.
const STANDSTILL_MPS: f64 = 0.05;
/// Speed lost above the top speed of the ground underneath.
const OVERSPEED_DRAG_MPS2: f64 = 8.0;

/// What a friction circle leaves for one direction when `used_mps2` goes to the other.
pub(super) fn spare_grip_mps2(grip_mps2: f64, used_mps2: f64) -> f64 {
    (grip_mps2 * grip_mps2 - used_mps2 * used_mps2).max(0.0).sqrt()
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Car {
    pub position: DVec3,
    pub heading_rad: f64,
    /// The unit map vector of the heading.
    pub facing: DVec2,
    /// On the map.
    pub velocity: DVec2,
    pub climb_mps: f64,
    /// Where the wheel is, from -1 to 1. It lags the steering input.
    pub wheel: f64,
    /// For this much longer, a crash lowers its top speed.
    pub shaken_s: f64,
    /// `None` in the air.
    pub footing: Option<Footing>,
    /// The rise of the ground for each metre east and south, where it was last touched.
    pub gradient: DVec2,
    /// The share of its grip that the weather takes. It follows from the place, and is found anew in each tick.
    #[serde(skip)]
    pub slip: f64,
}

impl Car {
    pub fn new(pose: Pose, speed_mps: f64) -> Self {
        let facing = forward(pose.heading_rad);
        Self {
            position: pose.position,
            heading_rad: pose.heading_rad,
            facing,
            velocity: facing * speed_mps,
            climb_mps: 0.0,
            wheel: 0.0,
            shaken_s: 0.0,
            footing: Some(Footing::Paved(Surface::Asphalt)),
            gradient: DVec2::ZERO,
            slip: 0.0,
        }
    }

    pub fn map(&self) -> DVec2 {
        on_map(self.position)
    }

    pub fn pose(&self) -> Pose {
        Pose { position: self.position, heading_rad: self.heading_rad }
    }

    pub fn speed_mps(&self) -> f64 {
        self.velocity.length()
    }

    /// Negative in reverse.
    pub fn forward_mps(&self) -> f64 {
        self.velocity.dot(self.facing)
    }

    /// The way that it is going, or facing when it is not going forwards.
    pub fn direction(&self) -> DVec2 {
        if self.forward_mps() > 2.0 { self.velocity.normalize() } else { self.facing }
    }

    pub fn limits(&self, settings: &CarSettings) -> CarSettings {
        in_weather(self.footing.map_or(*settings, |footing| footing.limits(settings)), 1.0 - self.slip)
    }

    /// Changes heading and velocity by one tick of `input`. In the air nothing answers.
    pub fn drive(&mut self, input: Input, settings: &CarSettings) {
        self.wheel += (input.steer() - self.wheel).clamp(-WHEEL_RATE * TICK_S, WHEEL_RATE * TICK_S);
        self.shaken_s = (self.shaken_s - TICK_S).max(0.0);
        if self.footing.is_none() {
            return;
        }
        let limits = self.limits(settings);
        self.turn(&limits);
        let tyres = self.tyre_acceleration(input, &limits);
        let acceleration = self.with_slope(tyres, &limits);
        let speed_before_mps = self.speed_mps();
        self.velocity += self.facing.rotate(acceleration) * TICK_S;
        let fastest_mps = limits.top_speed_mps.max(speed_before_mps);
        self.velocity = self.velocity.clamp_length_max(fastest_mps);
        if let Some(drag_mps2) =
            self.footing.map(|footing| footing.drag_mps2(self.speed_mps())).filter(|drag| *drag > 0.0)
        {
            self.velocity = self.velocity.clamp_length_max((self.speed_mps() - drag_mps2 * TICK_S).max(0.0));
        }
    }

    fn turn(&mut self, limits: &CarSettings) {
        let (forward_mps, speed_mps) = (self.forward_mps(), self.speed_mps());
        let steered = self.wheel * self.lock_per_m(limits, self.wheel) * forward_mps;
        let slip = self.facing.perp_dot(self.velocity) / speed_mps.max(limits.tightest_turn_m);
        let aligned = ALIGN_RATE * slip * forward_mps.signum();
        self.heading_rad = wrap_angle(self.heading_rad + (steered + aligned) * TICK_S);
        self.facing = forward(self.heading_rad);
    }

    /// As (ahead, right), within the friction circle.
    fn tyre_acceleration(&self, input: Input, limits: &CarSettings) -> DVec2 {
        let sideways_mps = self.facing.perp_dot(self.velocity);
        let cornering = (-sideways_mps / TICK_S - self.slope_pull().y).clamp(-limits.grip_mps2, limits.grip_mps2);
        DVec2::new(self.pedal_acceleration(input, limits), cornering).clamp_length_max(limits.grip_mps2)
    }

    fn pedal_acceleration(&self, input: Input, limits: &CarSettings) -> f64 {
        let forward_mps = self.forward_mps();
        let reversing =
            forward_mps < -STANDSTILL_MPS || (forward_mps < STANDSTILL_MPS && input.brake() > input.throttle());
        // In reverse the pedals swap jobs.
        let (sign, go, stop, top_mps) = if reversing {
            (-1.0, input.brake(), input.throttle(), limits.top_speed_mps * REVERSE_SHARE_OF_TOP_SPEED)
        } else {
            (1.0, input.throttle(), input.brake(), limits.top_speed_mps)
        };
        let speed_mps = forward_mps * sign;
        let coasting = if go == 0.0 { COASTING_MPS2 } else { 0.0 };
        let slowing = (stop * limits.grip_mps2).max(coasting).min(speed_mps.max(0.0) / TICK_S);
        let top_mps = if self.shaken_s > 0.0 { top_mps * SHAKEN_SHARE_OF_TOP_SPEED } else { top_mps };
        let to_top_speed = ((top_mps - speed_mps) / TICK_S).max(-OVERSPEED_DRAG_MPS2);
        sign * (go * limits.engine_mps2 - slowing).min(to_top_speed)
    }

    /// A slope takes from what the pedals give, and adds to it only up to what they could give on the flat.
    /// So a level's figures are limits on any hill. A bank adds freely.
    fn with_slope(&self, tyres: DVec2, limits: &CarSettings) -> DVec2 {
        let pull = self.slope_pull();
        let spare = spare_grip_mps2(limits.grip_mps2, tyres.y);
        let (least, most) = ((-spare).min(pull.x), limits.engine_mps2.min(spare).max(pull.x));
        DVec2::new((tyres.x + pull.x).clamp(least, most), tyres.y + pull.y)
    }

    /// As (ahead, right).
    pub fn slope_pull(&self) -> DVec2 {
        let pull = -self.gradient * GRAVITY_MPS2 / (1.0 + self.gradient.length_squared());
        DVec2::new(pull.dot(self.facing), self.facing.perp_dot(pull))
    }

    /// The curvature of a turn at full lock to one `side`. It eases off with speed, so that full lock is all the
    /// grip and no more.
    pub fn lock_per_m(&self, limits: &CarSettings, side: f64) -> f64 {
        let grip_mps2 = (limits.grip_mps2 + self.slope_pull().y * side.signum()).max(limits.grip_mps2 / 4.0);
        let speed_mps = self.speed_mps();
        (grip_mps2 / (speed_mps * speed_mps)).min(1.0 / limits.tightest_turn_m)
    }
}
