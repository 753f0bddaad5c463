//! The two bots. They see what a player could, and work the same controls.

mod ace;
mod avoid;
mod choice;
mod duty;
mod groove;
mod learner;
mod lessons;
mod off_mesh;
mod plan;
mod racecraft;
mod ray;
mod recover;
mod tactics;
mod thought;

use chicane_formats::CarSettings;
use chicane_world::Random;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use self::ace::Ace;
pub(super) use self::avoid::{Obstacle, ObstacleKind};
pub(super) use self::duty::Duty;
use self::learner::Learner;
pub use self::lessons::Offsets;
pub(super) use self::plan::Plan;
use self::racecraft::Stance;
use self::recover::Recovery;
pub use self::thought::{Doing, Pass, Ray, RayHit, Seen, Thought};
use super::blocks::Blocks;
use super::car::{Car, spare_grip_mps2};
use super::track::{Path, PathPosition, RacingLine, SideLine, Track};
use crate::{Driver, Input};

/// How hard a bot works to close a gap to the speed that it wants, in 1/s.
const SPEED_GAIN: f64 = 6.0;
/// The share of that work which a car that is too fast does even at the cost of steering.
const OVERSPEED_BRAKING_SHARE: f64 = 0.5;
/// A bot slows to this share of its usual speed once it has finished.
const COOL_DOWN_PACE: f64 = 0.5;

/// What the last tick did to a car.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Felt {
    /// It touched a wall or ran off the road. This unit vector points back.
    pub wall: Option<DVec2>,
    /// It touched a car or a block.
    pub rammed: bool,
}

/// All that a bot knows in one tick.
pub(super) struct View<'tick> {
    pub track: &'tick Track,
    pub car: &'tick Car,
    /// The car's figures on the ground that it is on.
    pub limits: CarSettings,
    /// What it follows in place of the lap's line and route.
    pub side: Option<&'tick SideLine>,
    pub duty: Duty,
    /// On the line that it follows.
    pub place: PathPosition,
    /// Its speed along that line.
    pub along_mps: f64,
    /// How far it has come, which only passing gates can add to.
    pub progress_m: f64,
    /// Along the line to the next gate. Negative once it has missed it.
    pub to_gate_m: f64,
    pub finished: bool,
    pub index: usize,
    pub team: u8,
    pub felt: Felt,
    pub obstacles: &'tick [Obstacle],
    pub blocks: &'tick Blocks,
}

impl View<'_> {
    fn line(&self) -> &RacingLine {
        self.side.map_or(self.track.line(), SideLine::line)
    }

    fn route(&self) -> &Path {
        self.side.map_or(self.track.route(), |side| &side.route)
    }
}

/// How a bot wants its car to move.
#[derive(Clone, Copy)]
struct Wish {
    /// In 1/m. Positive turns right.
    curvature: f64,
    speed_mps: f64,
    /// How fast the speed that it wants is changing.
    acceleration_mps2: f64,
}

impl Wish {
    fn at(speed_mps: f64) -> Self {
        Self { curvature: 0.0, speed_mps, acceleration_mps2: 0.0 }
    }

    fn no_faster_than(self, limit_mps: f64) -> Self {
        self.or_slower(Self::at(limit_mps))
    }

    /// Takes the speed of `limit` if that asks for more braking, or for less throttle.
    fn or_slower(self, limit: Self) -> Self {
        let urge_mps2 = |wish: Self| wish.acceleration_mps2 + wish.speed_mps * SPEED_GAIN;
        if urge_mps2(limit) < urge_mps2(self) { Self { curvature: self.curvature, ..limit } } else { self }
    }

    /// Steering comes before the throttle. It shares the grip with the braking that a corner needs, which can't be made up later.
    fn input(self, view: &View) -> Input {
        let (car, limits) = (view.car, &view.limits);
        let steer = (self.curvature / car.lock_per_m(limits, self.curvature)).clamp(-1.0, 1.0);
        let speed_mps = car.forward_mps();
        let pull = car.slope_pull();
        let cornering_mps2 = steer * car.lock_per_m(limits, steer) * speed_mps * speed_mps - pull.y;
        let spare_mps2 = spare_grip_mps2(limits.grip_mps2, cornering_mps2);
        let closing_mps2 = (self.speed_mps - speed_mps) * SPEED_GAIN;
        let wanted_mps2 = self.acceleration_mps2 + closing_mps2 - pull.x;
        let at_top_speed = self.speed_mps >= limits.top_speed_mps && self.acceleration_mps2 >= 0.0;
        if wanted_mps2 >= 0.0 || at_top_speed {
            let push_mps2 = if at_top_speed { spare_mps2 } else { wanted_mps2.min(spare_mps2) };
            Input::new((push_mps2 / limits.engine_mps2).max(0.01), 0.0, steer)
        } else {
            let needed_mps2 = -self.acceleration_mps2.min(0.0) - closing_mps2 * OVERSPEED_BRAKING_SHARE;
            let braking_mps2 = (-wanted_mps2).min(spare_mps2.max(needed_mps2));
            Input::new(0.0, if speed_mps > 0.5 { braking_mps2 / limits.grip_mps2 } else { 0.0 }, steer)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Brain {
    Ace(Ace),
    Learner(Learner),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Bot {
    brain: Brain,
    skill: f64,
    recovery: Recovery,
    random: Random,
}

impl Default for Bot {
    fn default() -> Self {
        Self { brain: Brain::Ace(Ace::default()), skill: 1.0, recovery: Recovery::default(), random: Random::new(&[]) }
    }
}

impl Bot {
    /// Only a learner reads `offsets`.
    pub fn new(driver: Driver, skill: f64, offsets: &Offsets, random: Random) -> Self {
        let skill = if skill.is_nan() { 1.0 } else { skill.clamp(0.0, 1.0) };
        let brain = match driver {
            Driver::Ace => Brain::Ace(Ace::new(skill)),
            Driver::Learner => Brain::Learner(Learner::new(offsets.clone())),
        };

        Self { brain, skill, recovery: Recovery::default(), random }
    }

    pub fn driver(&self) -> Driver {
        match self.brain {
            Brain::Ace(_) => Driver::Ace,
            Brain::Learner(_) => Driver::Learner,
        }
    }

    pub fn skill(&self) -> f64 {
        self.skill
    }

    pub fn is_recovering(&self) -> bool {
        self.recovery.has_the_wheel()
    }

    /// What its rivals can count on it to do, if it is an ace.
    pub fn stance(&self) -> Option<Stance> {
        match &self.brain {
            Brain::Ace(ace) if !self.is_recovering() => Some(ace.stance),
            _ => None,
        }
    }

    pub fn offsets(&self) -> Option<&Offsets> {
        match &self.brain {
            Brain::Ace(_) => None,
            Brain::Learner(learner) => Some(&learner.lessons.offsets),
        }
    }

    /// Whether every node that it knows of is one of `route`'s.
    pub fn fits(&self, route: &Path) -> bool {
        match &self.brain {
            Brain::Ace(_) => true,
            Brain::Learner(learner) => learner.nodes().all(|node| node < route.len()),
        }
    }

    /// Starts again on a changed track, or with other offsets.
    pub fn relearn(&mut self, offsets: &Offsets) {
        *self = Self::new(self.driver(), self.skill, offsets, self.random.clone());
    }

    /// Drops its plans, after a reset or while a player has the wheel.
    pub fn stand_by(&mut self) {
        self.recovery = Recovery::default();
        match &mut self.brain {
            Brain::Ace(ace) => *ace = Ace::new(self.skill),
            Brain::Learner(learner) => learner.excuse(),
        }
    }

    pub fn drive(&mut self, view: &View) -> (Input, Thought) {
        let mut thought = Thought::default();
        let recovering = self.recovery.take_over(view, &mut self.random, &mut thought);
        match &mut self.brain {
            Brain::Ace(ace) => ace.waver(&mut self.random),
            Brain::Learner(learner) if view.side.is_some() => learner.excuse(),
            Brain::Learner(learner) => learner.observe(view, recovering.is_none()),
        }
        let mut input = recovering.unwrap_or_else(|| {
            let errand_m = tactics::lane_to_block_m(view);
            let wish = match &mut self.brain {
                Brain::Ace(ace) => ace.wish(view, self.skill, errand_m, &mut thought),
                Brain::Learner(_) if view.side.is_some() => Learner::wish_aside(view, self.skill, &mut thought),
                Brain::Learner(learner) => learner.wish(view, self.skill, errand_m, &mut thought),
            };
            let wish = view.duty.turn_in(view, wish, &mut thought);
            wish.no_faster_than(view.duty.speed_limit_mps).no_faster_than(cool_down_mps(view)).input(view)
        });
        input.action = tactics::should_drop_block(view);
        (input, thought)
    }
}

fn cool_down_mps(view: &View) -> f64 {
    match (view.finished, view.track.is_loop()) {
        (false, _) => f64::INFINITY,
        (true, true) => view.limits.top_speed_mps * COOL_DOWN_PACE,
        (true, false) => 0.0,
    }
}
