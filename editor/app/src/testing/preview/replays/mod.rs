//! Saving a run as a replay, and opening one to watch or to race.

mod challenge;
mod opening;
mod real_level;
mod saving;

use chicane_core::Context;
use chicane_core::queue::Queue;
use chicane_core::worker::Worker;
use chicane_formats::replay::REPLAY_ENDING;
use chicane_player::Session;

use self::opening::Opened;
use super::Preview;

const KINDS: &[(&str, &str)] = &[("Replay", REPLAY_ENDING)];

#[derive(Default)]
pub(super) struct Replays {
    opener: Worker<Result<Opened, String>>,
    /// Each job answers with the name of the file that it wrote.
    saver: Queue<String>,
    /// The replay that was last opened, while its level is on show.
    shown: Option<Opened>,
}

impl Replays {
    pub fn is_opening(&self) -> bool {
        self.opener.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.is_opening() || self.saver.is_busy()
    }

    pub fn is_one_shown(&self) -> bool {
        self.shown.is_some()
    }

    /// The replay on show, if this run is on its level.
    fn shown_under(&self, session: &Session) -> Option<&Opened> {
        self.shown.as_ref().filter(|opened| session.is_on(opened.session.venue()))
    }
}

impl Preview {
    pub(super) fn update_replays(&mut self, cx: &mut Context) {
        let is_still_shown = cx.player.session().is_some_and(|session| self.replays.shown_under(session).is_some());
        if !is_still_shown {
            self.replays.shown = None;
        }
        self.replays.report_saves(&mut cx.notices);
        match self.replays.opener.poll().map(Result::flatten) {
            Some(Ok(opened)) => self.receive_replay(cx, opened),
            Some(Err(cause)) => cx.notices.error(format!("That replay can't be opened.\n{cause}")),
            None => {}
        }
    }
}
