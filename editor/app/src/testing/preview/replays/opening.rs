//! Reading a replay, simulating it again, and putting it on show.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_core::context::PathRequest;
use chicane_core::document::Document;
use chicane_core::names::file_name;
use chicane_core::worker::catching;
use chicane_core::{Context, Subject};
use chicane_formats::replay::{REPLAY_ENDING, Replay};
use chicane_formats::{Level, paths};
use chicane_game::replay::{PoseReel, Recording, ReplayError};
use chicane_game::{Setup, Venue};
use chicane_pipeline::{replays, venue_for};
use chicane_player::{Session, Wheel};
use chicane_world::Cancel;

use super::challenge::rival_of;
use super::{KINDS, Preview, Replays, real_level};
use crate::testing::note_places;
use crate::testing::preview::timeline;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Watch,
    Challenge,
}

/// A replay that is ready to show.
pub(super) struct Opened {
    pub replay: Arc<Replay>,
    pub session: Session,
    purpose: Purpose,
    /// Why it can't be simulated again, if it can't.
    caveat: Option<ReplayError>,
    /// The files that hold today's version of its level, likeliest first.
    real_files: Vec<PathBuf>,
}

impl Replays {
    /// Returns whether the file is named as a replay is.
    pub fn open_if_replay(&mut self, cx: &Context, path: &Path) -> bool {
        let is_replay = paths::has_ending(path, REPLAY_ENDING);
        if is_replay {
            self.open(cx, path.to_owned(), Purpose::Watch);
        }
        is_replay
    }

    fn open(&mut self, cx: &Context, path: PathBuf, purpose: Purpose) {
        let mut known_files = cx.preferences.recent_files.clone();
        known_files.push(path.clone());
        self.opener.request(&cx.egui, move |(), cancel| {
            let replay = Replay::load(&path).map_err(|error| error.to_string())?;
            let real_files = real_level::files_of(replay.level.id, &known_files);
            let opened = prepare(replay, purpose, cancel).map_err(|error| format!("{}: {error}", path.display()))?;
            Ok(Opened { real_files, ..opened })
        });
    }
}

fn prepare(replay: Replay, purpose: Purpose, cancel: &Cancel) -> Result<Opened, ReplayError> {
    let venue = venue_for(&replays::world_of(&replay), replay.heading.mode, cancel)?;
    let simulated = catching(|| Recording::of_replay(&replay, &venue, cancel)).unwrap_or(Err(ReplayError::Damaged));
    let (mut session, caveat) = match simulated {
        Ok(recording) => (Session::of(recording, Wheel::Spectator), None),
        Err(caveat) => (session_for_poses(&replay, &venue)?, Some(caveat)),
    };
    session.notes.clone_from(&replay.heading.notes);
    session.notes.sort_by_key(|note| note.tick);
    Ok(Opened { replay: replay.into(), session, purpose, caveat, real_files: Vec::new() })
}

/// For a replay that can't be simulated again.
fn session_for_poses(replay: &Replay, venue: &Venue) -> Result<Session, ReplayError> {
    let heading = &replay.heading;
    let setup = Setup { seed: heading.seed, ..Setup::default() };
    let stand_in = Recording::start(heading.mode, venue, &setup)?;
    if heading.mode.has_tiles() {
        // A flight's land streams past only in a game, so there the poses fly beside the autopilot.
        Ok(Session::of(stand_in, Wheel::Bot))
    } else {
        Ok(Session::of_reel(PoseReel::of(replay), stand_in))
    }
}

impl Preview {
    pub(in crate::testing::preview) fn ask_to_watch_replay(&mut self, cx: &mut Context) {
        self.ask_to_open_replay(cx, Purpose::Watch);
    }

    pub(in crate::testing::preview) fn ask_to_challenge_replay(&mut self, cx: &mut Context) {
        self.ask_to_open_replay(cx, Purpose::Challenge);
    }

    fn ask_to_open_replay(&self, cx: &mut Context, purpose: Purpose) {
        let open = self.address().with_path(move |preview, cx, path| preview.replays.open(cx, path, purpose));
        PathRequest::open("Open replay", KINDS).ask(cx, open);
    }

    /// Plays it beside today's version of its level, which gets its notes. Without one, the recorded copy opens.
    pub(super) fn receive_replay(&mut self, cx: &mut Context, opened: Opened) {
        if cx.is_editing() && cx.level().id == opened.replay.level.id {
            return self.present_replay(cx, opened);
        }
        let address = self.address();
        cx.unless_unsaved(move |cx| {
            open_level_of(cx, &opened);
            address.visit(cx, |preview, cx| preview.present_replay(cx, opened));
        });
    }

    fn present_replay(&mut self, cx: &mut Context, opened: Opened) {
        cx.notebook.merge(&mut cx.notices, opened.session.notes.iter().cloned());
        self.watch_from_first_note(cx, &opened);
        if let Some(caveat) = &opened.caveat {
            cx.notices.warning(format!("This replay plays its recorded poses, because {caveat}."));
        }
        cx.reveal(timeline::PANE_ID);

        let purpose = opened.purpose;
        let whole_run = opened.session.clone();
        self.replays.shown = Some(opened);
        self.replays.rank(cx, &whole_run);
        if purpose == Purpose::Challenge {
            self.challenge_shown_replay(cx);
        }
    }

    /// It waits at its first note. One without notes plays from its start.
    fn watch_from_first_note(&mut self, cx: &mut Context, opened: &Opened) {
        let first_note = opened.session.notes.first();
        let mut session = opened.session.clone();
        session.seek(first_note.map_or(0, |note| note.tick));
        session.paused = first_note.is_some();
        self.watch(cx, session, Some(format!("{}'s replay", opened.replay.heading.player)));

        let flies_beside_bot = opened.session.wheel == Wheel::Bot;
        if flies_beside_bot {
            cx.player.rival = Some(rival_of(&opened.replay));
        }
        if let Some(note) = first_note {
            note_places::select(cx, note);
        }
    }
}

/// Opens the replay's real level or else its recorded copy, and says which.
fn open_level_of(cx: &mut Context, opened: &Opened) {
    let real = opened.real_files.first().and_then(|file| Some((file, Level::load(file).ok()?)));
    let Some((file, level)) = real else {
        cx.notices.done(format!(
            "No file of “{}” is among your recent levels and packs, or beside them, so its recorded copy is open. \
             Open the real level, and the notes go to it.",
            opened.replay.level.name
        ));
        return cx.open(Document::recorded_in(opened.replay.clone()));
    };
    let mut told = format!("Opened {}, this replay's level. Its notes go there.", file_name(file));
    if let Some(other) = opened.real_files.get(1) {
        told += &format!(" It was chosen over {}, which has the same id.", other.display());
    }
    cx.notices.done(told);
    cx.preferences.remember_file(file);
    cx.open(Document::new(level, Some(file.clone())));
}
