//! The Chicane program: the editor's subjects, the wiring that joins them, and the subcommands that need a window.
//!
//! This library exists for the program's own tests and benchmarks, and is not a stable interface.
//! Games and tools should depend on `chicane-formats`, `chicane-world`, `chicane-game` and `chicane-pipeline`.

#![doc(hidden)]

pub mod authoring;
pub mod cli;
pub mod launch;
pub mod play;
pub mod shell;
pub mod shipping;
pub mod testing;
pub mod views;
mod wiring;

pub use wiring::Editor;

/// A drag makes and drops a whole road on every frame, which costs the system's allocator its slowest frames.
/// It is here, not in `main`, so that benchmarks measure what ships.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
