//! How a program ends, and with what status.

use std::process::ExitCode;

use clap::error::ErrorKind;

use crate::{interrupt, output};

/// The last paragraph of `--help`.
pub const EXIT_STATUS_HELP: &str = "Exit status is 0 for success, 1 where the input is at fault or a check fails, and \
                                    2 for wrong usage. CHICANE_HOME moves settings, recovery files and results.";

/// The whole of a `main`: reads the program's arguments, hands them to `run`, and reports its error.
pub fn run_program<Arguments: clap::Parser>(run: impl FnOnce(Arguments) -> anyhow::Result<()>) -> ExitCode {
    interrupt::clean_up_when_interrupted();
    let Err(error) = run(Arguments::parse()) else { return ExitCode::SUCCESS };
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    output::message(format_args!("error: {error:#}"));
    ExitCode::FAILURE
}

/// An error that ends the program with status 2.
pub fn wrong_usage(message: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(ErrorKind::InvalidValue, format!("{message}\n\nFor more information, try '--help'.\n")).into()
}
