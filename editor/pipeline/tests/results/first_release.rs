//! Rankings that the first release's editor stored.
//!
//! The fixture has one lap on each of three states of its level: as it is, with the tree moved, and with the wall moved.

use std::path::{Path, PathBuf};

use chicane_formats::{Level, Place, details};
use chicane_pipeline::results::*;
use tempfile::TempDir;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/home-1").join(name)
}

/// The stored results, after `sql` has been run on them.
fn stored(sql: &str) -> (Store, TempDir) {
    let home = tempfile::tempdir().unwrap();
    std::fs::copy(fixture(FILE_NAME), home.path().join(FILE_NAME)).unwrap();
    rusqlite::Connection::open(home.path().join(FILE_NAME)).unwrap().execute_batch(sql).unwrap();
    (Store::open(home.path()).unwrap(), home)
}

fn sprint() -> Level {
    Level::load(&fixture("sprint.level.ron")).unwrap()
}

fn moved(mut level: Level, object: &str, to: f64) -> Level {
    let place = &mut level.objects.get_mut(object.parse().unwrap()).unwrap().place;
    let Place::Road { along, .. } = place else { panic!("{object} is by the road") };
    *along = to;
    level
}

/// The laps in a revision's table, the fastest first.
fn laps(store: &Store, revision: &Revision) -> Vec<String> {
    let Some(board) = store.board(revision).unwrap() else { return Vec::new() };
    let page = store.page(&Query { list: List::Runs, board, sort: Column::Time, ..Query::default() }).unwrap();
    page.rows.iter().map(|row| row.time.unwrap().to_string()).collect()
}

#[test]
fn its_rows_show_for_the_level_after_a_harmless_edit_and_share_one_table() {
    let (store, _home) = stored("");
    let edited = Level { name: "Dash".into(), ..moved(sprint(), "tree", 0.9) };
    assert_eq!(laps(&store, &Revision::of(&edited)), ["0:06.67", "0:07.20"]);

    let board = store.board(&Revision::of(&edited)).unwrap().unwrap();
    let standings = store.page(&Query { board, ..Query::default() }).unwrap().rows;
    assert_eq!((standings[0].runs, standings[0].time.unwrap().to_string().as_str()), (2, "0:06.67"));
    assert_eq!(store.profile(PlayerId(standings[0].id)).unwrap().runs, 3);
    assert_eq!(store.boards(edited.id).unwrap().len(), 2);
    assert_eq!(store.runs(Some(edited.id)).unwrap().len(), 3);
}

#[test]
fn its_rows_stay_with_the_wall_where_it_stood() {
    let (store, _home) = stored("");
    assert_eq!(laps(&store, &Revision::of(&moved(sprint(), "wall", 0.7))), ["0:08.08"]);
    assert_eq!(laps(&store, &Revision::of(&moved(sprint(), "wall", 0.2))), [""; 0]);
}

#[test]
fn its_rows_without_a_readable_replay_are_carried_over_when_their_level_is_opened() {
    for sql in ["DELETE FROM replays", "UPDATE replays SET bytes = x'00'"] {
        let (store, _home) = stored(sql);
        let mut named = sprint();
        named.set_detail(&details::ROAD_NAME, named.roads[0].id, "Runway".into());
        assert_eq!(laps(&store, &store.revision_of(&named).unwrap()), ["0:06.67"]);
        assert_eq!(laps(&store, &Revision::of(&moved(named, "tree", 0.9))), ["0:06.67"]);
        assert_eq!(store.boards(sprint().id).unwrap().len(), 3, "the other two are still listed");
    }
}

#[test]
fn a_run_that_is_on_two_merged_boards_is_counted_once() {
    let (store, _home) = stored("UPDATE runs SET fingerprint = 1");
    assert_eq!(laps(&store, &Revision::of(&sprint())), ["0:06.67"]);
    assert_eq!(store.profile(store.player_named("Player").unwrap()).unwrap().runs, 2);
}

#[test]
fn a_new_run_joins_its_rows() {
    let (store, _home) = stored("");
    let revision = Revision::of(&moved(sprint(), "tree", 0.1));
    store.add_runs([Run { revision: revision.clone(), ..crate::lap("Ann", 7.0) }]).unwrap();
    assert_eq!(laps(&store, &revision), ["0:06.67", "0:07.00", "0:07.20"]);
}
