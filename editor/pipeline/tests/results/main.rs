//! The results store.

mod first_release;

use chicane_formats::{Colour, FlightKind, IdSource, Mode};
use chicane_game::{Entrant, Setup};
use chicane_pipeline::results::*;
use chicane_pipeline::templates;

const RED: Colour = Colour([200, 0, 0]);

fn fresh() -> (Store, tempfile::TempDir) {
    let home = tempfile::tempdir().unwrap();
    (Store::open(home.path()).unwrap(), home)
}

fn revision(hash: &str) -> Revision {
    Revision { level: "coast".parse().unwrap(), mode: Mode::Race, hash: hash.into() }
}

fn lap(player: &str, time_s: f64) -> Run {
    let (player, level_name, outcome) = (player.into(), "Coast".into(), Outcome::Time(time_s));
    Run {
        player,
        revision: revision("a"),
        level_name,
        outcome,
        won: None,
        played: 0,
        fingerprint: time_s.to_bits(),
        replay: Vec::new(),
    }
}

fn names(store: &Store, query: Query) -> Vec<String> {
    store.page(&query).unwrap().rows.into_iter().map(|row| row.name).collect()
}

fn players<const COUNT: usize>(store: &Store, names: [&str; COUNT]) -> [PlayerId; COUNT] {
    names.map(|name| store.player_named(name).unwrap())
}

#[test]
fn names_with_quotes_wildcards_and_other_scripts_are_stored_and_found_as_typed() {
    let (store, _home) = fresh();
    let typed = [
        "O'Neil",
        "\"Ace\"",
        "100%",
        "a_b",
        "axb",
        "back\\slash",
        "Ёжик",
        "山田",
        "ΟΔΥΣΣΕΥΣ",
        "x'); DROP TABLE players;--",
    ];
    players(&store, typed);
    let found = |search: &str| names(&store, Query { search: search.into(), ..Query::default() });
    typed.iter().for_each(|name| assert_eq!(found(name), [*name]));
    for (search, name) in [("%", "100%"), ("_", "a_b"), ("ёЖ", "Ёжик"), ("δυς", "ΟΔΥΣΣΕΥΣ")] {
        assert_eq!(found(search), [name]);
    }
    assert!(store.player_named("  ").is_err());
}

#[test]
fn the_pages_of_every_order_hold_each_row_once_and_in_order() {
    let (store, _home) = fresh();
    let runs = (0..360_u32).map(|run| Run {
        won: Some(run % 7 < 2),
        fingerprint: run.into(),
        ..lap(&format!("P{}", run % 120), f64::from(run % 31))
    });
    store.add_runs(runs).unwrap();
    for (list, total) in [(List::Players, 120), (List::Invites, 120), (List::Runs, 360)] {
        for (&sort, descending) in list.columns().iter().flat_map(|sort| [(sort, false), (sort, true)]) {
            let query = Query {
                list,
                sort,
                descending,
                board: store.board(&revision("a")).unwrap().unwrap(),
                ..Query::default()
            };
            let pages: Vec<Page> = (0..9).map(|page| store.page(&Query { page, ..query.clone() }).unwrap()).collect();
            assert!(pages.iter().all(|page| page.total == total));
            let mut rows: Vec<Row> = pages.into_iter().flat_map(|page| page.rows).collect();
            if descending {
                rows.reverse();
            }
            assert!(rows.is_sorted_by(|a, b| match sort {
                Column::Name => a.name <= b.name,
                Column::Time => !b.time.unwrap().beats(a.time.unwrap()),
                Column::Wins => a.wins <= b.wins,
                Column::Losses => a.losses <= b.losses,
                _ => true,
            }));
            assert_eq!(rows.iter().map(|row| row.id).collect::<std::collections::BTreeSet<_>>().len(), total as usize);
        }
    }
}

#[test]
fn runs_are_kept_once_by_revision_with_their_replay() {
    let (store, _home) = fresh();
    let first = Run { replay: vec![1, 2, 3], won: Some(true), ..lap("Ann", 90.0) };
    assert_eq!(store.add_runs([first.clone(), first, Run { revision: revision("b"), ..lap("Ann", 70.0) }]).unwrap(), 2);
    let [ann] = players(&store, ["Ann"]);
    assert_eq!(store.best(ann, &revision("a")).unwrap(), Some(Outcome::Time(90.0)));
    let profile = store.profile(ann).unwrap();
    assert_eq!((profile.runs, profile.wins, profile.losses), (2, 1, 0));
    let board = store.boards(revision("a").level).unwrap()[1].id;
    let rows = store.page(&Query { list: List::Runs, board, ..Query::default() }).unwrap().rows;
    assert_eq!(store.replay(RunId(rows[0].id)).unwrap(), Some(vec![1, 2, 3]));
}

#[test]
fn a_revision_changes_with_the_road_and_not_with_the_name() {
    let mut level = templates::level(Mode::Race, "One", &mut IdSource::seeded(1));
    let before = Revision::of(&level);
    level.name = "Two".into();
    assert_eq!(Revision::of(&level), before);
    level.road_mut().unwrap().points_mut().unwrap()[0].x_m += 1.0;
    assert_ne!(Revision::of(&level), before);
}

#[test]
fn the_next_friend_to_beat_is_the_slowest_who_is_still_ahead() {
    let (store, _home) = fresh();
    let [ann, bo, cy, _] = players(&store, ["Ann", "Bo", "Cy", "Stranger"]);
    store.add_runs([lap("Bo", 80.0), lap("Cy", 90.0), lap("Stranger", 95.0)]).unwrap();
    [bo, cy].into_iter().for_each(|friend| store.set_friends(friend, ann, true).unwrap());
    let rivals = store.rivals(ann, &revision("a")).unwrap();
    let next = |own_s| Rival::next_to_beat(&rivals, Some(Outcome::Time(own_s))).map(|rival| rival.name.as_str());
    assert_eq!([next(99.0), next(85.0), next(70.0)], [Some("Cy"), Some("Bo"), None]);
    store.set_friends(ann, cy, false).unwrap();
    assert_eq!(names(&store, Query { viewer: ann, friends_only: true, ..Query::default() }), ["Ann", "Bo"]);
}

#[test]
fn a_personal_best_earns_a_bonus_that_can_be_given_and_spent_once() {
    let (store, _home) = fresh();
    let bonus: FlightKind = store.add_run(lap("Ann", 90.0)).unwrap().unwrap();
    assert_eq!(store.add_run(lap("Ann", 95.0)).unwrap(), None);
    let [ann, bo] = players(&store, ["Ann", "Bo"]);
    store.give(ann, bo, bonus).unwrap();
    assert_eq!(store.profile(bo).unwrap().givers, ["Ann"]);
    assert!(store.spend(ann, bonus).is_err() && store.spend(bo, bonus).is_ok() && store.spend(bo, bonus).is_err());
}

#[test]
fn a_team_is_made_joined_ranked_renamed_and_left() {
    let (store, _home) = fresh();
    let [ann, bo, cy] = players(&store, ["Ann", "Bo", "Cy"]);
    let team = store.create_team(ann, "Foxes", RED).unwrap();
    assert!(store.create_team(bo, "Foxes", RED).is_err() && store.create_team(ann, "Owls", RED).is_err());
    assert!(store.answer_invite(bo, team, true).is_err());
    for (guest, accepts) in [(bo, true), (cy, false)] {
        store.invite(ann, guest).unwrap();
        store.answer_invite(guest, team, accepts).unwrap();
    }
    assert_eq!(names(&store, Query { list: List::Invites, ..Query::default() }), ["Cy"]);
    store.add_runs([Run { won: Some(true), ..lap("Ann", 90.0) }, Run { won: Some(false), ..lap("Bo", 80.0) }]).unwrap();
    store.restyle_team(bo, "Wolves", RED).unwrap();
    let teams = Query { list: List::Teams, search: "wol".into(), viewer: ann, friends_only: true, ..Query::default() };
    let row = store.page(&teams).unwrap().rows.remove(0);
    assert_eq!((row.members, row.wins, row.losses, row.time), (2, 1, 1, Some(Outcome::Time(80.0))));

    let mut setup = Setup::default();
    let entrant = |(name, team): (&str, u8)| Entrant { name: name.into(), team, ..setup.entrants[0].clone() };
    setup.entrants = [("Ann", 0), ("Bot 1", 1), ("Bot 2", 0)].map(entrant).into();
    store.team(team).unwrap().fill_grid(&mut setup, 0);
    assert_eq!(setup.entrants.iter().map(|entrant| &entrant.name).collect::<Vec<_>>(), ["Ann", "Bot 1", "Bo"]);
    assert_eq!(setup.teams[0], ("Wolves".into(), RED));

    [ann, bo].into_iter().for_each(|member| store.leave_team(member).unwrap());
    assert!(names(&store, Query { list: List::Teams, ..Query::default() }).is_empty());
}

#[test]
fn two_editors_can_make_and_write_one_store_at_once() {
    let home = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for editor in 0..2 {
            let home = home.path();
            scope.spawn(move || {
                let store = Store::open(home).unwrap();
                for run in 0..15 {
                    store.add_run(lap("Ann", f64::from(100 * editor + run))).unwrap();
                }
            });
        }
    });
    let store = Store::open(home.path()).unwrap();
    assert_eq!(store.profile(store.player_named("Ann").unwrap()).unwrap().runs, 30);
}

#[test]
fn a_damaged_store_is_set_aside_and_a_newer_one_is_left_alone() {
    let home = tempfile::tempdir().unwrap();
    let (path, rubbish) = (home.path().join(FILE_NAME), [7; 4_096]);
    std::fs::write(&path, rubbish).unwrap();
    assert!(Store::open(home.path()).err().unwrap().is_damage());
    let (_, aside) = Store::start_afresh(home.path()).unwrap();
    assert_eq!(std::fs::read(aside).unwrap(), rubbish);

    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert!(matches!(Store::open(home.path()), Err(ResultsError::Newer(99))));
}

#[test]
fn a_store_of_the_first_version_still_opens() {
    let home = tempfile::tempdir().unwrap();
    rusqlite::Connection::open(home.path().join(FILE_NAME))
        .unwrap()
        .execute_batch(include_str!("version-1.sql"))
        .unwrap();
    let store = Store::open(home.path()).unwrap();
    store.add_run(lap("Ann", 99.0)).unwrap();
    let profile = store.profile(store.last_profile().unwrap().unwrap()).unwrap();
    assert_eq!((profile.name.as_str(), profile.runs, profile.team.unwrap().name.as_str()), ("Ann", 2, "Foxes"));
}

#[test]
fn a_name_that_looks_like_a_formula_stays_text_in_csv() {
    let (store, _home) = fresh();
    store.add_runs([lap("=1+1", 61.5), lap("a,\"b\"", 62.0)]).unwrap();
    let mut out = Vec::new();
    write_csv(&store.runs(None).unwrap(), &mut out).unwrap();
    let text = String::from_utf8(out).unwrap();
    assert_eq!(text.lines().nth(1), Some("Coast,coast,a,race,'=1+1,,61.5,,,1970-01-01T00:00:00Z"));
    assert!(text.contains(",\"a,\"\"b\"\"\","));
    assert!(store.runs(Some("other".parse().unwrap())).unwrap().is_empty());
}
