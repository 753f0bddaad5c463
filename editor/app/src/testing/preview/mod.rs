//! The real game beside the map, with its timeline and replays.
//!
//! It is always live: a bot drives whenever nobody else does.

mod cars;
mod commands;
mod devices;
mod following;
mod pane;
mod playhead;
mod replays;
mod timeline;
mod wheel;

use std::path::Path;

use chicane_core::context::Home;
use chicane_core::subject::{Action, Pane};
use chicane_core::view::Overlay;
use chicane_core::{Context, Request, Subject};
use chicane_game::{StartError, StartPlace};
use chicane_player::{Session, Wheel};
use egui::Ui;
use lucide_icons::Icon;

use self::replays::Replays;

const PANE_ID: &str = "preview";

/// Starts and replaces the runs of [`Context::player`].
#[derive(Default)]
pub struct Preview {
    /// Set while the run is on a level of its own, which edits don't reach: what to tell the user that it is.
    guest: Option<String>,
    /// The last run that a person drove, as it was when they let go.
    last_driven: Option<Session>,
    /// Whether the run on show is `last_driven`, carried on by the bot.
    continues_last_driven: bool,
    /// Why there is no run.
    refusal: Option<StartError>,
    /// The road cursor's count when it was last followed.
    cursor_moves: u64,
    /// The judge's count when the bot's ghost was last taken.
    rulings: u64,
    /// Whether the pane was on screen in the last frame. Nothing plays unseen.
    was_shown: bool,
    replays: Replays,
}

impl Subject for Preview {
    const ACTIONS: &'static [Action<Self>] = commands::ACTIONS;

    const PANES: &'static [Pane<Self>] = &[
        Pane::new(PANE_ID, "Preview", Icon::MonitorPlay, Home::Preview, pane::show),
        Pane::new(timeline::PANE_ID, "Timeline", Icon::Film, Home::Bottom, timeline::show),
    ];

    fn update(&mut self, cx: &mut Context) {
        if self.guest.is_none() && cx.is_editing() {
            self.follow_edits(cx);
            self.follow_cursor(cx);
        }
        self.follow_verdict(cx);
        self.follow_results(cx);
        self.play_frame(cx);
        self.loop_the_bot(cx);
        if cx.player.pause_pressed {
            playhead::toggle_pause(&mut cx.player);
        }
        self.update_replays(cx);
    }

    fn level_closing(&mut self, cx: &mut Context) {
        self.release(cx);
    }

    fn level_opened(&mut self, cx: &mut Context) {
        self.guest = None;
        self.last_driven = None;
        self.rulings = 0;
        cx.player.rival = None;
        cx.player.peek_m = None;
        cx.player.bot_ghost = None;
        cx.player.load(None);
    }

    fn stop(&mut self, cx: &mut Context) {
        self.replays.finish_saves();
        cx.player.finish_storing();
    }

    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        match request {
            Request::PlayFrom(place) => self.play_from(cx, place),
            Request::Seek(tick) => self.seek(cx, tick),
            Request::Watch { session, title } => self.watch(cx, *session, title),
            other => return Some(other),
        }
        None
    }

    fn open_file(&mut self, cx: &mut Context, path: &Path) -> bool {
        self.replays.open_if_replay(cx, path)
    }

    fn is_busy(&self, cx: &Context) -> bool {
        cx.player.is_loading() || cx.player.is_storing() || self.replays.is_busy()
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        cars::show(cx, overlay);
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut Context) {
        commands::transport(ui, cx);
    }

    fn status(&mut self, ui: &mut Ui, _cx: &mut Context) {
        if self.replays.is_opening() {
            ui.weak("Opening the replay…");
        }
    }

    fn preferences(&mut self, ui: &mut Ui, cx: &mut Context) {
        devices::preference_rows(ui, &mut cx.preferences.preview);
    }
}

impl Preview {
    /// Plays the ticks that are due, and keeps a person's run that ends in them.
    fn play_frame(&mut self, cx: &mut Context) {
        let is_hidden = !std::mem::take(&mut self.was_shown);
        let in_dialog = cx.egui.memory(|memory| memory.top_modal_layer().is_some());
        let is_held = is_hidden || (in_dialog && cx.player.is_driven());

        let was_spent = cx.player.session().is_some_and(Session::is_spent);
        cx.player.update(&cx.egui, is_held);
        let is_spent = cx.player.session().is_some_and(Session::is_spent);

        if let Some(error) = cx.player.failure.take() {
            cx.notices.warning(format!("Your fastest lap won't be remembered.\n{error}"));
        }
        if is_spent && !was_spent && cx.player.is_driven() {
            self.keep_run(cx);
        }
    }

    /// A bot that has finished the open level begins it again.
    fn loop_the_bot(&mut self, cx: &mut Context) {
        let Some(session) = cx.player.session() else { return };
        let has_finished = session.wheel == Wheel::Bot && !session.paused && session.is_spent();
        if has_finished && self.guest.is_none() {
            self.start_run(cx, StartPlace::Start, Wheel::Bot);
        }
    }
}
