//! What one subject asks of whichever other one does that job.

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::marker::PhantomData;
use std::path::PathBuf;
use std::rc::Rc;

use chicane_game::StartPlace;
use chicane_pipeline::results::Run;
use chicane_player::Session;
use glam::DVec2;

use super::{Context, PathRequest, Question};
use crate::document::Document;

/// What to do once something else has happened.
pub type Then = Box<dyn FnOnce(&mut Context)>;
/// What to do once a path is chosen.
pub type WithPath = Box<dyn FnOnce(&mut Context, PathBuf)>;

/// Requests are carried out in order once the subject that sent them has returned, and within the same frame.
pub enum Request {
    /// Runs the command with this id, if it is enabled.
    Run(&'static str),
    /// Runs after the requests before it, and after all that they ask for in turn.
    Later(Then),
    /// Hands a subject its own state again. See [`Address`].
    Visit(Visit),
    /// Replaces the open level, without asking.
    Open(Box<Document>),
    /// Opens a file of any kind that some subject understands.
    OpenFile(PathBuf),
    /// Opens a level's file, once any unsaved work is seen to.
    OpenLevel(PathBuf),
    /// Saves, asking where if need be, and goes on only if that worked.
    Save(Then),
    /// Goes on once the open level's work is saved, or the user has chosen to drop it.
    UnlessUnsaved(Then),
    /// Asks the user for a path, and goes on only if one is chosen.
    AskForPath(PathRequest, WithPath),
    /// Puts a question to the user.
    Ask(Question),
    /// Brings the pane with this id to the front, and opens it if it is closed.
    Reveal(&'static str),
    /// Moves the map alone, as if the user had panned and zoomed it.
    LookAt {
        /// The place for its middle.
        centre: DVec2,
        /// Its zoom.
        points_per_m: f64,
    },
    /// Adds what this text from the clipboard holds.
    Paste(String),
    /// Offers to add this picture or model to the level's own art.
    AddArt(PathBuf),
    /// Asks for another file for the asset with this id.
    RelinkAsset(String),
    /// Hands a person the wheel somewhere on the open level.
    PlayFrom(StartPlace),
    /// Pauses the running game at a tick.
    Seek(u64),
    /// Shows a run in the preview.
    Watch {
        /// The run, with its playhead and its camera's racer.
        session: Box<Session>,
        /// What to call a run that has a level of its own. Without one it is on the open level, and follows edits.
        title: Option<String>,
    },
    /// Spends the bonuses that [`super::Driver`] gave to the run which has just begun.
    SpendBonuses,
    /// Adds a run to the results. It is made off the UI thread, and one that is there already is not added again.
    KeepRun(Box<dyn Fn() -> Option<Run> + Send>),
}

impl Context {
    /// Queues a request.
    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
        self.egui.request_repaint();
    }

    /// The requests that are waiting, for the wiring to carry out.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Sends [`Request::Later`].
    pub fn later(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        self.request(Request::Later(Box::new(then)));
    }

    /// Sends [`Request::Open`]. Whatever needs the new level goes in [`Self::later`].
    pub fn open(&mut self, document: Document) {
        self.request(Request::Open(Box::new(document)));
    }

    /// Sends [`Request::OpenFile`].
    pub fn open_file(&mut self, path: impl Into<PathBuf>) {
        self.request(Request::OpenFile(path.into()));
    }

    /// Sends [`Request::Save`].
    pub fn save(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        self.request(Request::Save(Box::new(then)));
    }

    /// Sends [`Request::UnlessUnsaved`].
    pub fn unless_unsaved(&mut self, then: impl FnOnce(&mut Self) + 'static) {
        self.request(Request::UnlessUnsaved(Box::new(then)));
    }

    /// Sends [`Request::Reveal`].
    pub fn reveal(&mut self, pane: &'static str) {
        self.request(Request::Reveal(pane));
    }
}

/// Two handles to one job, for a question with two answers that both lead to it. Only the first to run does it.
pub fn twice(job: impl FnOnce(&mut Context) + 'static) -> [Then; 2] {
    let job = Rc::new(Cell::new(Some(job)));
    [job.clone(), job].map(|job| -> Then {
        Box::new(move |cx| {
            if let Some(job) = job.take() {
                job(cx);
            }
        })
    })
}

type VisitJob = Box<dyn FnOnce(&mut dyn Any, &mut Context)>;

/// A job that needs one subject's state.
pub struct Visit {
    pub(crate) subject: TypeId,
    pub(crate) job: VisitJob,
}

/// A subject's way back to its own state, from a callback that is handed only the context.
///
/// It takes that state to make one, so no subject has another's address.
pub struct Address<S>(PhantomData<fn(S)>);

impl<S> Clone for Address<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Address<S> {}

impl<S: Any> Address<S> {
    pub(crate) fn of(_subject: &S) -> Self {
        Self(PhantomData)
    }

    /// Requests that `job` be run with the subject's state.
    pub fn visit(self, cx: &mut Context, job: impl FnOnce(&mut S, &mut Context) + 'static) {
        let job: VisitJob = Box::new(|subject, cx| job(subject.downcast_mut().expect("visits go by type"), cx));
        cx.request(Request::Visit(Visit { subject: TypeId::of::<S>(), job }));
    }

    /// `job`, as a callback for an answer or a request.
    pub fn then(self, job: impl FnOnce(&mut S, &mut Context) + 'static) -> impl FnOnce(&mut Context) + 'static {
        move |cx| self.visit(cx, job)
    }

    /// The same, for [`PathRequest::ask`].
    pub fn with_path(
        self,
        job: impl FnOnce(&mut S, &mut Context, PathBuf) + 'static,
    ) -> impl FnOnce(&mut Context, PathBuf) + 'static {
        move |cx, path| self.visit(cx, |subject, cx| job(subject, cx, path))
    }
}
