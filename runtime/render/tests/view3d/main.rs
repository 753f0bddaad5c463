//! The 3D view, by the pictures that it draws, and the choice of its quality.

mod atmosphere;
mod flight;
mod junctions;
mod pictures;
mod quality;
