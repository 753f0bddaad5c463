//! Saving a run as a replay, and opening one to watch or to race.

use std::path::{Path, PathBuf};

use chicane_formats::replay::{Heading, REPLAY_ENDING, RecordedPose, Replay};
use chicane_formats::{Level, Mode, paths};
use chicane_game::replay::{Ghost, PoseReel, Recording, ReplayError, Script};
use chicane_game::{Setup, StartPlace};
use chicane_pipeline::{LevelSource, replays, venue_for};
use chicane_world::Cancel;

use super::{notebook, notes_pane, timeline};
use crate::document::Document;
use crate::files::{self, PathRequest};
use crate::preview::{self, Rival, Session, Wheel};
use crate::shell::dock;
use crate::worker::{Worker, catching};
use crate::{Editor, results};

const KINDS: &[(&str, &str)] = &[("Replay", REPLAY_ENDING)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Watch,
    Challenge,
}

#[derive(Default)]
pub(super) struct Replays {
    opener: Worker<Result<Opened, String>>,
    /// One for each file, so that no save cancels another. Each answers with what to tell the user.
    savers: Vec<Worker<Result<String, String>>>,
    /// The replay that was last opened, while its level is on show.
    shown: Option<Opened>,
}

#[derive(Clone)]
struct Opened {
    purpose: Purpose,
    replay: std::sync::Arc<Replay>,
    session: Session,
    /// Why it can't be simulated again, if it can't.
    caveat: Option<ReplayError>,
}

impl Drop for Replays {
    /// Waits, so that a replay which was saved just before the editor closed is written.
    fn drop(&mut self) {
        self.savers.iter_mut().for_each(Worker::wait);
    }
}

impl Replays {
    pub fn is_opening(&self) -> bool {
        self.opener.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.is_opening() || !self.savers.is_empty()
    }
}

pub(super) fn update(editor: &mut Editor) {
    let replays = &mut editor.playtest.replays;
    let saved: Vec<_> = replays.savers.iter_mut().filter_map(Worker::poll).collect();
    replays.savers.retain(Worker::is_busy);
    let is_shown =
        |opened: &Opened| editor.preview.session().is_some_and(|session| session.is_on(opened.session.venue()));
    replays.shown.take_if(|opened| !is_shown(opened));
    for result in saved {
        match result.flatten() {
            Ok(report) => editor.notices.done(report),
            Err(cause) => editor.notices.error(format!("The replay wasn't saved.\n{cause}")),
        }
    }
    match editor.playtest.replays.opener.poll().map(Result::flatten) {
        Some(Ok(opened)) => arrive(editor, opened),
        Some(Err(cause)) => editor.notices.error(format!("That replay can't be opened.\n{cause}")),
        None => {}
    }
}

pub(super) fn ask_to_save(editor: &mut Editor) {
    // Taken now, because the preview plays on behind the dialog.
    let Some(session) = editor.preview.run_to_save().cloned() else { return };
    PathRequest::save("Save replay", KINDS, &files::file_stem(editor)).ask(editor, move |editor, path| {
        let mut saver = Worker::default();
        let bundle = bundler(editor, session);
        saver.request(&editor.ctx, move |(), _| {
            bundle().ok_or("There is no recording.")?.save(&path).map_err(|error| error.to_string())?;
            Ok(format!("Saved {}", files::file_name(&path)))
        });
        editor.playtest.replays.savers.push(saver);
    });
}

/// Adds a run to the results, with its replay, if it is one that can be ranked.
pub(crate) fn store_run(editor: &mut Editor, session: &Session) {
    if let Some(recording) = session.recording().filter(|_| session.is_ranked()).cloned() {
        let bundle = bundler(editor, session.clone());
        results::add_run(editor, move || results::run_of(&recording, &bundle()?));
    }
}

/// Work for another thread: a run as a replay, with its notes as they now read and its level's own art.
fn bundler(editor: &Editor, session: Session) -> impl Fn() -> Option<Replay> + Send + use<> {
    let notes: Vec<_> =
        session.notes.iter().filter_map(|pinned| editor.playtest.notebook.get(pinned.id).cloned()).collect();
    let shown = editor.playtest.replays.shown.as_ref().filter(|opened| session.is_on(opened.session.venue()));
    let (carried, file) = (shown.map(|opened| opened.replay.clone()), editor.document.path().map(Path::to_owned));
    move || {
        let recording = session.recording()?;
        let mut replay = replays::bundle(
            recording,
            &LevelSource::Open { world: recording.venue().world.clone(), file: file.clone() },
        );
        replay.heading.notes.clone_from(&notes);
        if let Some(carried) = &carried {
            replay.assets = carried.assets.clone();
        }
        Some(replay)
    }
}

pub(super) fn ask_to_open(editor: &mut Editor, purpose: Purpose) {
    PathRequest::open("Open replay", KINDS).ask(editor, move |editor, path| open(editor, path, purpose));
}

pub(super) fn open_file(editor: &mut Editor, path: &Path) -> bool {
    let is_replay = paths::has_ending(path, REPLAY_ENDING);
    if is_replay {
        open(editor, path.to_owned(), Purpose::Watch);
    }
    is_replay
}

fn open(editor: &mut Editor, path: PathBuf, purpose: Purpose) {
    editor.playtest.replays.opener.request(&editor.ctx, move |(), cancel| {
        let replay = Replay::load(&path).map_err(|error| error.to_string())?;
        prepare(replay, purpose, cancel).map_err(|error| format!("{}: {error}", path.display()))
    });
}

fn prepare(replay: Replay, purpose: Purpose, cancel: &Cancel) -> Result<Opened, ReplayError> {
    let mode = replay.heading.mode;
    let venue = venue_for(&replays::world_of(&replay), mode, cancel)?;
    let simulated = catching(|| Recording::of_replay(&replay, &venue, cancel)).unwrap_or(Err(ReplayError::Damaged));
    let (mut session, caveat) = match simulated {
        Ok(recording) => (Session::of(recording, Wheel::Spectator), None),
        Err(caveat) => {
            let stand_in = Recording::start(mode, &venue, &Setup { seed: replay.heading.seed, ..Setup::default() })?;
            // A flight's land streams past only in a game, so there the poses fly beside the autopilot.
            let session = match mode {
                Mode::Balloon => Session::of(stand_in, Wheel::Bot),
                Mode::Arcade | Mode::Race => Session::of_reel(PoseReel::of(&replay), stand_in),
            };
            (session, Some(caveat))
        }
    };
    session.notes = replay.heading.notes.clone();
    session.notes.sort_by_key(|note| note.tick);
    Ok(Opened { purpose, replay: replay.into(), session, caveat })
}

/// Today's version of the replay's level stays open. Any other level gives way to the one in the replay.
fn arrive(editor: &mut Editor, opened: Opened) {
    if editor.shell.is_editing() && editor.level().id == opened.replay.level.id {
        return present(editor, opened);
    }
    files::unless_unsaved(editor, move |editor| {
        editor.open(Document::new(Level::clone(&opened.replay.level), None));
        present(editor, opened);
    });
}

fn present(editor: &mut Editor, opened: Opened) {
    let mut session = opened.session.clone();
    let (notes, heading) = (session.notes.clone(), &opened.replay.heading);
    notebook::change(editor, |known| notes.iter().cloned().for_each(|note| known.merge(note)));
    session.seek(notes.first().map_or(0, |note| note.tick));
    session.paused = !notes.is_empty();
    let flies_beside_bot = session.wheel == Wheel::Bot;
    preview::host(editor, session, format!("{}'s replay", heading.player));
    editor.preview.player.rival = flies_beside_bot.then(|| rival_of(heading, &opened.replay.poses[0]));
    if let Some(note) = notes.first() {
        notes_pane::select(editor, note);
    }
    if let Some(caveat) = &opened.caveat {
        editor.notices.warning(format!("This replay plays its recorded poses, because {caveat}."));
    }
    dock::reveal(editor, timeline::PANE_ID);
    let purpose = opened.purpose;
    let session = opened.session.clone();
    editor.playtest.replays.shown = Some(opened);
    store_run(editor, &session);
    if purpose == Purpose::Challenge {
        challenge_shown(editor);
    }
}

pub(super) fn can_challenge(editor: &Editor) -> bool {
    editor.playtest.replays.shown.is_some() && !editor.preview.player.is_driven()
}

/// Starts the replay's level and seed afresh, with its ghost and its result to beat.
pub(super) fn challenge_shown(editor: &mut Editor) {
    let Some(Opened { replay, session, .. }) = editor.playtest.replays.shown.clone() else { return };
    let (heading, own) = (&replay.heading, preview::venue::setup(editor));
    let mut setup = Script::of(&replay).map_or(Setup { seed: heading.seed, ..own.clone() }, |script| script.setup);
    if heading.first_tick > 0 {
        setup.place = StartPlace::Start;
    }
    setup.entrants.iter_mut().zip(own.entrants).take(1).for_each(|(entrant, own)| entrant.name = own.name);
    match Session::start(heading.mode, session.venue(), &setup, Wheel::Spectator) {
        Ok(session) => {
            preview::host(editor, session, format!("Challenge from {}", heading.player));
            editor.preview.player.rival = Some(rival_of(heading, &replay.poses[0]));
            preview::play(editor);
        }
        Err(refusal) => editor.notices.error(refusal),
    }
}

fn rival_of(heading: &Heading, poses: &[RecordedPose]) -> Rival {
    // A run that was recorded from part of the way through has no start to line up with, but its laps do.
    let ghost = match (heading.first_tick, poses.first()) {
        (1.., Some(first)) if heading.mode != Mode::Balloon => Ghost::of_lap(poses, first.laps.saturating_add(1)),
        _ => Ghost::of_run(poses),
    };
    Rival { name: heading.player.clone(), ghost, lap_s: heading.best_lap_s, score: heading.score }
}
