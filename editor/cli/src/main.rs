//! The `chicane-cli` program, for pipelines: quick to build, and with no use for a display.

use std::ffi::OsString;
use std::process::ExitCode;

use chicane_cli::{EXIT_STATUS_HELP, wrong_usage};
use clap::{CommandFactory, Parser, Subcommand};

/// The allocator of `chicane`, so that a job takes as long in either program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Make, check, simulate and export Chicane levels, with no window or graphics driver.
///
/// The chicane program has these subcommands too, as well as the editor, play and render.
#[derive(Parser)]
#[command(name = "chicane-cli", version, after_help = EXIT_STATUS_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// In the order of `chicane`'s. `play` and `render` are here only to say where to find them.
#[derive(Subcommand)]
enum Command {
    #[command(hide = true, disable_help_flag = true)]
    Play(AnyArguments),
    #[command(flatten)]
    Headless(chicane_cli::Command),
    #[command(hide = true, disable_help_flag = true)]
    Render(AnyArguments),
}

#[derive(clap::Args)]
struct AnyArguments {
    #[arg(hide = true, allow_hyphen_values = true)]
    words: Vec<OsString>,
}

fn main() -> ExitCode {
    chicane_cli::run_program(|cli: Cli| match cli.command {
        Command::Headless(command) => command.run(Cli::command()),
        Command::Play(_) => Err(wrong_usage("chicane-cli opens no window: use `chicane play`")),
        Command::Render(_) => Err(wrong_usage("chicane-cli draws no pictures: use `chicane render`")),
    })
}
