//! The Play menu, and its buttons in the top bar.

use chicane_core::Context;
use chicane_core::context::Menu;
use chicane_core::subject::{Action, plain, with};
use chicane_game::StartPlace;
use chicane_player::Wheel;
use egui::{Key, Modifiers, Ui};
use lucide_icons::Icon;

use super::Preview;
use super::playhead;

pub(super) const ACTIONS: &[Action<Preview>] = &[
    Action::new("play.play", "Play", Icon::Play, Preview::play).menu(Menu::Play, 0).keys(&[plain(Key::F5)]),
    Action::new("play.from_here", "Play from here", Icon::MapPin, Preview::play_from_here)
        .menu(Menu::Play, 0)
        .keys(&[with(Modifiers::SHIFT, Key::F5)]),
    Action::new("play.take_over", "Take over", Icon::Gamepad2, Preview::take_over)
        .menu(Menu::Play, 0)
        .keys(&[plain(Key::F4)])
        .enabled(|_, cx| cx.player.recording().is_some() && !cx.player.is_driven()),
    Action::new("play.stop", "Back to editing", Icon::Square, Preview::release)
        .menu(Menu::Play, 0)
        .keys(&[plain(Key::Escape)])
        .enabled(|_, cx| cx.player.is_driven()),
    Action::new("play.pause", "Pause", Icon::Pause, |_, cx| playhead::toggle_pause(&mut cx.player))
        .menu(Menu::Play, 1)
        .keys(&[plain(Key::F6)])
        .enabled(has_run)
        .checked(|_, cx| cx.player.session().is_some_and(|session| session.paused)),
    Action::new("play.step", "Step forward", Icon::StepForward, |_, cx| playhead::step(&mut cx.player))
        .menu(Menu::Play, 1)
        .keys(&[plain(Key::F7)])
        .enabled(has_run),
    Action::new("play.step_back", "Step back", Icon::StepBack, Preview::step_back)
        .menu(Menu::Play, 1)
        .keys(&[with(Modifiers::SHIFT, Key::F7)])
        .enabled(has_run),
    Action::new("play.rewind", "Rewind five seconds", Icon::Rewind, Preview::rewind)
        .menu(Menu::Play, 1)
        .keys(&[plain(Key::F8)])
        .enabled(has_run),
    Action::new("play.restart", "Restart", Icon::RotateCcw, Preview::restart)
        .menu(Menu::Play, 1)
        .keys(&[with(Modifiers::SHIFT, Key::F8)])
        .enabled(has_run),
    Action::new("play.camera", "Next camera", Icon::Video, next_camera).menu(Menu::Play, 2).keys(&[plain(Key::F3)]),
    Action::new("play.hud", "Show the HUD", Icon::Gauge, toggle_hud)
        .menu(Menu::Play, 2)
        .checked(|_, cx| cx.preferences.preview.show_hud),
    Action::new("play.last_run", "Watch my last run", Icon::History, Preview::watch_last_run)
        .menu(Menu::Play, 4)
        .enabled(|preview, _| preview.last_driven.is_some()),
    Action::new("play.leave_replay", "Back to the level", Icon::X, leave_replay)
        .menu(Menu::Play, 4)
        .enabled(|preview, _| preview.guest.is_some()),
    #[cfg(feature = "sound")]
    Action::new("sound.mute", "Mute", Icon::VolumeX, toggle_mute)
        .menu(Menu::Play, 2)
        .keys(&[with(Modifiers::SHIFT, Key::M)])
        .checked(|_, cx| cx.preferences.preview.sound.muted),
    Action::new("play.save_replay", "Save replay…", Icon::Save, Preview::ask_to_save_replay)
        .menu(Menu::Play, 3)
        .enabled(|_, cx| cx.player.recording().is_some()),
    Action::new("play.open_replay", "Open replay…", Icon::Film, Preview::ask_to_watch_replay)
        .menu(Menu::Play, 3)
        .without_level(),
    Action::new("play.open_challenge", "Open replay as a challenge…", Icon::Swords, Preview::ask_to_challenge_replay)
        .menu(Menu::Play, 3)
        .without_level(),
    Action::new("play.challenge", "Race this run", Icon::Swords, Preview::challenge_shown_replay)
        .menu(Menu::Play, 4)
        .enabled(|preview, cx| preview.replays.is_one_shown() && !cx.player.is_driven()),
];

pub(super) fn transport(ui: &mut Ui, cx: &mut Context) {
    let first = if cx.player.is_driven() { "play.stop" } else { "play.play" };
    for id in [first, "play.from_here", "play.pause", "play.step", "play.restart"] {
        cx.command(id).icon_button(ui, cx);
    }
}

fn has_run(_: &Preview, cx: &Context) -> bool {
    cx.player.session().is_some()
}

fn next_camera(_: &mut Preview, cx: &mut Context) {
    let mode = cx.player.session().map_or(cx.mode(), |session| session.venue().world.level.mode);
    let viewing = cx.preferences.preview.viewing_mut(mode);
    *viewing = viewing.next(mode);
}

fn toggle_hud(_: &mut Preview, cx: &mut Context) {
    let preferences = &mut cx.preferences.preview;
    preferences.show_hud = !preferences.show_hud;
}

#[cfg(feature = "sound")]
fn toggle_mute(_: &mut Preview, cx: &mut Context) {
    let sound = &mut cx.preferences.preview.sound;
    sound.muted = !sound.muted;
}

fn leave_replay(preview: &mut Preview, cx: &mut Context) {
    preview.start_run(cx, StartPlace::Start, Wheel::Bot);
}
