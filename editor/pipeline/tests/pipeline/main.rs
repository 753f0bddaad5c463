mod checks;
mod course_checks;
mod flight;
mod levels;
mod starters;
