//! The Chicane program: the editor and the command line.
//!
//! This library exists for the program's own tests and benchmarks, and is not a stable interface.
//! Games and tools should depend on `chicane-formats`, `chicane-world`, `chicane-game` and `chicane-pipeline`.

#![doc(hidden)]

pub mod assets;
pub mod balloon;
pub mod cli;
pub mod devices;
pub mod document;
mod editor;
pub mod feature;
mod file_watch;
pub mod files;
pub mod import;
pub mod inspector;
pub mod launch;
pub mod map;
pub mod nav;
pub mod packs;
pub mod play;
pub mod playtest;
pub mod preferences;
pub mod preview;
pub mod problems;
pub mod profile;
pub mod race;
pub mod results;
pub mod road;
pub mod scenery;
pub mod select;
pub mod shell;
pub mod stress;
pub mod terrain;
pub mod ui;
pub mod view3d;
pub mod viewport;
pub mod worker;

pub use editor::Editor;

/// A drag makes and drops a whole road on every frame, which costs the system's allocator its slowest frames.
/// It is here, not in `main`, so that benchmarks measure what ships.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
