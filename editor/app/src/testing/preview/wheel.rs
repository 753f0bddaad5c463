//! Starting runs, and handing the wheel between a person and the bot.

use chicane_core::{Context, Request};
use chicane_formats::Level;
use chicane_game::{Setup, StartError, StartPlace, TICK_RATE};
use chicane_player::{Session, Wheel};

use super::{PANE_ID, Preview};

/// The share of its top speed that a car has when it starts part of the way along.
const ROLLING_START: f64 = 0.35;
/// A drag makes a new recording in every frame, and none of those is worth keeping.
const SHORTEST_KEPT_TICKS: u64 = TICK_RATE as u64;

impl Preview {
    /// Hands a person the wheel at the start: of the challenge, if one is open, and otherwise of the level.
    pub(super) fn play(&mut self, cx: &mut Context) {
        if cx.player.rival.is_some() {
            self.play_again(cx);
        } else {
            self.play_from(cx, StartPlace::Start);
        }
    }

    /// Hands a person the wheel on the tile that is shown, or else at the road cursor.
    pub(super) fn play_from_here(&mut self, cx: &mut Context) {
        let place = match cx.document.shown_tile {
            Some(tile) if cx.mode().has_tiles() => StartPlace::Tile(tile),
            _ => rolling_at(cx.level(), cx.cursor_on_lap_m()),
        };
        self.play_from(cx, place);
    }

    /// Hands a person the wheel somewhere on the open level.
    pub(super) fn play_from(&mut self, cx: &mut Context, place: StartPlace) {
        self.start_run(cx, place, Wheel::Person);
        match &self.refusal {
            Some(refusal) => cx.notices.warning(refusal),
            None => {
                cx.request(Request::SpendBonuses);
                capture_keys(cx);
            }
        }
    }

    /// Starts the present run afresh, on the same venue and from the same place.
    pub(super) fn play_again(&mut self, cx: &mut Context) {
        let Some(run) = cx.player.recording() else { return };
        if self.guest.is_none() {
            return self.play_from(cx, run.setup().place);
        }
        let started = Session::start(run.game().mode(), run.venue(), run.setup(), Wheel::Person);
        self.release(cx);
        self.continues_last_driven = false;
        match started {
            Ok(session) => {
                cx.player.load(Some(session));
                capture_keys(cx);
            }
            Err(refusal) => cx.notices.warning(refusal),
        }
    }

    pub(super) fn take_over(&mut self, cx: &mut Context) {
        if let Some(distance_m) = cx.player.peek_m {
            let place = rolling_at(cx.level(), distance_m);
            return self.play_from(cx, place);
        }
        let Some(session) = cx.player.session_mut() else { return };
        session.wheel = Wheel::Person;
        session.paused = false;
        self.continues_last_driven = false;
        capture_keys(cx);
    }

    /// Takes the wheel from a person, if one has it, and gives the keys back to the editor.
    pub(super) fn release(&mut self, cx: &mut Context) {
        if !cx.player.is_driven() {
            return;
        }
        self.continues_last_driven = self.keep_run(cx);
        if let Some(session) = cx.player.session_mut() {
            session.wheel = if self.guest.is_some() { Wheel::Spectator } else { Wheel::Bot };
        }
        cx.keys_captured = false;
    }

    /// Sets aside what a person has driven, before the recording is replaced or the bot adds to it.
    /// Returns whether it did.
    pub(super) fn keep_run(&mut self, cx: &mut Context) -> bool {
        let Some(session) = cx.player.session() else { return false };
        let (first_tick, last_tick) = session.ticks().into_inner();
        if last_tick - first_tick < SHORTEST_KEPT_TICKS {
            return false;
        }
        let session = session.clone();
        self.replays.rank(cx, &session);
        self.last_driven = Some(session);
        true
    }

    /// Starts a run on the open level.
    pub(super) fn start_run(&mut self, cx: &mut Context, place: StartPlace, wheel: Wheel) {
        self.leave_run(cx);
        self.refusal = start_on_open_level(cx, place, wheel).err();
        if self.refusal.is_some() {
            cx.player.load(None);
        }
    }

    /// Has the bot begin the open level, keeping the preview paused if it was.
    pub(super) fn restart_unattended(&mut self, cx: &mut Context) {
        let was_paused = cx.player.session().is_some_and(|session| session.paused);
        self.start_run(cx, StartPlace::Start, Wheel::Bot);
        if let Some(session) = cx.player.session_mut() {
            session.paused = was_paused;
        }
    }

    /// Shows a run from its playhead.
    ///
    /// One with a `title` has a level of its own, as a replay does, and stays until the user goes back. Any other is on
    /// the open level, and the next edit carries it on.
    pub(super) fn watch(&mut self, cx: &mut Context, session: Session, title: Option<String>) {
        self.leave_run(cx);
        self.guest = title;
        cx.player.load(Some(session));
        cx.reveal(PANE_ID);
    }

    pub(super) fn watch_last_run(&mut self, cx: &mut Context) {
        self.release(cx);
        let Some(mut session) = self.last_driven.clone() else { return };
        session.seek(0);
        session.wheel = Wheel::Spectator;
        session.paused = false;
        self.watch(cx, session, Some("Your last run".to_owned()));
    }

    /// Ends all that went with the run on show, which is about to be replaced.
    fn leave_run(&mut self, cx: &mut Context) {
        self.release(cx);
        self.guest = None;
        self.continues_last_driven = false;
        cx.player.rival = None;
        cx.player.peek_m = None;
    }
}

fn start_on_open_level(cx: &mut Context, place: StartPlace, wheel: Wheel) -> Result<(), StartError> {
    let venue = cx.derived.venue(cx.raced())?;
    let setup = Setup { place, ..cx.setup() };
    cx.player.start(&venue, &setup, wheel)
}

/// A rolling start in the middle of the road.
pub(super) fn rolling_at(level: &Level, distance_m: f64) -> StartPlace {
    let settings = &level.settings;
    let top_mps = if level.mode.has_bots() { settings.car.top_speed_mps } else { settings.handling.top_speed_mps };
    StartPlace::OnRoad { distance_m, offset: 0.0, speed_mps: top_mps * ROLLING_START }
}

fn capture_keys(cx: &mut Context) {
    cx.keys_captured = true;
    // A field that kept the keyboard would hold back the Play menu's shortcuts.
    cx.egui.memory_mut(|memory| memory.stop_text_input());
    cx.reveal(PANE_ID);
}
