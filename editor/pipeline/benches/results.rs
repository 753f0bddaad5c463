//! The slowest page of each list, in a store of 100,000 players and 1,000,000 runs.

use std::time::Instant;

use chicane_formats::{Colour, IdSource, Mode};
use chicane_pipeline::results::*;
use chicane_world::Random;

const PLAYERS: usize = 100_000;
const RUNS: u64 = 1_000_000;
const TEAMS: usize = 10_000;
const TEAM_SIZE: usize = 5;
const FRIENDS: usize = 300;
/// The runs are spread evenly over this many revisions.
const REVISIONS: usize = 10;
const TARGET_MS: f64 = 50.0;
const SYLLABLES: [&str; 12] = ["an", "be", "Ka", "lo", "mi", "Ра", "ro", "sé", "ta", "vi", "山", "zu"];

fn main() -> Result<(), ResultsError> {
    let home = tempfile::tempdir()?;
    let store = Store::open(home.path())?;
    let (viewer, revision) = store.all_or_nothing(fill)?;
    let store = Store::open(home.path())?;
    for list in List::ALL {
        let boards = [BoardId::default(), revision].into_iter().skip(usize::from(list == List::Runs));
        let mut slowest_ms = 0.0_f64;
        for query in boards.flat_map(|board| every_query(Query { list, board, viewer, ..Query::default() })) {
            let last_page = store.page(&query)?.total.saturating_sub(1) / PAGE_ROWS;
            // The last page of all needs no count, so the one before it is the slowest.
            for page in [0, last_page.saturating_sub(1)] {
                slowest_ms = slowest_ms.max(best_ms(&store, &Query { page, ..query.clone() })?);
            }
        }
        let (name, verdict) = (
            format!("results: slowest page, sort or search of {list:?}"),
            if slowest_ms <= TARGET_MS { "ok" } else { "MISS" },
        );
        println!(
            "{name:<58} {:>12}   target {:<12} {verdict}",
            format!("{slowest_ms:.1} ms"),
            format!("{TARGET_MS} ms")
        );
    }
    Ok(())
}

fn every_query(plain: Query) -> Vec<Query> {
    let filters = [("", false), ("a", false), ("рАzu", false), ("nobody", false), ("", true), ("a", true)];
    let orders = plain.list.columns().iter().flat_map(|&sort| [(sort, false), (sort, true)]);
    let pairs = orders.flat_map(|order| filters.map(|filter| (order, filter)));
    let query = |((sort, descending), (search, friends_only)): (_, (&str, _))| Query {
        sort,
        descending,
        search: search.into(),
        friends_only,
        ..plain.clone()
    };
    pairs.map(query).collect()
}

fn best_ms(store: &Store, query: &Query) -> Result<f64, ResultsError> {
    (0..3).try_fold(f64::INFINITY, |best_ms, _| {
        let start = Instant::now();
        store.page(query)?;
        Ok(best_ms.min(start.elapsed().as_secs_f64() * 1e3))
    })
}

fn fill(store: &Store) -> Result<(PlayerId, BoardId), ResultsError> {
    let mut random = Random::new(&[1]);
    let mut name =
        |number: usize| format!("{} {number}", [(); 4].map(|()| SYLLABLES[random.below(SYLLABLES.len())]).concat());
    let names: Vec<String> = (0..PLAYERS).map(&mut name).collect();
    let players: Vec<PlayerId> = names.iter().map(|name| store.player_named(name)).collect::<Result<_, _>>()?;
    for (number, members) in players.chunks(TEAM_SIZE).take(TEAMS).enumerate() {
        let team = store.create_team(members[0], &name(number), Colour::default())?;
        for &guest in &members[1..] {
            store.invite(members[0], guest)?;
            store.answer_invite(guest, team, true)?;
        }
    }
    players
        .iter()
        .skip(1)
        .step_by(PLAYERS / FRIENDS)
        .try_for_each(|&friend| store.set_friends(players[0], friend, true))?;
    let level = IdSource::seeded(1).fresh();
    let revision = |number: usize| Revision { level, mode: Mode::Race, hash: number.to_string() };
    store.add_runs((0..RUNS).map(|number| Run {
        player: names[random.below(PLAYERS)].clone(),
        revision: revision(random.below(REVISIONS)),
        level_name: "Circuit".into(),
        outcome: Outcome::Time(random.between(80.0, 140.0)),
        won: Some(random.unit() < 0.2),
        played: number as i64,
        fingerprint: number,
        replay: Vec::new(),
    }))?;
    Ok((players[0], store.board(&revision(0))?.unwrap_or_default()))
}
