//! Names and paths that hold a terminal's control characters.

use chicane_formats::Level;
use chicane_pipeline::results::{Outcome, Revision, Run, Store};

use crate::studio::{Ran, Studio};

/// It clears the screen in two ways, rings the bell and writes over its own line.
const NAME: &str = "Côte\u{1b}[2J\u{9b}2J\u{7}\r\nforged";
const NAME_AS_SHOWN: &str = r"Côte\u{1b}[2J\u{9b}2J\u{7}\r\nforged";

fn with_named_level() -> Studio {
    let studio = Studio::with_level("arcade");
    studio.edit("a.level.ron", |level| level.name = NAME.into());
    studio
}

#[track_caller]
fn assert_harmless(ran: &Ran) {
    let mut printed = ran.stdout.chars().chain(ran.stderr.chars());
    assert!(printed.all(|letter| letter == '\n' || !letter.is_control()), "{ran:#?}");
}

#[test]
fn a_name_is_spelt_out_for_people_and_exact_in_json() {
    let studio = with_named_level();
    studio.write("all.pack.ron", r#"(title: "All", levels: ["a.level.ron"])"#);
    for line in ["info a.level.ron", "info all.pack.ron"] {
        let ran = studio.ok(line);
        assert_harmless(&ran);
        assert!(ran.stdout.contains(NAME_AS_SHOWN), "{ran:#?}");
    }
    let ran = studio.ok("info a.level.ron --json");
    assert_harmless(&ran);
    assert_eq!(ran.json()["name"], NAME);
}

#[test]
fn results_are_spelt_out_in_the_list_and_exact_in_csv() {
    let studio = with_named_level();
    let run = Run {
        player: NAME.into(),
        revision: Revision::of(&Level::load(&studio.path("a.level.ron")).unwrap()),
        level_name: NAME.into(),
        outcome: Outcome::Time(61.5),
        won: None,
        played: 0,
        fingerprint: 1,
        replay: Vec::new(),
    };
    Store::open(&studio.path(".home")).unwrap().add_run(run).unwrap();
    let listed = studio.ok("results");
    assert_harmless(&listed);
    assert_eq!(listed.stdout.lines().count(), 1);
    studio.ok("results --csv runs.csv");
    assert!(studio.text("runs.csv").contains(NAME));
}

#[test]
fn messages_and_errors_are_spelt_out_too() {
    let studio = with_named_level();
    studio.write("all.pack.ron", r#"(title: "All", levels: ["\u{1b}[2J.level.ron"])"#);
    let lines: [(&[&str], i32); 7] = [
        (&["info", NAME], 1),
        (&["check", NAME], 1),
        (&["info", "all.pack.ron"], 1),
        (&["export", "all.pack.ron", "-o", "all.json"], 1),
        (&["export", "a.level.ron", "-o", NAME], 2),
        (&["info", "a.level.ron", NAME], 2),
        (&["new", "a.level.ron", "--force"], 0),
    ];
    for (words, status) in lines {
        // With colours forced, clap prints to a pipe what it would to a terminal.
        let ran = Ran::of(studio.command(crate::PROGRAM).args(words).env("CLICOLOR_FORCE", "1")).with_status(status);
        assert_harmless(&ran);
        assert!(!ran.stderr.is_empty(), "{words:?}");
    }
}
