//! How a program ends, and with what status.

use std::process::ExitCode;

use clap::error::ErrorKind;

use crate::{interrupt, output};

const WRONG_USAGE_STATUS: u8 = 2;

/// The last paragraph of `--help`.
pub const EXIT_STATUS_HELP: &str = "Exit status is 0 for success, 1 where the input is at fault or a check fails, and \
                                    2 for wrong usage. CHICANE_HOME moves settings, recovery files and results.";

/// The whole of a `main`: reads the program's arguments, hands them to `run`, and reports its error.
pub fn run_program<Arguments: clap::Parser>(run: impl FnOnce(Arguments) -> anyhow::Result<()>) -> ExitCode {
    interrupt::clean_up_when_interrupted();
    let ended = Arguments::try_parse().map_err(anyhow::Error::from).and_then(run);
    let Err(error) = ended else { return ExitCode::SUCCESS };
    match error.downcast_ref::<clap::Error>() {
        Some(usage) => report_usage(usage),
        None => {
            output::message(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

/// Wrong usage, or the help that was asked for.
fn report_usage(usage: &clap::Error) -> ExitCode {
    // clap quotes an argument as it is, amid its own colours. A file's name, from `*`, may hold anything.
    let has_controls = std::env::args_os().any(|word| word.to_string_lossy().contains(char::is_control));
    if has_controls && usage.use_stderr() {
        output::message(usage.to_string().trim_end());
        return ExitCode::from(WRONG_USAGE_STATUS);
    }
    usage.exit()
}

/// An error that ends the program with status 2.
pub fn wrong_usage(message: impl std::fmt::Display) -> anyhow::Error {
    let text = format!("{}\n\nFor more information, try '--help'.\n", output::printable(message));
    clap::Error::raw(ErrorKind::InvalidValue, text).into()
}
