//! Collision, the navmesh and the route.

mod bake;
mod collision;
mod levels;
mod route;
