//! Every subject, as the wiring holds them.

use std::any::TypeId;
use std::path::{Path, PathBuf};

use super::joined::AnySubject;
use super::{Joined, Others, Subject};
use crate::context::{CommandKind, Context, Request};
use crate::document::Document;

/// All the subjects, in the order in which their tools, panes, menu items and overlays appear.
///
/// Only the wiring has this. A subject that hosts others is handed [`Others`], which leads to nobody's state.
pub struct Subjects {
    /// A place is empty while its subject is lifted out to host the rest.
    places: Vec<Option<Box<dyn AnySubject>>>,
}

impl Subjects {
    /// Starts each subject.
    pub fn new(subjects: Vec<Joined>, cx: &mut Context) -> Self {
        let mut all = Self { places: subjects.into_iter().map(|joined| Some(joined.0)).collect() };
        all.take_stock(cx);
        all.each(cx, |subject, cx| subject.start(cx));
        all
    }

    /// The state of the subject `S`, which the code itself has joined.
    pub fn get<S: Subject>(&self) -> &S {
        self.present().find_map(|subject| subject.state().downcast_ref()).expect("the subject has joined")
    }

    /// The same, to change.
    pub fn get_mut<S: Subject>(&mut self) -> &mut S {
        self.present_mut().find_map(|subject| subject.state_mut().downcast_mut()).expect("the subject has joined")
    }

    /// Runs `host` with the subject `S` and all the others, and then carries out what they requested.
    pub fn host<S: Subject>(&mut self, cx: &mut Context, host: impl FnOnce(&mut S, &mut Context, &mut Others<'_>)) {
        self.lift_out(
            |subject| subject.state().is::<S>(),
            |subject, others| host(subject.state_mut().downcast_mut().expect("it was found by type"), cx, others),
        );
        self.carry_out_requests(cx);
    }

    /// Runs every [`Subject::update`].
    pub fn update(&mut self, cx: &mut Context) {
        self.each(cx, |subject, cx| subject.update(cx));
    }

    /// Runs every [`Subject::before_frame`].
    pub fn before_frame(&mut self, cx: &mut Context) {
        self.each(cx, |subject, cx| subject.before_frame(cx));
    }

    /// Runs every [`Subject::after_edit`].
    pub fn after_edit(&mut self, cx: &mut Context) {
        self.each(cx, |subject, cx| subject.after_edit(cx));
    }

    /// Runs every [`Subject::wait_for_disk`].
    pub fn wait_for_disk(&mut self, cx: &mut Context) {
        self.each(cx, |subject, cx| subject.wait_for_disk(cx));
    }

    /// Runs every [`Subject::dialogs`].
    pub fn dialogs(&mut self, cx: &mut Context) {
        self.each(cx, |subject, cx| subject.dialogs(cx));
    }

    /// Tells every subject that the editor is ending.
    pub fn stop(&mut self, cx: &mut Context) {
        self.each(cx, |subject, cx| subject.level_closing(cx));
        self.each(cx, |subject, cx| subject.stop(cx));
    }

    /// Whether any of them waits for background work.
    pub fn is_busy(&self, cx: &Context) -> bool {
        self.present().any(|subject| subject.is_busy(cx))
    }

    /// Brings up to date all that the context says of the subjects: their commands, colourings and unkept work.
    pub fn take_stock(&self, cx: &mut Context) {
        let mut lists = [(); 3].map(|()| Vec::with_capacity(cx.commands.len()));
        for subject in self.present() {
            subject.list_commands(cx, &mut lists);
        }
        cx.commands = lists.concat();
        cx.unkept = self.present().filter_map(|subject| subject.unkept_work()).collect();
        cx.is_road_coloured = self.present().any(|subject| subject.colours_road(cx));
    }

    /// Carries out each request that is waiting, and all that it leads to, before the next.
    pub fn carry_out_requests(&mut self, cx: &mut Context) {
        for request in cx.take_requests() {
            self.take_stock(cx);
            self.carry_out(cx, request);
            self.carry_out_requests(cx);
        }
    }

    fn carry_out(&mut self, cx: &mut Context, request: Request) {
        match request {
            Request::Run(id) => self.run(cx, id),
            Request::Later(then) => then(cx),
            Request::Visit(visit) => {
                let is_visited = |subject: &&mut Box<dyn AnySubject>| type_of(subject.as_ref()) == visit.subject;
                let subject = self.present_mut().find(is_visited).expect("only a joined subject has an address");
                (visit.job)(subject.state_mut(), cx);
            }
            Request::Open(document) => self.open(cx, *document),
            Request::OpenFile(path) => self.open_file(cx, &path),
            request => {
                let unanswered = self.present_mut().try_fold(request, |request, subject| subject.respond(cx, request));
                debug_assert!(unanswered.is_none(), "no subject takes that request");
            }
        }
    }

    fn run(&mut self, cx: &mut Context, id: &'static str) {
        let command = cx.command(id);
        if !command.is_enabled() {
            return;
        }
        match command.kind() {
            CommandKind::Tool(_) => cx.use_tool(id),
            CommandKind::Pane(_) => cx.reveal(id),
            CommandKind::Action => {
                for subject in self.present_mut() {
                    subject.run_action(cx, id);
                }
            }
        }
    }

    fn open(&mut self, cx: &mut Context, document: Document) {
        cx.cancel_gesture();
        self.each(cx, |subject, cx| subject.level_closing(cx));
        cx.replace_document(document);
        self.each(cx, |subject, cx| subject.level_opened(cx));
    }

    /// A file that no subject knows is taken for a level, whose reader says best what is wrong with it.
    fn open_file(&mut self, cx: &mut Context, path: &Path) {
        let path: PathBuf = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        if !self.present_mut().any(|subject| subject.open_file(cx, &path)) {
            cx.request(Request::OpenLevel(path));
        }
    }

    /// Runs a hook of each subject, and carries out its requests before the next subject's turn.
    fn each(&mut self, cx: &mut Context, hook: impl Fn(&mut dyn AnySubject, &mut Context)) {
        for index in 0..self.places.len() {
            if let Some(subject) = &mut self.places[index] {
                hook(subject.as_mut(), cx);
            }
            self.carry_out_requests(cx);
        }
    }

    /// Runs `host` with the first subject that is `wanted`, beside all the others.
    pub(super) fn lift_out(
        &mut self,
        wanted: impl Fn(&dyn AnySubject) -> bool,
        host: impl FnOnce(&mut dyn AnySubject, &mut Others<'_>),
    ) {
        let Some(index) = self.places.iter().position(|place| place.as_deref().is_some_and(&wanted)) else { return };
        let mut lifted = self.places[index].take();
        if let Some(subject) = &mut lifted {
            host(subject.as_mut(), &mut Others(self));
        }
        self.places[index] = lifted;
    }

    pub(super) fn present(&self) -> impl Iterator<Item = &dyn AnySubject> {
        self.places.iter().filter_map(|place| place.as_deref())
    }

    pub(super) fn present_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Box<dyn AnySubject>> {
        self.places.iter_mut().flatten()
    }
}

fn type_of(subject: &dyn AnySubject) -> TypeId {
    subject.state().type_id()
}
