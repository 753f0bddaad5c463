//! Racing against a replay.

use chicane_core::Context;
use chicane_formats::replay::Replay;
use chicane_game::replay::{Ghost, Script};
use chicane_game::{Setup, StartPlace};
use chicane_player::{Rival, Session, Wheel};

use super::Preview;

impl Preview {
    /// Starts the replay's level and seed afresh, with its ghost and its result to beat.
    pub(in crate::testing::preview) fn challenge_shown_replay(&mut self, cx: &mut Context) {
        let Some(opened) = &self.replays.shown else { return };
        let replay = opened.replay.clone();
        let setup = challengers_setup(&replay, cx.setup());
        match Session::start(replay.heading.mode, opened.session.venue(), &setup, Wheel::Spectator) {
            Ok(session) => {
                self.watch(cx, session, Some(format!("Challenge from {}", replay.heading.player)));
                cx.player.rival = Some(rival_of(&replay));
                self.play(cx);
            }
            Err(refusal) => cx.notices.error(refusal),
        }
    }
}

/// The replay's setup under the challenger's name. If that can't be read, their own with its seed.
fn challengers_setup(replay: &Replay, own: Setup) -> Setup {
    let mut setup = Script::setup_of(replay).unwrap_or_else(|| Setup { seed: replay.heading.seed, ..own.clone() });
    if replay.heading.first_tick > 0 {
        setup.place = StartPlace::Start;
    }
    if let (Some(player), Some(challenger)) = (setup.entrants.first_mut(), own.entrants.first()) {
        player.name.clone_from(&challenger.name);
    }
    setup
}

/// The replay's player, as a ghost and a result.
pub(super) fn rival_of(replay: &Replay) -> Rival {
    let heading = &replay.heading;
    let poses = &replay.poses[0];
    let ghost = match poses.first() {
        // A run that was recorded from part of the way through has no start to line up with, but its laps do.
        Some(first) if heading.first_tick > 0 && heading.mode.has_road() => {
            Ghost::of_lap(poses, first.laps.saturating_add(1))
        }
        _ => Ghost::of_run(poses),
    };
    Rival { name: heading.player.clone(), ghost, lap_s: heading.best_lap_s, score: heading.score }
}
