//! A bend so tight that its inner edge runs backwards.

use std::collections::BTreeSet;

use chicane_formats::{Id, IdSource, Level};
use chicane_world::maths::wrap_angle;
use chicane_world::network::edit::remove_pieces;
use chicane_world::{Road, World};

use super::edits::change_widths;
use super::side_road::{built_roads, road_with, title};
use super::{Problem, Remedy};

/// The share of a bend's radius that a narrowed road's inner side takes.
const NARROWED_SHARE: f64 = 0.9;
/// A bend tighter than this is a kink, which no width would suit.
const KINK_RADIUS_M: f64 = 1.0;

/// One segment whose inner edge runs backwards.
#[derive(Clone, Copy)]
struct Fold {
    segment: usize,
    /// 0 for the left, and 1 for the right.
    side: usize,
    radius_m: f64,
    width_m: f64,
}

pub(super) fn check(world: &World) -> Vec<Problem> {
    let mut problems = Vec::new();
    for member in built_roads(world) {
        // Within a junction, a side road's surface is its parent's.
        let (road, [from_m, to_m]) = (&member.road, member.apart_m);
        let apart =
            (0..road.segments().len()).filter(|&index| (from_m..=to_m).contains(&road.segments()[index].distance_m));
        let folds: Vec<Fold> = apart.filter_map(|segment| fold_at(road, segment)).collect();
        let bends = folds.chunk_by(|a, b| a.segment + 1 == b.segment && a.side == b.side);
        problems.extend(bends.filter_map(|bend| problem(&world.level, road, bend)));
    }
    problems
}

fn fold_at(road: &Road, index: usize) -> Option<Fold> {
    let segment = &road.segments()[index];
    let turn_rad = wrap_angle(road.far(index).heading_rad - segment.near.heading_rad);
    let side = usize::from(turn_rad > 0.0);
    let (radius_m, width_m) = (segment.length_m / turn_rad.abs(), [segment.near.left_m, segment.near.right_m][side]);
    (width_m > radius_m).then_some(Fold { segment: index, side, radius_m, width_m })
}

fn problem(level: &Level, road: &Road, bend: &[Fold]) -> Option<Problem> {
    let Fold { segment, side, radius_m, width_m } = *bend.iter().min_by(|a, b| a.radius_m.total_cmp(&b.radius_m))?;
    let piece_of = |segment: usize| road.pieces()[road.segments()[segment].piece as usize].id;
    let tightest = &road.segments()[segment];
    let message = format!(
        "{} folds over itself at {:.0} m: the bend's radius is {radius_m:.1} m, and its inner side is {width_m:.1} m wide",
        title(level, road.id()),
        tightest.distance_m
    );
    let problem = Problem::warning("road-folds", message).about(piece_of(segment)).at(tightest.near.position);
    Some(if radius_m > KINK_RADIUS_M {
        let pieces = bend.iter().map(|fold| piece_of(fold.segment)).collect();
        problem.fix(Narrow { pieces, side, width_m: (radius_m * NARROWED_SHARE * 10.0).floor() / 10.0 })
    } else {
        let gap_m = |start_m: f64| (start_m - tightest.distance_m).abs();
        let nearest = road.pieces().iter().min_by(|a, b| gap_m(a.start_m).total_cmp(&gap_m(b.start_m)))?;
        problem.fix(RemovePoint(nearest.id))
    })
}

#[derive(Debug)]
struct Narrow {
    pieces: BTreeSet<Id>,
    side: usize,
    width_m: f64,
}

impl Remedy for Narrow {
    fn label(&self) -> String {
        format!("Narrow the inner side to {} m", self.width_m)
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        let Some(road) = self.pieces.iter().find_map(|&piece| road_with(world, piece)) else { return };
        let count = road.pieces().len();
        let is_spline = level.road_by_id(road.id()).is_some_and(|plan| !plan.points().is_empty());
        for index in self.pieces.iter().filter_map(|&piece| road.piece_index(piece)) {
            // A spline's piece takes its width from the next point too, and a section from the one before.
            let neighbour = if is_spline { (index + 1) % count } else { index.saturating_sub(1) };
            for index in [index, neighbour] {
                change_widths(level, road.id(), index, |widths_m| {
                    *widths_m[self.side] = widths_m[self.side].min(self.width_m)
                });
            }
        }
    }
}

#[derive(Debug)]
struct RemovePoint(Id);

impl Remedy for RemovePoint {
    fn label(&self) -> String {
        "Remove the point at the kink".into()
    }

    fn apply(&self, level: &mut Level, world: &World, _: &mut IdSource) {
        remove_pieces(level, world.network().built(), &BTreeSet::from([self.0]));
    }
}
