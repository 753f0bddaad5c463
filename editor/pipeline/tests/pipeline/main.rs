mod checks;
mod course_checks;
mod flight;
mod levels;
mod race_samples;
mod starters;
mod stress;
