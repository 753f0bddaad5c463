//! Keeps the run in step with the rest of the editor.

use chicane_core::Context;
use chicane_pipeline::results::{Outcome, Rival};
use chicane_player::Wheel;

use super::Preview;
use super::wheel::rolling_at;

impl Preview {
    /// Carries the run over to the edited level, or starts another where that can't be done.
    pub(super) fn follow_edits(&mut self, cx: &mut Context) {
        let (Ok(venue), Some(session)) = (cx.derived.venue(cx.raced()), cx.player.session()) else {
            return self.restart_unattended(cx);
        };
        if session.is_on(&venue) {
            return;
        }
        let before = &session.venue().world.level;
        let after = &venue.world.level;
        let is_another_race = before.settings.race != after.settings.race && session.wheel == Wheel::Bot;
        let [old_lap, new_lap] =
            [before, after].map(|level| level.chosen_layout().map(|lap| (&lap.name, &lap.via, lap.reverse)));
        let is_another_game = before.mode != after.mode || is_another_race || old_lap != new_lap;
        if cx.player.is_driven() {
            self.keep_run(cx);
        }
        self.continues_last_driven = false;
        if is_another_game || cx.player.carry_over(&venue).is_err() {
            self.restart_unattended(cx);
        }
    }

    /// While the road cursor is dragged the camera stands on it, and then the bot drives on from there.
    pub(super) fn follow_cursor(&mut self, cx: &mut Context) {
        let has_moved = self.cursor_moves != cx.cursor.moves;
        self.cursor_moves = cx.cursor.moves;
        let Some(session) = cx.player.session() else { return };
        let is_paused = session.paused;
        let is_dragging = cx.egui.input(|input| input.pointer.any_down());
        if has_moved && cx.mode().has_road() && (is_paused || !cx.player.is_driven()) {
            cx.player.peek_m = Some(cx.cursor_on_lap_m());
        } else if !is_paused && !is_dragging {
            self.end_peek(cx);
        }
        if has_moved {
            cx.egui.request_repaint();
        }
    }

    fn end_peek(&mut self, cx: &mut Context) {
        let Some(distance_m) = cx.player.peek_m.take() else { return };
        if !cx.player.is_driven() {
            let place = rolling_at(cx.level(), distance_m);
            self.start_run(cx, place, Wheel::Bot);
        }
    }

    /// Takes the bot's ghost from each new verdict.
    pub(super) fn follow_verdict(&mut self, cx: &mut Context) {
        let judge = &cx.derived.judge;
        if self.rulings != judge.rulings() {
            self.rulings = judge.rulings();
            cx.player.bot_ghost = judge.latest().map(|(verdict, _)| verdict.ghost.clone());
        }
    }

    /// Tells the HUD what there is to beat. The results are the open level's, so a guest has none.
    pub(super) fn follow_results(&self, cx: &mut Context) {
        if self.guest.is_some() {
            cx.player.friend = None;
            cx.player.best_score = None;
        } else {
            cx.player.friend = next_friend(cx);
            cx.player.best_score = cx.driver.best.and_then(Outcome::score);
        }
    }
}

/// The name of the friend who is next ahead, and their time or score.
fn next_friend(cx: &Context) -> Option<(String, String)> {
    let score = cx.player.recording()?.game().score();
    let own = score.map(Outcome::Score).or(cx.driver.best);
    let friend = Rival::next_to_beat(&cx.driver.rivals, own)?;
    Some((friend.name.clone(), friend.outcome.to_string()))
}
