//! Road networks: junctions, ways, layouts and edits.

mod edits;
mod layouts;
mod levels;
mod random_networks;
mod surroundings;
mod ways;
