//! Printing that survives a closed pipe, and never lets a name or a path command the terminal.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Prints a line of the result, or several.
pub(crate) fn line(text: impl Display) -> anyhow::Result<()> {
    verbatim(&printable_lines(text))
}

/// Prints the one object of `--json`.
pub(crate) fn json(result: &impl Serialize) -> anyhow::Result<()> {
    let mut text = String::new();
    for letter in serde_json::to_string_pretty(result)?.chars() {
        // JSON allows the control characters from U+007F up to stand in a string. Escaped, they read back the same.
        if letter.is_control() && letter != '\n' {
            text += &format!("\\u{:04x}", u32::from(letter));
        } else {
            text.push(letter);
        }
    }
    verbatim(&text)
}

/// Prints text in which the user had no say. A reader that has had enough, as `head` may, is no error.
pub(crate) fn verbatim(text: &str) -> anyhow::Result<()> {
    match writeln!(std::io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("standard output can't be written"),
    }
}

/// Tells the user something, on standard error.
pub fn message(text: impl Display) {
    // There is nowhere left to report this failure.
    let _ = writeln!(std::io::stderr(), "{}", printable_lines(text));
}

/// `text` on one line, with its control characters spelt out as a level's file spells them: `\n`, `\u{1b}`.
pub(crate) fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for letter in text.to_string().chars() {
        if letter.is_control() {
            shown.extend(letter.escape_debug());
        } else {
            shown.push(letter);
        }
    }
    shown
}

fn printable_lines(text: impl Display) -> String {
    let lines: Vec<String> = text.to_string().split('\n').map(printable).collect();
    lines.join("\n")
}

/// A bar of `steps` steps, which shows only on a terminal and clears itself.
pub(crate) fn progress(doing: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("the template is valid");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(doing)
        .with_finish(indicatif::ProgressFinish::AndClear)
}
