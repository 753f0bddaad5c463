//! Where a driver can't see the braking point or the apex in time.

use chicane_formats::circuit::Barrier;
use chicane_formats::details::{self, Owner};
use chicane_formats::{Id, IdSource, Kind, Level, Span};
use chicane_game::TICK_RATE;
use chicane_world::World;
use chicane_world::course::{Course, Hit, Part};
use chicane_world::maths::{lerp, on_map, rounded};
use glam::DVec3;
use serde::Serialize;

use super::{Corner, Drive, add_span, piece_at};
use crate::checks::edits::Delete;
use crate::checks::{Problem, Remedy};
use crate::stress::ahead_m;

pub(super) const EYE_M: f64 = 1.1;
/// What must be seen is this high, like a stopped car's wheel.
const TARGET_M: f64 = 0.4;
/// How long before reaching it the driver must see each.
const BRAKING_POINT_TICKS: isize = TICK_RATE as isize;
const APEX_TICKS: isize = 3 * TICK_RATE as isize / 2;
const STEP_M: f64 = 2.0;
/// Ground this far above a line of sight still blocks it. Higher than that it is a bridge.
const DEEPEST_M: f64 = 3.0;
/// The ground is changed from this far before the eye to this far after what is hidden.
const EASING_M: f64 = 60.0;
/// A wall this low hides nothing.
const LOW_WALL_M: f64 = 0.5;

/// A place from which the driver should see something, and can't.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BlindSpot {
    /// The number of the corner.
    pub corner: usize,
    /// "braking point" or "apex".
    pub hidden: &'static str,
    /// What is in the way: "crest", "terrain", "wall", "fog", "darkness", "low sun" and so on.
    pub by: &'static str,
    /// How far along the road the driver is.
    pub from_m: f64,
    /// How far along it the hidden place is.
    pub at_m: f64,
    /// The driver's eye, where the view is blocked, and what is hidden.
    #[serde(skip)]
    pub line: [DVec3; 3],
    #[serde(skip)]
    /// `None` where it is the air or the light that hides it.
    pub(super) blocker: Option<(Part, Id)>,
}

pub(super) fn all(course: &Course, drive: &Drive, corners: &[Corner]) -> Vec<BlindSpot> {
    let spots = corners.iter().filter_map(|corner| {
        let braking = corner.braking_tick.map(|tick| ("braking point", tick, BRAKING_POINT_TICKS));
        let mut targets = braking.into_iter().chain([("apex", corner.apex_tick, APEX_TICKS)]);
        targets.find_map(|(hidden, tick, notice)| {
            let (from, at) = (drive.at(tick - notice), drive.at(tick));
            let eye = from.position + DVec3::Y * EYE_M;
            // It is enough to see any part of the road there.
            let frame = course.world.road.frame_at(at.distance_m);
            let across =
                [at.position, frame.position, frame.point(frame.lateral_m(-0.8)), frame.point(frame.lateral_m(0.8))];
            let blockers: Option<Vec<_>> =
                across.iter().map(|point| blocker(course, eye, *point + DVec3::Y * TARGET_M)).collect();
            let (part, source, position) = blockers?[0];
            let by = if part == Part::Road || part.is_roadside() { "crest" } else { part.name() };
            let [from_m, at_m] = [from, at].map(|moment| course.world.road.confine(moment.distance_m));
            Some(BlindSpot {
                corner: corner.number,
                hidden,
                by,
                from_m,
                at_m,
                line: [eye, position, at.position],
                blocker: Some((part, source)),
            })
        })
    });
    spots.collect()
}

/// The first thing between two points.
fn blocker(course: &Course, eye: DVec3, target: DVec3) -> Option<(Part, Id, DVec3)> {
    let steps = (eye.distance(target) / STEP_M).ceil() as usize;
    (0..steps).find_map(|step| {
        let [from, to] = [step, step + 1].map(|step| eye.lerp(target, step as f64 / steps as f64));
        let ground = course.collision.ground(to + DVec3::Y * DEEPEST_M);
        let hit = course.collision.ray(from, to).filter(|hit| is_opaque(&course.world, hit));
        hit.map(|hit| (hit.part, hit.source, hit.position)).or((ground.height_m > to.y).then_some((
            ground.part,
            ground.source,
            to,
        )))
    })
}

/// A driver sees through fences, and over the barriers along a road unless they are hedges.
fn is_opaque(world: &World, hit: &Hit) -> bool {
    match hit.part {
        Part::Wall => *world.level.detail(&details::WALL_PROFILE, hit.source) != Barrier::CatchFence,
        Part::Barrier => world.network().nearest(on_map(hit.position)).is_some_and(|(road, near)| {
            let slab = world.roadsides().slab_at(road, near.segment);
            let barrier = slab.and_then(|slab| slab.barrier(usize::from(near.lateral_m > 0.0)));
            barrier.is_some_and(|(fencing, _)| fencing.profile == Barrier::Hedge)
        }),
        _ => true,
    }
}

impl BlindSpot {
    pub(super) fn finding(&self, world: &World, corners: &[Corner]) -> Problem {
        let Some((part, source)) = self.blocker else { return super::visibility::finding(self, world, corners) };
        let (Self { hidden, by, from_m, at_m, .. }, road) = (self, &world.road);
        let (title, sight_m) = (corners[self.corner - 1].title(), ahead_m(road, *from_m, *at_m));
        let article = if part == Part::Land { "the" } else { "a" };
        let message =
            format!("{title}: {article} {by} hides the {hidden} from a driver who is {sight_m:.0} m before it");
        let problem = Problem::warning("blind-corner", message).about(piece_at(road, *at_m)).at(self.line[1]);
        let ends_m = [*from_m, from_m + sight_m];
        match (part, world.level.objects.get(source).map(|object| &object.kind)) {
            (Part::Wall, _) => problem.fix(LowerWall(source)),
            (_, Some(Kind::Prop(_) | Kind::Platform(_) | Kind::Ramp(_))) => problem.fix(Delete(vec![source])),
            (Part::Land, _) => match road.nearest(on_map(self.line[1])) {
                Some(near) => {
                    problem.fix(LevelVerge { ends_m, side: usize::from(near.lateral_m > 0.0), width_m: sight_m / 3.0 })
                }
                None => problem,
            },
            _ if *by == "crest" && world.level.road().is_some_and(|plan| !plan.points().is_empty()) => {
                problem.fix(EaseCrest(ends_m))
            }
            _ => problem,
        }
    }
}

#[derive(Debug)]
struct LowerWall(Id);

impl Remedy for LowerWall {
    fn label(&self) -> String {
        "Lower the wall".into()
    }

    fn apply(&self, level: &mut Level, _: &World, _: &mut IdSource) {
        if let Some(object) = level.objects.get_mut(self.0)
            && let Kind::Wall(wall) = &mut object.kind
        {
            wall.height_m = (LOW_WALL_M / object.scale).max(0.05);
        }
    }
}

/// The land is levelled under a verge.
#[derive(Debug)]
struct LevelVerge {
    ends_m: [f64; 2],
    side: usize,
    width_m: f64,
}

impl Remedy for LevelVerge {
    fn label(&self) -> String {
        "Level the inside".into()
    }

    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        let ends_m = [self.ends_m[0] - EASING_M, self.ends_m[1] + EASING_M];
        if let Some(id) = add_span(level, &world.road, "Sight line", (ends_m, Span::default()), ids) {
            level.change_roadside(Owner::Object(id), self.side, |side| side.terrace_m = Some(self.width_m.ceil()));
        }
    }
}

/// Brings the points of a crest down to the straight line between its feet.
#[derive(Debug)]
struct EaseCrest([f64; 2]);

impl Remedy for EaseCrest {
    fn label(&self) -> String {
        "Ease the crest".into()
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let road = &world.road;
        // It reaches at least to the points that hold the hidden stretch up.
        let [first, last] = self.0.map(|end_m| road.piece(piece_at(road, end_m)));
        let before_m = first.map_or(0.0, |piece| road.confine(self.0[0]) - piece.start_m) + EASING_M;
        let after_m = last.map_or(0.0, |piece| piece.start_m + piece.length_m - road.confine(self.0[1])) + EASING_M;
        let (start_m, length_m) = (self.0[0] - before_m, before_m + self.0[1] - self.0[0] + after_m);
        let [start_y_m, end_y_m] = [start_m, start_m + length_m].map(|at_m| road.frame_at(at_m).position.y);
        for point in level.roads.iter_mut().filter_map(|plan| plan.points_mut()).flatten() {
            let Some(past_m) = road.piece(point.id).map(|piece| piece.start_m - start_m) else { continue };
            let share = if road.is_closed() { road.wrap(past_m) } else { past_m } / length_m;
            if (0.0..1.0).contains(&share) {
                point.y_m = point.y_m.min(rounded(lerp(start_y_m, end_y_m, share), 2));
            }
        }
    }
}
