//! Pausing, stepping and going back in the run on show.

use chicane_core::Context;
use chicane_game::TICK_RATE;
use chicane_player::{Player, Wheel};

use super::Preview;

const REWIND_TICKS: u64 = 5 * TICK_RATE as u64;

impl Preview {
    /// Pauses at a tick of the recording.
    ///
    /// A person has to take over again, so looking back never costs the rest of a run.
    pub(super) fn seek(&mut self, cx: &mut Context, tick: u64) {
        self.release(cx);
        cx.player.peek_m = None;
        if let Some(session) = cx.player.session_mut() {
            session.seek(tick);
        }
    }

    pub(super) fn step_back(&mut self, cx: &mut Context) {
        self.go_back(cx, 1);
    }

    pub(super) fn rewind(&mut self, cx: &mut Context) {
        self.go_back(cx, REWIND_TICKS);
    }

    fn go_back(&mut self, cx: &mut Context, ticks: u64) {
        let Some(session) = cx.player.session() else { return };
        let tick = session.tick().saturating_sub(ticks);
        self.seek(cx, tick);
    }

    pub(super) fn restart(&mut self, cx: &mut Context) {
        match cx.player.session().map(|session| session.wheel) {
            Some(Wheel::Person) => self.play_again(cx),
            Some(Wheel::Spectator) => {
                self.seek(cx, 0);
                toggle_pause(&mut cx.player);
            }
            Some(Wheel::Bot) | None => self.restart_unattended(cx),
        }
    }
}

/// A finished run that is paused at its end plays again from its start.
pub(super) fn toggle_pause(player: &mut Player) {
    let Some(session) = player.session_mut() else { return };
    let was_paused = session.paused;
    if was_paused && session.wheel == Wheel::Spectator && session.is_at_end() {
        session.seek(0);
    }
    session.paused = !was_paused;
}

pub(super) fn step(player: &mut Player) {
    player.peek_m = None;
    if let Some(session) = player.session_mut() {
        session.paused = true;
    }
    player.play_tick();
}
