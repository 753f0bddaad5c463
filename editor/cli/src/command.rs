//! The list of subcommands. Each is a file with its `Args` and a `run`.

use crate::{
    bake, build, check, completions, diff, dress, export, git_setup, import, info, merge, new, report, results,
    samples, schema, simulate,
};

/// A subcommand that needs no window or graphics device.
#[derive(clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// Write a playable starter level
    New(new::Args),
    /// Make a level from a track file
    Import(Box<import::Args>),
    /// Add kerbs, run-off, barriers and trackside things to a level
    Dress(dress::Args),
    /// Print the figures of a level or a pack
    Info(info::Args),
    /// List the problems of levels, packs and folders
    Check(check::Args),
    /// Bake a level's navmesh and route, and print their figures
    Bake(bake::Args),
    /// Play without a window, as fast as possible
    Simulate(Box<simulate::Args>),
    /// Say how a race level drives, corner by corner, and what to change
    Report(report::Args),
    /// Write a level pack, glTF, JSON, a heightmap or CSV
    // The place before it is kept for `chicane render`.
    #[command(display_order = 10)]
    Export(export::Args),
    /// Make a playable build for testers: a folder or a zip with a small player and the pack
    #[command(display_order = 11)]
    Build(build::Args),
    /// Say what changed between two versions of a level
    #[command(display_order = 12)]
    Diff(diff::Args),
    /// Merge two versions of a level, as a git merge driver
    #[command(display_order = 13)]
    Merge(merge::Args),
    /// Have git use diff and merge for the levels of a repository
    #[command(display_order = 14)]
    GitSetup(git_setup::Args),
    /// List or export play-test results
    #[command(display_order = 15)]
    Results(results::Args),
    /// List the built-in samples, or copy them into a folder
    #[command(display_order = 16)]
    Samples(samples::Args),
    /// Print the JSON Schema of an exported level
    #[command(display_order = 17)]
    Schema,
    /// Print a completion script for a shell
    #[command(display_order = 18)]
    Completions(completions::Args),
}

impl Command {
    /// Does its job. `program` is the whole command line that it is part of, for `completions` to describe.
    pub fn run(self, program: clap::Command) -> anyhow::Result<()> {
        match self {
            Self::New(args) => new::run(args),
            Self::Import(args) => import::run(*args),
            Self::Dress(args) => dress::run(args),
            Self::Info(args) => info::run(args),
            Self::Check(args) => check::run(args),
            Self::Bake(args) => bake::run(args),
            Self::Simulate(args) => simulate::run(*args),
            Self::Report(args) => report::run(args),
            Self::Export(args) => export::run(args),
            Self::Build(args) => build::run(args),
            Self::Diff(args) => diff::run(args),
            Self::Merge(args) => merge::run(args),
            Self::GitSetup(args) => git_setup::run(args),
            Self::Results(args) => results::run(args),
            Self::Samples(args) => samples::run(args),
            Self::Schema => schema::run(),
            Self::Completions(args) => completions::run(args, program),
        }
    }
}
