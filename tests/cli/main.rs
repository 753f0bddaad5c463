//! The built program, run as a pipeline would run it: with no display.

mod bake;
mod basics;
mod check;
mod docs;
mod export;
mod fixtures;
mod gltf;
mod import;
mod results;
mod simulate;
mod studio;
