mod checks;
mod flight;
mod levels;
mod starters;
