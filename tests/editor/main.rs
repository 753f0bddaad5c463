//! Whole-editor tests, which use it by pointer and keys and find its widgets by their accessible names.

mod assets;
mod balloon;
mod climate;
mod clipboard;
mod defaults;
mod desktop;
mod details;
mod devices;
#[cfg(target_os = "linux")]
mod display;
mod driver;
mod driving_keys;
#[cfg(target_os = "linux")]
mod failing_disk;
mod files;
mod geometry;
mod import;
mod land;
mod manual;
mod nav;
mod network;
mod packs;
mod painting;
mod play;
mod playtest;
mod problems;
mod race;
mod random_use;
mod recorded_copy;
mod report;
mod results;
mod road;
mod scenery;
mod statistics;
mod stress;
mod terrain;
mod trackside;
#[cfg(target_os = "linux")]
mod window;
