//! A road that a car can't get along.

use chicane_world::course::Course;

use super::Problem;
use super::route_break::{Fault, breaks, place_of, with_fixes};

pub(super) fn check(course: &Course) -> Vec<Problem> {
    let problems = breaks(course, Fault::Road).map(|broken| {
        let cause = &broken.cause;
        let message = format!("The road is blocked at {} ({})", place_of(course, cause), cause.obstruction);
        with_fixes(
            Problem::error("road-blocked", message).about(cause.culprit).at(cause.position),
            &course.world,
            cause,
        )
    });
    problems.collect()
}
