//! Driving by gamepad. The events come in where those of a real one do.

use chicane_formats::{IdSource, Mode};
use chicane_game::Input;
use chicane_player::{PadButton, PadEvent};
use egui::Key;

use crate::driver::User;

fn playing() -> User {
    let level = chicane_pipeline::templates::level(Mode::Arcade, "Starter", &mut IdSource::seeded(1));
    let mut user = User::new().editing(level);
    user.key(Key::F5);
    user
}

fn send(user: &mut User, events: &[PadEvent]) {
    let port = user.editor().cx.player.pad.port();
    events.iter().for_each(|&event| port.send((0, event)).unwrap());
    user.frames(5);
}

/// Who drove the last tick, and how.
fn driving(user: &User) -> (&'static str, Input) {
    let run = user.editor().cx.player.recording().unwrap();
    let car = run.game().racers(run.venue()).remove(0);
    (car.driver, car.input)
}

#[test]
fn the_bot_stands_in_while_the_gamepad_is_unplugged_and_the_run_is_not_ranked() {
    let mut user = playing();
    send(&mut user, &[PadEvent::Throttle(0.5), PadEvent::Stick(-1.0)]);
    assert_eq!(driving(&user), ("player", Input::new(0.5, 0.0, -1.0)));
    assert!(user.editor().cx.player.session().unwrap().is_ranked());

    send(&mut user, &[PadEvent::Unplugged]);
    assert_eq!(driving(&user).0, "autopilot");

    send(&mut user, &[PadEvent::Plugged]);
    assert_eq!(driving(&user), ("player", Input::default()));
    assert!(!user.editor().cx.player.session().unwrap().is_ranked());
}

#[test]
fn start_pauses_a_persons_run_and_leaves_the_bots_alone() {
    let mut user = playing();
    let start = [true, false].map(|down| PadEvent::Button(PadButton::Pause, down));
    let press = |user: &mut User| {
        send(user, &start);
        user.editor().cx.player.session().unwrap().paused
    };
    assert!(press(&mut user));
    assert!(!press(&mut user));
    user.key(Key::Escape);
    assert!(!press(&mut user));
}

#[cfg(feature = "sound")]
#[test]
fn the_mute_key_works_while_driving() {
    let mut user = playing();
    user.shortcut(egui::Modifiers::SHIFT, Key::M);
    assert!(user.editor().cx.preferences.preview.sound.muted);
}
