//! The arcade game, through the interface that views and tools use.

mod driving;
mod forks;
mod jumps;
mod levels;
mod reference;
mod stretches;
mod traffic;
