//! A side road that merges at a steep angle, or where its driver can't see what is coming.

use std::collections::BTreeSet;

use chicane_formats::network::End;
use chicane_formats::{Id, IdSource, Level, Mode, Passage, Side, SplinePoint};
use chicane_world::maths::{lerp, wrap_angle};
use chicane_world::network::{NetworkRoad, RoadPlace, edit};
use chicane_world::road::edit::{point_at, remove_pieces};
use chicane_world::{Road, World};
use glam::DVec2;

use super::side_road::{nose_m, only_serves_layouts, points_of};
use super::{Problem, Remedy};

/// Between the two roads, where their edges meet.
const STEEPEST_DEG: f64 = 50.0;
/// A merging driver must see this much of the road behind, from this height to this height.
const SIGHT_M: u32 = 60;
const EYE_M: f64 = 1.1;
/// A road that turns this much within sight comes from round a corner.
const BLIND_TURN_DEG: f64 = 110.0;
/// A slip road runs beside its parent, with this gap between their edges and a point at each of these steps.
const SLIP_GAP_M: f64 = 3.0;
const SLIP_STEP_M: f64 = 40.0;
const MOST_SLIP_STEPS: u32 = 8;

/// The end of a side road at which cars come onto its parent.
struct Merge<'world> {
    side: &'world NetworkRoad,
    end: End,
    parent: &'world Road,
    /// Along the parent, level with the nose.
    at_m: f64,
    /// 1 if the parent is driven as it was drawn, and -1 in reverse.
    ahead: f64,
}

pub(super) fn check(world: &World) -> Vec<Problem> {
    let level = &world.level;
    if level.mode != Mode::Race {
        return Vec::new();
    }
    let mut problems = Vec::new();
    for side in world.network().built().side_roads().iter().filter(|side| side.is_raced()) {
        let layouts = level.layouts().iter();
        let is_reversed = layouts.filter(|layout| layout.reverse).any(|layout| layout.open.contains(&side.id));
        let is_chosen = !only_serves_layouts(level, side.id);
        for (end, is_merge) in [(End::Joins, is_chosen), (End::Leaves, is_reversed)] {
            let merge = Merge::of(world, side.id, end).filter(|_| is_merge);
            problems.extend(merge.and_then(|merge| merge.problem(level)));
        }
    }
    problems
}

impl<'world> Merge<'world> {
    fn of(world: &'world World, road: Id, end: End) -> Option<Self> {
        let network = world.network().built();
        let side = network.get(road)?;
        let place = side.mouth(end)?.parent;
        let parent = &**network.road(place.road)?;
        let nose = side.road.frame_at(nose_m(side, end)).map();
        let at_m = parent.follow(nose, parent.index_at(place.distance_m)).distance_m;
        Some(Self { side, end, parent, at_m, ahead: if end == End::Joins { 1.0 } else { -1.0 } })
    }

    fn problem(&self, level: &Level) -> Option<Problem> {
        let nose = self.side.road.frame_at(nose_m(self.side, self.end));
        let angle_deg = wrap_angle(nose.heading_rad - self.parent.frame_at(self.at_m).heading_rad).abs().to_degrees();
        let name = level.road_label(self.side.id);
        let when = if self.end == End::Leaves { " in reverse" } else { "" };
        let problem = if angle_deg > STEEPEST_DEG {
            let message = format!("{name} merges at {angle_deg:.0}°{when}, so its cars come out across the road");
            Problem::warning("steep-merge", message)
        } else {
            let hidden_by = self.what_hides(self.at_m)?;
            Problem::warning("blind-merge", format!("{name} merges blind{when}: {hidden_by} hides the cars behind"))
        };
        let pieces = self.side.road.pieces();
        let point = if self.end == End::Joins { pieces.last() } else { pieces.first() };
        let problem = problem.about(point.map(|piece| piece.id)).at(nose.position);
        let fix = self.slip_steps().map(|_| AddSlipRoad { road: self.side.id, end: self.end });
        Some(fix.into_iter().fold(problem, Problem::fix))
    }

    /// What hides the road behind from a car that merges at this distance along it.
    fn what_hides(&self, at_m: f64) -> Option<&'static str> {
        let behind_m = |back_m: u32| self.parent.confine(at_m - self.ahead * f64::from(back_m));
        let frame = |back_m: u32| self.parent.frame_at(behind_m(back_m));
        let (here_m, far_m) = (frame(0).position.y + EYE_M, frame(SIGHT_M).position.y + EYE_M);
        let sight_line_m = |back_m: u32| lerp(here_m, far_m, f64::from(back_m) / f64::from(SIGHT_M));
        let turns_rad =
            (0..SIGHT_M).map(|back_m| wrap_angle(frame(back_m).heading_rad - frame(back_m + 1).heading_rad));
        if self.parent.segments()[self.parent.index_at(behind_m(0))].style.passage == Passage::Tunnel {
            Some("the tunnel's wall")
        } else if (1..SIGHT_M).any(|back_m| frame(back_m).position.y > sight_line_m(back_m)) {
            Some("a crest")
        } else {
            (turns_rad.sum::<f64>().abs().to_degrees() > BLIND_TURN_DEG).then_some("a corner")
        }
    }

    /// The parent's distance some steps of a slip road on from the nose.
    fn step_m(&self, steps: f64) -> f64 {
        self.at_m + self.ahead * steps * SLIP_STEP_M
    }

    /// How many steps a slip road must run beside the parent, to merge in the open over the next.
    fn slip_steps(&self) -> Option<u32> {
        (1..=MOST_SLIP_STEPS).find(|&steps| {
            let junction_m = self.step_m(f64::from(steps + 1));
            let has_room = self.parent.is_closed() || (0.0..self.parent.length_m()).contains(&junction_m);
            let is_open = |share: &f64| self.what_hides(self.step_m(f64::from(steps) + share)).is_none();
            has_room && [0.0, 0.25, 0.5, 0.75].iter().all(is_open)
        })
    }

    /// A point of a slip road, like `like` but beside the parent.
    fn slip_point(&self, step: u32, like: &SplinePoint, id: Id) -> Option<SplinePoint> {
        let frame = self.parent.frame_at(self.parent.confine(self.step_m(f64::from(step))));
        let (sign, inner_m) =
            if self.side.mouth(self.end)?.side == Side::Left { (-1.0, like.right_m) } else { (1.0, like.left_m) };
        let mut beside = frame;
        beside.position = frame.point(frame.lateral_m(sign) + sign * (SLIP_GAP_M + inner_m));
        Some(SplinePoint { left_m: like.left_m, right_m: like.right_m, ..point_at(&beside, id) })
    }
}

#[derive(Debug)]
struct AddSlipRoad {
    road: Id,
    end: End,
}

impl AddSlipRoad {
    fn edited(&self, level: &Level, world: &World, ids: &mut IdSource) -> Option<Level> {
        let merge = Merge::of(world, self.road, self.end)?;
        let (steps, parent) = (merge.slip_steps()?, merge.side.mouth(self.end)?.parent.road);
        let mut level = level.clone();

        // Points between the nose and the junction, or just before the nose, would hold it to its old way in.
        let nose = merge.side.road.frame_at(nose_m(merge.side, self.end));
        let pieces = merge.side.road.pieces();
        let is_in_the_way = |start_m: f64| (start_m - nose_m(merge.side, self.end)) * merge.ahead > -SLIP_STEP_M / 2.0;
        let inner = pieces.get(1..pieces.len().checked_sub(1)?)?.iter();
        let doomed: BTreeSet<Id> = inner.filter(|piece| is_in_the_way(piece.start_m)).map(|piece| piece.id).collect();
        remove_pieces(&mut level, &merge.side.road, &doomed);

        let points = points_of(&mut level, self.road)?;
        let gap_m = |point: &&SplinePoint| DVec2::new(point.x_m, point.z_m).distance(nose.map());
        let like = *points.iter().min_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))?;
        for step in 1..=steps {
            let index = if self.end == End::Joins { points.len() - 1 } else { 1 };
            points.insert(index, merge.slip_point(step, &like, ids.fresh())?);
        }
        let place = RoadPlace::new(parent, merge.parent.confine(merge.step_m(f64::from(steps + 1))));
        edit::slide_junction(&mut level, world.network().built(), self.road, self.end, place).ok()?;
        let mut junction = level.junction(self.road, self.end)?;
        junction.angle_deg = None;
        level.set_junction(self.road, self.end, Some(junction));
        Some(level)
    }
}

impl Remedy for AddSlipRoad {
    fn label(&self) -> String {
        "Merge further on, by a slip road".into()
    }

    fn apply(&self, level: &mut Level, world: &World, ids: &mut IdSource) {
        if let Some(edited) = self.edited(level, world, ids) {
            *level = edited;
        }
    }
}
