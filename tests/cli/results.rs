use chicane_formats::Level;
use chicane_pipeline::results::{Outcome, Revision, Run, Store};

use crate::studio::Studio;

#[test]
fn results_are_listed_by_level_and_exported_with_names_as_text() {
    let studio = Studio::with_level("race");
    studio.ok("new other.level.ron");
    assert!(studio.ok("results").stdout.is_empty());
    let revision = Revision::of(&Level::load(&studio.path("a.level.ron")).unwrap());
    let (player, level_name, outcome) = ("=1+1".into(), "a".into(), Outcome::Time(61.5));
    let run = Run { player, revision, level_name, outcome, won: None, played: 0, fingerprint: 1, replay: Vec::new() };
    Store::open(&studio.path(".home")).unwrap().add_run(run).unwrap();

    assert!(studio.ok("results --level a.level.ron").stdout.contains("=1+1    1:01.50"));
    assert!(studio.ok("results --level other.level.ron").stdout.is_empty());
    assert_eq!(studio.json("results")["runs"][0]["player"], "=1+1");
    studio.ok("results --csv runs.csv");
    assert!(studio.text("runs.csv").contains(",'=1+1,,61.5,"));
}

#[test]
fn a_damaged_results_file_is_kept_aside_and_the_next_call_works() {
    let studio = Studio::new();
    studio.write(".home/results.sqlite", [7; 4_096]);
    studio.run("results").fails(1, "results-damaged-1.sqlite");
    studio.ok("results");
}
