//! The `chicane` command line: all of `chicane-cli`'s subcommands, and those that need a window or a graphics device.

mod play;
mod render;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::bail;
use chicane_cli::{EXIT_STATUS_HELP, wrong_usage};
use chicane_play::window::show_failure;
use clap::{CommandFactory, Parser, Subcommand, ValueHint};

/// A track and level editor in which the level tests itself while you edit.
///
/// With no subcommand, it opens the editor.
#[derive(Parser)]
#[command(name = "chicane", version, args_conflicts_with_subcommands = true, after_help = EXIT_STATUS_HELP)]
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
    #[command(flatten)]
    Headless(chicane_cli::Command),
    /// Draw a picture of a level
    // Listed between `simulate` and `export`.
    #[command(display_order = 9)]
    Render(render::Args),
}

/// Runs what the program's arguments ask for.
pub fn main() -> ExitCode {
    chicane_cli::run_program(run)
}

fn run(cli: Cli) -> anyhow::Result<()> {
    #[cfg(target_os = "linux")]
    if !matches!(cli.command, Some(Command::Headless(_))) {
        restart_with_quiet_driver();
    }
    match cli.command {
        None => open_editor(cli.level).inspect_err(show_failure),
        Some(Command::Play(args)) => play::run(args).inspect_err(show_failure),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Headless(command)) => command.run(Cli::command()),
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
