//! What is wrong with a level, and how to mend it. The Problems pane and `chicane check` show the same list.
//!
//! A check is one file: a pure function that returns problems, and the `Remedy` types of its quick fixes.

mod bot_cannot_finish;
mod broken_layout;
mod corner_too_wide;
mod dead_end;
pub(crate) mod edits;
mod finding;
mod flight;
mod grid_off_mesh;
mod junction_step;
mod layouts;
mod lost_junction;
mod low_bridge;
mod merge;
mod merge_conflict;
mod missed_checkpoint;
mod missing_asset;
mod missing_definition;
mod navmesh_failed;
mod no_road;
mod orphaned_anchor;
mod pointless_main_road;
mod problem;
mod prop_on_road;
mod repeated_definition;
mod repeated_id;
mod repeated_property;
mod road_blocked;
mod road_crosses;
mod road_folds;
mod road_index;
mod route_break;
mod scatter_limit;
mod second_grid;
mod sharp_curve;
mod side_road;
mod traffic_limit;
mod undrivable_way;
mod unreachable_checkpoint;
mod unused_object;
mod wrap_step;

use std::collections::BTreeMap;

use chicane_formats::{AcceptedWarning, Level};
use chicane_game::Venue;
use chicane_world::course::Course;
use chicane_world::{Cancel, World};

pub use self::bot_cannot_finish::{of_learner, of_verdict};
pub use self::finding::{Checked, Finding, check_source};
pub(crate) use self::problem::Remedy;
pub use self::problem::{Fix, Problem, Severity};
pub use self::side_road::only_serves_layouts;
pub use self::undrivable_way::of_driven_ways;

/// Checks that read only the world. They run after every edit, so each takes time in line with the level's size.
const QUICK: &[fn(&World) -> Vec<Problem>] = &[
    no_road::check,
    merge_conflict::check,
    repeated_id::check,
    repeated_property::check,
    repeated_definition::check,
    second_grid::check,
    unused_object::check,
    orphaned_anchor::check,
    lost_junction::check,
    broken_layout::check,
    missing_asset::check,
    missing_definition::check,
    scatter_limit::check,
    traffic_limit::check,
    road_crosses::check,
    road_folds::check,
    corner_too_wide::check,
    dead_end::check,
    merge::check,
    junction_step::check,
    wrap_step::check,
    sharp_curve::check,
    prop_on_road::check,
    flight::check,
];

/// Checks that read a race's navmesh and route.
const COURSE: &[fn(&Course) -> Vec<Problem>] = &[
    navmesh_failed::check,
    road_blocked::check,
    low_bridge::check,
    unreachable_checkpoint::check,
    grid_off_mesh::check,
    missed_checkpoint::check,
];

/// A check that needs a baked course or a bot's run. It passes over a level of a mode that it isn't for.
type SlowCheck = fn(&Venue, &Cancel) -> Vec<Problem>;

const SLOW: &[SlowCheck] = &[
    |venue, _| venue.track.as_ref().map_or_else(Vec::new, |track| course_problems(track.course())),
    bot_cannot_finish::check,
    undrivable_way::driven,
];

/// Problems of one kind past this many are counted, not listed.
const MOST_LISTED: usize = 100;

/// The quick checks.
pub fn check_world(world: &World) -> Vec<Problem> {
    finish(&world.level, QUICK.iter().flat_map(|check| check(world)))
}

/// The checks of a baked course alone.
pub fn check_course(course: &Course) -> Vec<Problem> {
    finish(&course.world.level, course_problems(course))
}

fn course_problems(course: &Course) -> Vec<Problem> {
    COURSE.iter().flat_map(|check| check(course)).collect()
}

/// The slow checks. What they return once cancelled is incomplete.
pub fn check_venue(venue: &Venue, cancel: &Cancel) -> Vec<Problem> {
    finish(&venue.world.level, SLOW.iter().flat_map(|check| check(venue, cancel)))
}

/// Marks accepted warnings, offers to accept the others, and puts the worst first.
pub(crate) fn finish(level: &Level, problems: impl IntoIterator<Item = Problem>) -> Vec<Problem> {
    let mut counts: BTreeMap<(&str, Severity, bool), usize> = BTreeMap::new();
    let mut listed = Vec::new();
    for problem in problems.into_iter().map(|problem| with_acceptance(level, problem)) {
        let count = counts.entry((problem.code, problem.severity, problem.accepted)).or_default();
        *count += 1;
        listed.extend(Some(problem).filter(|_| *count <= MOST_LISTED));
    }
    for ((code, severity, accepted), count) in counts.into_iter().filter(|(_, count)| *count > MOST_LISTED) {
        let message = format!("{} more problems of the kind {code} are not listed", count - MOST_LISTED);
        listed.push(Problem { severity, accepted, ..Problem::error(code, message) });
    }
    listed.sort_by_key(Problem::rank);
    listed
}

fn with_acceptance(level: &Level, problem: Problem) -> Problem {
    if problem.is_error() {
        return problem;
    }
    let warning = AcceptedWarning { code: problem.code.to_owned(), subject: problem.subject };
    if level.accepted.contains(&warning) {
        Problem { accepted: true, ..problem }.fix(edits::Unaccept(warning))
    } else {
        problem.fix(edits::Accept(warning))
    }
}
