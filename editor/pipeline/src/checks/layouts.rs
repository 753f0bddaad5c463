//! The slow checks again, for each layout.

use chicane_formats::Mode;
use chicane_game::Venue;
use chicane_game::race::Track;
use chicane_world::course::CourseBuilder;
use chicane_world::{Cancel, Cancelled, World};

use super::{Problem, check_venue};

/// Bakes and drives each layout, unless one is chosen. A problem that is `known` already is not reported again.
pub(super) fn check(world: &World, known: &[Problem], cancel: &Cancel) -> Result<Vec<Problem>, Cancelled> {
    let (level, mut problems) = (&world.level, Vec::new());
    // Layouts differ only in their barriers, so they share most of a bake.
    let mut builder = CourseBuilder::default();
    for layout in level.layouts().iter().filter(|_| level.chosen_layout().is_none()) {
        // The quick checks report a layout that has no lap.
        let Ok(world) = world.in_layout(&layout.name) else { continue };
        let track = match level.mode {
            Mode::Race => Some(Track::build(builder.build(&world, cancel, &|_| {})?, cancel)?),
            _ => None,
        };
        for problem in check_venue(&Venue { world, track }, cancel) {
            if !known.iter().any(|other| (other.code, other.subject) == (problem.code, problem.subject)) {
                let message = format!("In the layout {:?}: {}", layout.name, problem.message);
                problems.push(Problem { message, ..problem });
            }
        }
    }
    Ok(problems)
}
