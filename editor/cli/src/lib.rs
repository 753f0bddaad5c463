//! Chicane's subcommands that need no window or graphics device.
//!
//! Results go to standard output, and messages and progress to standard error.
//!
//! This library exists for the `chicane-cli` and `chicane` programs, and is not a stable interface. Their flags and
//! JSON fields are. Games and tools should depend on `chicane-pipeline`.

#![warn(missing_docs)]

mod bake;
mod build;
mod check;
mod command;
mod completions;
mod diff;
mod dress;
mod exit;
mod export;
mod file_kind;
mod git_setup;
mod import;
mod info;
mod interrupt;
mod land;
mod merge;
mod new;
pub mod output;
mod overwrite;
mod report;
mod results;
mod samples;
mod schema;
mod simulate;
mod source;
mod text;

pub use command::Command;
pub use exit::{EXIT_STATUS_HELP, run_program, wrong_usage};
pub use file_kind::FileKind;
pub use source::Source;
