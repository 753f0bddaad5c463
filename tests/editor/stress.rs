//! The stress test.

use chicane::testing::stress::Stress;
use chicane_game::EventKind;
use chicane_pipeline::stress::{Incident, Plan};
use chicane_world::maths::on_map;

use crate::driver::User;
use crate::race::{hairpins, skip_until};

fn tested(user: User) -> User {
    let mut user = user.editing(hairpins());
    user.editor_mut().subject_mut::<Stress>().plan = Plan { races: 4, laps: 1, seed: 0 };
    user.settle();
    user.command("Run the stress test");
    user.settle();
    user
}

/// Plays the preview up to an incident, which must then happen there to the car on show.
fn assert_shows(user: &mut User, incident: Incident) {
    user.settle();
    let session = user.editor().cx.player.session().unwrap();
    assert!(session.focus == incident.racer && session.tick() < incident.tick);
    skip_until(user, |user| user.editor().cx.player.session().unwrap().tick() == incident.tick);
    let mut events = user.editor().cx.player.recording().unwrap().events().iter();
    assert!(events.any(|event| matches!(event.kind, EventKind::Hit(_)) && event.position == incident.position));
}

#[test]
fn clicking_a_hot_spot_on_the_map_plays_that_moment() {
    let mut user = tested(User::with_pictures());
    assert!(user.sees("32 of 32 cars finished") && user.sees("Entry speed"));
    let incident = *user.editor().subject::<Stress>().heat.spots[0].typical();
    user.click_at(user.on_map(on_map(incident.position)) - egui::vec2(0.0, 20.0));
    assert_shows(&mut user, incident);
    user.picture("stress-test");
}

#[test]
fn after_an_edit_the_report_is_marked_and_still_plays_what_happened() {
    let mut user = tested(User::new());
    user.editor_mut().cx.document.edit("Move a point", |edit| edit.level.roads[0].points_mut().unwrap()[1].z_m -= 5.0);
    user.settle();
    assert!(user.sees("The level has changed"));
    let incident = *user.editor().subject::<Stress>().heat.spots[0].typical();
    user.click("Hot spot A");
    assert_shows(&mut user, incident);
}

#[test]
fn a_cancelled_test_leaves_no_report() {
    let mut user = User::new().editing(hairpins());
    user.editor_mut().subject_mut::<Stress>().plan.races = 1_000;
    user.settle();
    user.command("Run the stress test");
    user.click("Cancel the stress test");
    user.settle();
    assert!(user.editor().subject::<Stress>().report.is_none() && user.sees("No races run yet"));
}
