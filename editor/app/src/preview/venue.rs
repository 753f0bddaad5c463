//! What the open level is played on, and by whom.

use std::sync::{Arc, Weak};

use chicane_formats::Mode;
use chicane_game::race::Track;
use chicane_game::{Setup, StartError, Venue};
use chicane_world::course::Course;

use crate::Editor;
use crate::worker::Worker;

const STAGE: &str = "racing line";

/// A race's track, rebuilt after each bake of its course.
#[derive(Default)]
pub(super) struct Tracks {
    worker: Worker<Option<Arc<Track>>>,
    asked: Weak<Course>,
    built: Option<Arc<Track>>,
}

/// The venue for the present world. A race's track may be a few edits older.
pub fn latest(editor: &Editor) -> Result<Venue, StartError> {
    let world = editor.world().clone();
    match &editor.preview.tracks.built {
        _ if world.level.mode != Mode::Race || !world.has_somewhere_to_drive() => Ok(world.into()),
        Some(track) => Ok(Venue { world, track: Some(track.clone()) }),
        None => Err(StartError("The track is being baked.".into())),
    }
}

/// The venue in which every part is the present level's. `None` while some part is being rebuilt.
pub fn exact(editor: &Editor) -> Option<Venue> {
    let is_current = |track: &Arc<Track>| Arc::ptr_eq(&track.course().world, editor.world());
    latest(editor).ok().filter(|venue| venue.track.as_ref().is_none_or(is_current))
}

/// How a run in the preview begins.
pub fn setup(editor: &Editor) -> Setup {
    let mut setup = match editor.level().mode {
        Mode::Race => Setup::for_race(&editor.level().settings.race),
        Mode::Arcade | Mode::Balloon => Setup::default(),
    };
    crate::results::dress(editor, &mut setup);
    setup
}

pub(super) fn update(editor: &mut Editor) {
    match editor.preview.tracks.worker.poll() {
        Some(Ok(track)) => {
            editor.preview.tracks.built = track;
            editor.problems.report(STAGE, Vec::new());
        }
        Some(Err(cause)) => editor.problems.report_failure(STAGE, &cause),
        None => {}
    }
    // During a drag a build is left to finish, or the race would not follow until the drag ended.
    let must_wait = editor.document.in_gesture() && editor.preview.tracks.worker.is_busy();
    if let Some(course) = unbuilt_course(editor).filter(|_| !must_wait).cloned() {
        let tracks = &mut editor.preview.tracks;
        tracks.asked = Arc::downgrade(&course);
        tracks.worker.request(&editor.ctx, move |(), cancel| Track::build(course, cancel).ok());
    }
}

pub(super) fn is_busy(editor: &Editor) -> bool {
    editor.preview.tracks.worker.is_busy() || unbuilt_course(editor).is_some()
}

fn unbuilt_course(editor: &Editor) -> Option<&Arc<Course>> {
    let is_new = |course: &&Arc<Course>| Arc::as_ptr(course) != editor.preview.tracks.asked.as_ptr();
    editor.nav.course().filter(is_new).filter(|_| editor.level().mode == Mode::Race)
}
