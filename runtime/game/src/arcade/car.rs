//! How the arcade car handles.

use chicane_formats::{Handling, Passage, Surface};
use chicane_world::World;
use chicane_world::road::Segment;
use serde::{Deserialize, Serialize};

/// The sharpest curve that the arcade game drives, and that the retro view draws.
pub const CURVE_LIMIT: f64 = 8.0;
pub(super) const HALF_WIDTH_M: f64 = 1.5;
pub(super) const LENGTH_M: f64 = 5.0;
const OFFSET_LIMIT: f64 = 3.0;
/// How quickly speed above a surface's limit bleeds away.
const OVERSPEED_DRAG_MPS2: f64 = 15.0;
/// Speed lost while scraping a barrier.
pub(super) const SCRAPE_MPS2: f64 = 45.0;
/// Half-widths a second at which a barrier gathers in a car that was outside it when it began.
const GATHERING: f64 = 4.0;

/// What a surface does, as multiples of the level's handling.
pub(super) struct Grip {
    pub steering: f64,
    pedals: f64,
    top_speed: f64,
    push_mps2: f64,
}

impl Grip {
    pub fn of(surface: Surface) -> Self {
        match surface {
            Surface::Asphalt => Self { steering: 1.0, pedals: 1.0, top_speed: 1.0, push_mps2: 0.0 },
            Surface::Dirt => Self { steering: 0.85, pedals: 0.8, top_speed: 0.75, push_mps2: 0.0 },
            Surface::Ice => Self { steering: 0.55, pedals: 0.35, top_speed: 1.0, push_mps2: 0.0 },
            Surface::Boost => Self { steering: 1.0, pedals: 1.0, top_speed: 1.3, push_mps2: 40.0 },
        }
    }
}

/// Rain and snow weaken the pedals, and let curves push harder.
pub(super) fn handling_on(world: &World, under: &Segment) -> Handling {
    let (dry, grip) = (world.level.settings.handling, world.climate().grip_at(under.near.map()));
    Handling {
        acceleration_mps2: dry.acceleration_mps2 * grip,
        braking_mps2: dry.braking_mps2 * grip,
        centrifugal: dry.centrifugal / grip,
        ..dry
    }
}

/// Pedals from 0 to 1, and steering from -1 to 1.
#[derive(Clone, Copy)]
pub(super) struct Controls {
    pub throttle: f64,
    pub brake: f64,
    pub steer: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Car {
    pub distance_m: f64,
    pub offset: f64,
    pub speed_mps: f64,
}

impl Car {
    pub fn is_off_road(&self) -> bool {
        self.offset.abs() > 1.0
    }

    /// Drives for `time_s` on `under`, without wrapping the distance. Returns whether it scraped a barrier.
    pub fn drive(&mut self, controls: Controls, under: &Segment, handling: &Handling, time_s: f64) -> bool {
        let before = *self;
        let grip = Grip::of(if self.is_off_road() { Surface::Asphalt } else { under.style.surface });
        let pace = self.speed_mps / handling.top_speed_mps;

        self.distance_m += self.speed_mps * time_s;
        let sideways = controls.steer * grip.steering - self.outward_push(under, handling);
        self.offset += handling.steering * pace * sideways * time_s;
        self.speed_mps += (pedals_mps2(controls, handling) * grip.pedals + grip.push_mps2) * time_s;
        let scraped = self.keep_within_barriers(before.offset, under, time_s);
        if scraped && self.speed_mps > handling.crash_speed_mps {
            self.speed_mps -= SCRAPE_MPS2 * time_s;
        }
        if self.is_off_road() && self.speed_mps > handling.off_road_speed_mps {
            self.speed_mps -= handling.off_road_drag_mps2 * time_s;
        }

        let limit_mps = (handling.top_speed_mps * grip.top_speed).max(before.speed_mps - OVERSPEED_DRAG_MPS2 * time_s);
        self.speed_mps = self.speed_mps.min(limit_mps).max(0.0);
        self.offset = self.offset.clamp(-OFFSET_LIMIT, OFFSET_LIMIT);
        scraped
    }

    /// Flies for `time_s`, following the road with no grip on it. Returns whether it scraped a barrier.
    pub fn fly(&mut self, under: &Segment, time_s: f64) -> bool {
        self.distance_m += self.speed_mps * time_s;
        self.keep_within_barriers(self.offset, under, time_s)
    }

    /// The steering that would just hold the car's line through the curve of `under`.
    pub fn outward_push(&self, under: &Segment, handling: &Handling) -> f64 {
        self.speed_mps / handling.top_speed_mps * under.curve.clamp(-CURVE_LIMIT, CURVE_LIMIT) * handling.centrifugal
    }

    fn keep_within_barriers(&mut self, offset_before: f64, under: &Segment, time_s: f64) -> bool {
        let (barrier, edge_m) = match self.offset < 0.0 {
            true => (under.style.left_barrier, under.near.left_m),
            false => (under.style.right_barrier, under.near.right_m),
        };
        if !barrier && under.style.passage == Passage::Ground {
            return false;
        }
        let limit = (1.0 - HALF_WIDTH_M / edge_m).max(offset_before.abs() - GATHERING * time_s).max(0.0);
        let scraped = self.offset.abs() > limit;
        self.offset = self.offset.max(-limit).min(limit);
        scraped
    }
}

/// The throttle overrides the brake, and the brake overrides coasting.
fn pedals_mps2(Controls { throttle, brake, .. }: Controls, handling: &Handling) -> f64 {
    let slowing_mps2 = brake * handling.braking_mps2 + (1.0 - brake) * handling.coasting_mps2;
    throttle * handling.acceleration_mps2 - (1.0 - throttle) * slowing_mps2
}
