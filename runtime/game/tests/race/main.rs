//! The race and its bots, on small made-up levels and on real circuits.

mod bots;
mod circuits;
mod estimates;
mod grids;
mod levels;
mod mountains;
mod networks;
mod offsets;
mod random_tracks;
mod roadside;
mod rules;
mod run;
mod side_roads;
mod tight_spots;
