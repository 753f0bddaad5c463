//! The built program, run as a pipeline would run it: with no display.

mod bake;
mod basics;
mod check;
mod docs;
mod dress;
mod escapes;
mod export;
mod fixtures;
mod git;
mod gltf;
mod import;
#[cfg(target_os = "linux")]
mod interrupt;
mod land;
mod manual;
mod networks;
mod overwrite;
mod replay_fixtures;
mod report;
mod results;
#[cfg(target_os = "linux")]
mod setup;
mod shipping;
mod simulate;
mod studio;

const PROGRAM: &str = env!("CARGO_BIN_EXE_chicane");
