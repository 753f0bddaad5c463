//! The land, its brushes and the road's meshes.

mod brushes;
mod land;
mod levels;
mod road_mesh;
