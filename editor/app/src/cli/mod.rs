//! The command line. Each subcommand is a file with its `Args` and a `run`.
//!
//! Results go to standard output, and messages and progress to standard error.

mod bake;
mod check;
mod completions;
mod export;
mod import;
mod info;
mod new;
mod output;
mod play;
mod render;
mod results;
mod samples;
mod schema;
mod simulate;
mod source;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use clap::error::ErrorKind;
use clap::{Parser, Subcommand, ValueHint};

const EXIT_STATUS: &str = "Exit status is 0 for success, 1 where the input is at fault or a check fails, and 2 for \
                           wrong usage. CHICANE_HOME moves settings, recovery files and results.";

/// A track and level editor in which the level tests itself while you edit.
///
/// With no subcommand, it opens the editor.
#[derive(Parser)]
#[command(name = "chicane", version, args_conflicts_with_subcommands = true, after_help = EXIT_STATUS)]
struct Cli {
    /// The level to open in the editor
    #[arg(value_hint = ValueHint::FilePath)]
    level: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a level or a pack, in a window of its own
    Play(play::Args),
    /// Write a playable starter level
    New(new::Args),
    /// Make a level from a track file
    Import(import::Args),
    /// Print the figures of a level or a pack
    Info(info::Args),
    /// List the problems of levels, packs and folders
    Check(check::Args),
    /// Bake a level's navmesh and route, and print their figures
    Bake(bake::Args),
    /// Play without a window, as fast as possible
    Simulate(simulate::Args),
    /// Draw a picture of a level
    Render(render::Args),
    /// Write a level pack, glTF, JSON or a segment table
    Export(export::Args),
    /// List or export play-test results
    Results(results::Args),
    /// List the built-in samples, or copy them into a folder
    Samples(samples::Args),
    /// Print the JSON Schema of an exported level
    Schema,
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// Runs what the program's arguments ask for.
pub fn main() -> ExitCode {
    let Err(error) = run(Cli::parse()) else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    output::message(format_args!("error: {error:#}"));
    ExitCode::FAILURE
}

fn run(cli: Cli) -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    if matches!(cli.command, None | Some(Command::Play(_) | Command::Render(_))) {
        restart_with_quiet_driver();
    }
    match cli.command {
        None => open_editor(cli.level),
        Some(Command::Play(args)) => play::run(args),
        Some(Command::New(args)) => new::run(args),
        Some(Command::Import(args)) => import::run(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Bake(args)) => bake::run(args),
        Some(Command::Simulate(args)) => simulate::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Export(args)) => export::run(args),
        Some(Command::Results(args)) => results::run(args),
        Some(Command::Samples(args)) => samples::run(args),
        Some(Command::Schema) => schema::run(),
        Some(Command::Completions(args)) => completions::run(args),
    }
}

fn open_editor(level: Option<PathBuf>) -> anyhow::Result<()> {
    match level.as_deref().filter(|level| !level.exists()) {
        Some(word) if word.extension().is_none() => {
            Err(wrong_usage(format!("{word:?} is neither a subcommand nor a file")))
        }
        Some(file) => bail!("there is no file {}", file.display()),
        None => crate::launch::open_editor(level),
    }
}

/// Outside a desktop session, Mesa looks for one and prints a line that starts with "error", though it then draws
/// well. A variable stops it looking, and only a new process can be given one safely.
#[cfg(target_os = "linux")]
fn restart_with_quiet_driver() {
    use std::os::unix::process::CommandExt;
    const SWITCH: &str = "NODEVICE_SELECT";
    if ["XDG_RUNTIME_DIR", SWITCH].iter().all(|name| std::env::var_os(name).is_none())
        && let Ok(program) = std::env::current_exe()
    {
        // It returns only if it fails, and then this process carries on.
        let _ = std::process::Command::new(program).args(std::env::args_os().skip(1)).env(SWITCH, "1").exec();
    }
}

/// An error that ends the program with status 2.
fn wrong_usage(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(ErrorKind::InvalidValue, format!("{message}\n\nFor more information, try '--help'.\n")).into()
}
