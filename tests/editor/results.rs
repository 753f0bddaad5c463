//! Players, teams and their lists.

use chicane_core::Request;
use chicane_formats::{IdSource, Level, Mode};
use chicane_pipeline::results::{Outcome, Revision, Rival, Run, Store};
use chicane_pipeline::templates;

use crate::driver::User;

fn lap(level: &Level, player: &str, time_s: f64) -> Run {
    let (player, level_name, outcome) = (player.into(), level.name.clone(), Outcome::Time(time_s));
    let (revision, won) = (Revision::of(level), Some(time_s < 62.0));
    Run { player, revision, level_name, outcome, won, played: 1_800_000_000, fingerprint: 1, replay: Vec::new() }
}

fn at_the_results(mut user: User) -> User {
    user = user.editing(templates::level(Mode::Race, "Circuit", &mut IdSource::seeded(1)));
    user.settle();
    user.command("show results");
    user.settle();
    user
}

fn click(user: &mut User, name: &str) {
    user.click(name);
    user.settle();
}

fn name(user: &mut User, button: &str, name: &str) {
    user.click(button);
    user.enter(name);
    user.settle();
}

#[test]
fn the_ranking_is_paged_sorted_and_searched_and_a_friend_becomes_the_one_to_beat() {
    let mut user = at_the_results(User::with_pictures());
    let level = user.level();
    let runs = (0..120).map(|number| lap(&level, &format!("Tester {number}"), 60.0 + 0.37 * f64::from(number)));
    Store::open(&user.editor().cx.home).unwrap().add_runs(runs).unwrap();
    name(&mut user, "Rename the player", "Designer");
    user.editor_mut().act(|cx| cx.request(Request::KeepRun(Box::new(move || Some(lap(&level, "Designer", 60.9))))));
    user.settle();
    click(&mut user, "Friends with Tester 1");
    name(&mut user, "Create a team…", "Foxes");
    user.picture("results");
    let own = user.editor().cx.driver.best;
    assert_eq!(Rival::next_to_beat(&user.editor().cx.driver.rivals, own).unwrap().name, "Tester 1");

    click(&mut user, "Next page");
    assert!(user.sees("Tester 49") && !user.sees("Tester 48"));
    click(&mut user, "Sort by best lap");
    assert!(user.sees("Tester 119"));
    user.set("Find a name", "R 77");
    user.settle();
    assert!(user.sees("Tester 77") && !user.sees("Tester 119"));
    click(&mut user, "Friends only");
    assert!(!user.sees("Tester 77"));
}

#[test]
fn an_invited_player_joins_a_team_whose_name_reaches_the_grid() {
    let mut user = at_the_results(User::new());
    name(&mut user, "Switch player", "Guest");
    name(&mut user, "Switch player", "Host");
    name(&mut user, "Create a team…", "100% \"Foxes\"");
    click(&mut user, "Invites");
    click(&mut user, "Invite Guest");
    assert!(user.sees("Invited"));
    name(&mut user, "Switch player", "Guest");
    click(&mut user, "Join 100% \"Foxes\"");
    let setup = user.editor().cx.setup();
    assert_eq!((setup.entrants[0].name.as_str(), setup.teams[0].0.as_str()), ("Guest", "100% \"Foxes\""));

    name(&mut user, "Rename the player", "Host");
    assert!(user.sees("already a player called Host"));
}

#[test]
fn leaving_a_team_asks_first() {
    let mut user = at_the_results(User::new());
    name(&mut user, "Create a team…", "Foxes");
    click(&mut user, "Leave the team");
    assert!(user.sees("It ends with its last member"));
    click(&mut user, "Cancel");
    assert!(!user.sees("Create a team…"));
    click(&mut user, "Leave the team");
    click(&mut user, "Leave");
    assert!(user.sees("Create a team…"));
}
