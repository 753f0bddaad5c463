//! The real game beside the map. It is always live: a bot drives whenever nobody else does.

mod commands;
mod controls;
mod gpu_picture;
pub mod hud;
mod pane;
mod player;
mod preferences;
mod records;
mod screen;
mod session;
pub mod venue;

use std::path::Path;

use chicane_game::replay::Recording;
use chicane_game::{Setup, StartError, StartPlace};
use chicane_pipeline::results::Outcome;

pub use self::commands::{play, play_from, release, seek};
pub use self::gpu_picture::GpuPicture;
pub use self::player::{Player, Rival};
pub use self::preferences::{GhostChoice, Preferences, SpeedUnit, Viewing};
pub use self::session::{Session, Wheel};
use crate::feature::Feature;
use crate::{Editor, results};

pub const PANE_ID: &str = "preview";

pub static FEATURE: Feature = Feature {
    actions: commands::ACTIONS,
    panes: &[pane::PANE],
    update,
    level_opened: |editor| {
        let preview = &mut editor.preview;
        (preview.guest, preview.last_driven, preview.player.rival, preview.player.peek_m) = (None, None, None, None);
        preview.player.load(None);
        preview.tracks = venue::Tracks::default();
    },
    is_busy: |editor| editor.preview.player.is_loading() || venue::is_busy(editor),
    overlay: pane::show_cars,
    toolbar: pane::transport,
    preferences: preferences::rows,
    ..Feature::NONE
};

pub struct State {
    pub player: Player,
    /// Set while the run is on a level of its own, which edits don't reach: what to tell the user that it is.
    pub guest: Option<String>,
    /// The last run that a person drove, as it was when they let go.
    pub last_driven: Option<Session>,
    /// Whether the run on show is `last_driven`, carried on by the bot.
    continues_last_driven: bool,
    /// Why there is no run.
    refusal: Option<StartError>,
    tracks: venue::Tracks,
    cursor_moves: u64,
    /// Whether the pane was on screen in the last frame. Nothing plays unseen.
    was_shown: bool,
}

impl State {
    pub fn new(ctx: &egui::Context, graphics: Option<&egui_wgpu::RenderState>, home: &Path) -> Self {
        Self {
            player: Player::new(ctx, graphics, home),
            guest: None,
            last_driven: None,
            continues_last_driven: false,
            refusal: None,
            tracks: venue::Tracks::default(),
            cursor_moves: 0,
            was_shown: false,
        }
    }

    pub fn session(&self) -> Option<&Session> {
        self.player.session()
    }

    pub fn recording(&self) -> Option<&Recording> {
        self.session()?.recording()
    }

    /// The run that a replay would hold: a person's own, without the bot's driving after it, where there is one.
    pub fn run_to_save(&self) -> Option<&Session> {
        let session = self.session().filter(|session| session.recording().is_some())?;
        let is_whole = |driven: &&Session| self.continues_last_driven && driven.notes == session.notes;
        self.last_driven.as_ref().filter(is_whole).or(Some(session))
    }
}

/// Shows a run that has a level of its own, such as a replay, until the user goes back. `title` says what it is.
pub fn host(editor: &mut Editor, session: Session, title: String) {
    release(editor);
    let preview = &mut editor.preview;
    (preview.guest, preview.player.rival, preview.player.peek_m) = (Some(title), None, None);
    preview.continues_last_driven = false;
    preview.player.load(Some(session));
    crate::shell::dock::reveal(editor, PANE_ID);
}

/// Shows a bots' run on the open level from its playhead, with the camera on one racer. The next edit carries it on.
pub fn watch(editor: &mut Editor, recording: Recording, focus: usize) {
    let mut session = Session::of(recording, Wheel::Bot);
    session.focus = focus;
    host(editor, session, String::new());
    editor.preview.guest = None;
}

fn update(editor: &mut Editor) {
    venue::update(editor);
    if editor.preview.guest.is_none() && editor.shell.is_editing() {
        follow_edits(editor);
        follow_cursor(editor);
    }
    editor.preview.player.friend = next_friend(editor);
    editor.preview.player.best_score =
        results::best(editor).and_then(Outcome::score).filter(|_| editor.preview.guest.is_none());
    let is_hidden = !std::mem::take(&mut editor.preview.was_shown);
    let in_dialog = editor.ctx.memory(|memory| memory.top_modal_layer().is_some());
    let was_spent = editor.preview.session().is_some_and(Session::is_spent);
    let player = &mut editor.preview.player;
    player.update(&editor.ctx, is_hidden || (in_dialog && player.is_driven()));
    if let Some(error) = player.failure.take() {
        editor.notices.warning(format!("Your fastest lap won't be remembered.\n{error}"));
    }
    if !was_spent && editor.preview.player.is_driven() && editor.preview.session().is_some_and(Session::is_spent) {
        commands::keep_run(editor);
    }
    let is_spent = |session: &Session| session.wheel == Wheel::Bot && !session.paused && session.is_spent();
    if editor.preview.guest.is_none() && editor.preview.session().is_some_and(is_spent) {
        start(editor, StartPlace::Start, Wheel::Bot);
    }
}

fn next_friend(editor: &Editor) -> Option<(String, String)> {
    let run = editor.preview.recording().filter(|_| editor.preview.guest.is_none())?;
    let own = run.game().score().map(Outcome::Score).or(results::best(editor));
    results::next_to_beat(editor, own).map(|friend| (friend.name.clone(), friend.outcome.to_string()))
}

/// Starts a run on the open level.
fn start(editor: &mut Editor, place: StartPlace, wheel: Wheel) {
    release(editor);
    let (venue, setup) = (venue::latest(editor), Setup { place, ..venue::setup(editor) });
    let preview = &mut editor.preview;
    (preview.guest, preview.player.rival, preview.player.peek_m) = (None, None, None);
    preview.continues_last_driven = false;
    preview.refusal = venue.and_then(|venue| preview.player.start(&venue, &setup, wheel)).err();
    if preview.refusal.is_some() {
        preview.player.load(None);
    }
}

/// The same for a bot, keeping the preview paused if it was.
fn restart_unattended(editor: &mut Editor, place: StartPlace) {
    let paused = editor.preview.session().is_some_and(|session| session.paused);
    start(editor, place, Wheel::Bot);
    editor.preview.player.session_mut().into_iter().for_each(|session| session.paused = paused);
}

fn follow_edits(editor: &mut Editor) {
    let (Ok(venue), Some(session)) = (venue::latest(editor), editor.preview.session()) else {
        return restart_unattended(editor, StartPlace::Start);
    };
    if session.is_on(&venue) {
        return;
    }
    let (before, after) = (&session.venue().world.level, &venue.world.level);
    let is_another_game =
        before.mode != after.mode || (before.settings.race != after.settings.race && session.wheel == Wheel::Bot);
    if editor.preview.player.is_driven() {
        commands::keep_run(editor);
    }
    editor.preview.continues_last_driven = false;
    if is_another_game || editor.preview.player.carry_over(&venue).is_err() {
        restart_unattended(editor, StartPlace::Start);
    }
}

/// While the road cursor is dragged the camera stands on it, and then the bot drives on from there.
fn follow_cursor(editor: &mut Editor) {
    let moved = std::mem::replace(&mut editor.preview.cursor_moves, editor.cursor.moves) != editor.cursor.moves;
    let is_driven = editor.preview.player.is_driven();
    let Some(paused) = editor.preview.session().map(|session| session.paused) else { return };
    if moved && editor.is_driving_level() && (paused || !is_driven) {
        editor.preview.player.peek_m = Some(editor.cursor.distance_m);
    } else if !paused
        && !editor.ctx.input(|input| input.pointer.any_down())
        && let Some(distance_m) = editor.preview.player.peek_m.take()
        && !is_driven
    {
        start(editor, commands::rolling_at(editor, distance_m), Wheel::Bot);
    }
    if moved {
        editor.ctx.request_repaint();
    }
}
