mod checks;
mod levels;
mod starters;
