//! The manual's examples, run as a reader would run them.

use crate::manual::follow;
use crate::studio::Studio;

#[test]
fn the_command_line_pages_examples_run() {
    assert!(follow("command-line.md") > 0);
}

#[test]
fn the_formats_pages_examples_open() {
    assert!(follow("formats.md") > 0);
}

#[test]
fn the_command_line_page_names_every_subcommand_and_flag() {
    let page = include_str!("../../docs/command-line.md");
    let studio = Studio::new();
    let help = studio.ok("-h").stdout;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).map_while(|line| line.split_whitespace().next());
    for command in listed.filter(|command| *command != "help") {
        assert!(page.contains(&format!("`chicane {command}")), "{command} is not on the page");
        let help = studio.ok(&format!("{command} -h")).stdout;
        let flags = help
            .split_whitespace()
            .filter(|word| word.starts_with("--"))
            .map(|word| word.trim_end_matches([']', ',', '.']));
        for flag in flags.filter(|flag| !["--help", "--output"].contains(flag)) {
            assert!(page.contains(flag), "{command} {flag} is not on the page");
        }
    }
}

#[test]
fn the_report_pages_examples_run() {
    assert!(follow("report.md") > 0);
}

#[test]
fn the_git_pages_commands_run() {
    assert!(follow("git.md") > 0);
}
