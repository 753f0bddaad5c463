//! Play, pause, step and the rest of the Play menu.

use chicane_formats::Mode;
use chicane_game::{StartPlace, TICK_RATE};
use egui::{Key, Modifiers};
use lucide_icons::Icon;

use super::{PANE_ID, Session, Wheel, start};
use crate::Editor;
use crate::shell::command::{Action, Menu, plain, with};
use crate::shell::dock;

const REWIND_TICKS: u64 = 5 * TICK_RATE as u64;
/// The share of its top speed that a car has when it starts part of the way along.
const ROLLING_START: f64 = 0.35;

pub(super) const ACTIONS: &[Action] = &[
    Action::new("play.play", "Play", Icon::Play, play).menu(Menu::Play, 0).keys(&[plain(Key::F5)]),
    Action::new("play.from_here", "Play from here", Icon::MapPin, |editor| {
        let tile = editor.document.shown_tile.filter(|_| !editor.is_driving_level());
        play_from(editor, tile.map_or_else(|| rolling_at(editor, editor.cursor.distance_m), StartPlace::Tile));
    })
    .menu(Menu::Play, 0)
    .keys(&[with(Modifiers::SHIFT, Key::F5)]),
    Action::new("play.take_over", "Take over", Icon::Gamepad2, take_over)
        .menu(Menu::Play, 0)
        .keys(&[plain(Key::F4)])
        .enabled(|editor| editor.preview.recording().is_some() && !editor.preview.player.is_driven()),
    Action::new("play.stop", "Back to editing", Icon::Square, release)
        .menu(Menu::Play, 0)
        .keys(&[plain(Key::Escape)])
        .enabled(|editor| editor.preview.player.is_driven()),
    Action::new("play.pause", "Pause", Icon::Pause, toggle_pause)
        .menu(Menu::Play, 1)
        .keys(&[plain(Key::F6)])
        .enabled(has_run)
        .checked(|editor| editor.preview.session().is_some_and(|session| session.paused)),
    Action::new("play.step", "Step forward", Icon::StepForward, step)
        .menu(Menu::Play, 1)
        .keys(&[plain(Key::F7)])
        .enabled(has_run),
    Action::new("play.step_back", "Step back", Icon::StepBack, |editor| go_back(editor, 1))
        .menu(Menu::Play, 1)
        .keys(&[with(Modifiers::SHIFT, Key::F7)])
        .enabled(has_run),
    Action::new("play.rewind", "Rewind five seconds", Icon::Rewind, |editor| go_back(editor, REWIND_TICKS))
        .menu(Menu::Play, 1)
        .keys(&[plain(Key::F8)])
        .enabled(has_run),
    Action::new("play.restart", "Restart", Icon::RotateCcw, restart)
        .menu(Menu::Play, 1)
        .keys(&[with(Modifiers::SHIFT, Key::F8)])
        .enabled(has_run),
    Action::new("play.camera", "Next camera", Icon::Video, next_camera).menu(Menu::Play, 2).keys(&[plain(Key::F3)]),
    Action::new("play.hud", "Show the HUD", Icon::Gauge, |editor| editor.preferences.preview.show_hud ^= true)
        .menu(Menu::Play, 2)
        .checked(|editor| editor.preferences.preview.show_hud),
    Action::new("play.last_run", "Watch my last run", Icon::History, watch_last_run)
        .menu(Menu::Play, 4)
        .enabled(|editor| editor.preview.last_driven.is_some()),
    Action::new("play.leave_replay", "Back to the level", Icon::X, |editor| {
        start(editor, StartPlace::Start, Wheel::Bot)
    })
    .menu(Menu::Play, 4)
    .enabled(|editor| editor.preview.guest.is_some()),
];

fn has_run(editor: &Editor) -> bool {
    editor.preview.session().is_some()
}

/// Hands a person the wheel at the start: of the challenge, if one is open, and otherwise of the level.
pub fn play(editor: &mut Editor) {
    if editor.preview.player.rival.is_some() {
        start_again(editor);
    } else {
        play_from(editor, StartPlace::Start);
    }
}

/// Hands a person the wheel somewhere on the open level.
pub fn play_from(editor: &mut Editor, place: StartPlace) {
    start(editor, place, Wheel::Person);
    match &editor.preview.refusal {
        Some(refusal) => editor.notices.warning(refusal),
        None => {
            crate::results::run_began(editor);
            capture_keys(editor);
        }
    }
}

/// Takes the wheel from a person, if one has it, and gives the keys back to the editor.
pub fn release(editor: &mut Editor) {
    if !editor.preview.player.is_driven() {
        return;
    }
    editor.preview.continues_last_driven = keep_run(editor);
    let wheel = if editor.preview.guest.is_some() { Wheel::Spectator } else { Wheel::Bot };
    editor.preview.player.session_mut().into_iter().for_each(|session| session.wheel = wheel);
    editor.keys_captured = false;
}

/// Pauses at a tick of the recording. A person has to take over again, so looking back never costs the rest of a run.
pub fn seek(editor: &mut Editor, tick: u64) {
    release(editor);
    editor.preview.player.peek_m = None;
    editor.preview.player.session_mut().into_iter().for_each(|session| session.seek(tick));
}

/// Sets aside what a person has driven, before the recording is replaced or the bot adds to it. Returns whether it did.
pub(super) fn keep_run(editor: &mut Editor) -> bool {
    // A drag makes a new recording in every frame, and none of those is worth keeping.
    const SHORTEST_TICKS: u64 = TICK_RATE as u64;
    let is_long_enough = |session: &&Session| session.ticks().end() - session.ticks().start() >= SHORTEST_TICKS;
    let Some(session) = editor.preview.session().filter(is_long_enough).cloned() else { return false };
    crate::playtest::store_run(editor, &session);
    editor.preview.last_driven = Some(session);
    true
}

pub(super) fn rolling_at(editor: &Editor, distance_m: f64) -> StartPlace {
    let (level, settings) = (editor.level(), &editor.level().settings);
    let top_mps = if level.mode == Mode::Race { settings.car.top_speed_mps } else { settings.handling.top_speed_mps };
    StartPlace::OnRoad { distance_m, offset: 0.0, speed_mps: top_mps * ROLLING_START }
}

fn capture_keys(editor: &mut Editor) {
    editor.keys_captured = true;
    // A focused widget would take the arrows and the space bar for itself.
    editor.ctx.memory_mut(|memory| memory.stop_text_input());
    dock::reveal(editor, PANE_ID);
}

fn take_over(editor: &mut Editor) {
    if let Some(distance_m) = editor.preview.player.peek_m {
        return play_from(editor, rolling_at(editor, distance_m));
    }
    if let Some(session) = editor.preview.player.session_mut() {
        (session.wheel, session.paused) = (Wheel::Person, false);
        editor.preview.continues_last_driven = false;
        capture_keys(editor);
    }
}

fn toggle_pause(editor: &mut Editor) {
    let Some(session) = editor.preview.player.session_mut() else { return };
    let was_paused = session.paused;
    if was_paused && session.wheel == Wheel::Spectator && session.is_at_end() {
        session.seek(0);
    }
    session.paused = !was_paused;
}

fn step(editor: &mut Editor) {
    let player = &mut editor.preview.player;
    player.peek_m = None;
    player.session_mut().into_iter().for_each(|session| session.paused = true);
    player.play_tick();
}

fn go_back(editor: &mut Editor, ticks: u64) {
    if let Some(tick) = editor.preview.session().map(Session::tick) {
        seek(editor, tick.saturating_sub(ticks));
    }
}

fn restart(editor: &mut Editor) {
    match editor.preview.session().map(|session| session.wheel) {
        Some(Wheel::Person) => start_again(editor),
        Some(Wheel::Spectator) => {
            seek(editor, 0);
            toggle_pause(editor);
        }
        _ => super::restart_unattended(editor, StartPlace::Start),
    }
}

/// Starts the present run afresh, on the same venue and from the same place.
fn start_again(editor: &mut Editor) {
    let Some(run) = editor.preview.recording() else { return };
    let (mode, venue, setup) = (run.game().mode(), run.venue().clone(), run.setup().clone());
    if editor.preview.guest.is_none() {
        return play_from(editor, setup.place);
    }
    release(editor);
    editor.preview.continues_last_driven = false;
    match Session::start(mode, &venue, &setup, Wheel::Person) {
        Ok(session) => {
            editor.preview.player.load(Some(session));
            capture_keys(editor);
        }
        Err(refusal) => editor.notices.warning(refusal),
    }
}

fn next_camera(editor: &mut Editor) {
    let mode = editor.preview.session().map_or(editor.level().mode, |session| session.venue().world.level.mode);
    let viewing = editor.preferences.preview.viewing_mut(mode);
    *viewing = viewing.next(mode);
}

fn watch_last_run(editor: &mut Editor) {
    release(editor);
    let Some(mut session) = editor.preview.last_driven.clone() else { return };
    session.seek(0);
    (session.wheel, session.paused) = (Wheel::Spectator, false);
    super::host(editor, session, "Your last run".to_owned());
}
