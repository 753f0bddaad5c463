//! Starting a level, and opening one.

use std::path::{Path, PathBuf};

use chicane_core::context::{DRAW_TOOL, PathRequest};
use chicane_core::document::Document;
use chicane_core::worker::Worker;
use chicane_core::{Context, Request, Subject};
use chicane_formats::{IdSource, LEVEL_ENDING, Level, Mode};
use chicane_pipeline::templates;

use super::{Files, UNTITLED};

/// The usual traffic is for a long road, and would jam the first one that is drawn.
const FIRST_TRAFFIC_CARS: u32 = 12;
const KINDS: &[(&str, &str)] = &[("Level", LEVEL_ENDING), ("Pack source", ".pack.ron"), ("Replay", ".chreplay")];

pub(super) fn new_from_template(cx: &mut Context, mode: Mode) {
    cx.unless_unsaved(move |cx| {
        let level = templates::level(mode, UNTITLED, &mut IdSource::random());
        cx.open(Document::new(level, None));
    });
}

pub(super) fn new_empty(cx: &mut Context) {
    cx.unless_unsaved(|cx| {
        let mut level = Level::new(UNTITLED, Mode::Arcade, &mut IdSource::random());
        level.settings_mut().traffic.cars = FIRST_TRAFFIC_CARS;
        cx.open(Document::new(level, None));
        cx.later(|cx| cx.use_tool(DRAW_TOOL));
    });
}

pub(super) fn ask_to_open(cx: &mut Context) {
    PathRequest::open("Open", KINDS).ask(cx, Context::open_file);
}

/// Reads a level and builds its world, off the UI thread.
#[derive(Default)]
pub(super) struct Opener {
    reader: Worker<Result<Box<Document>, String>>,
    last_asked: PathBuf,
}

impl Opener {
    /// The file that is being read.
    pub fn file(&self) -> Option<&Path> {
        self.reader.is_busy().then_some(&self.last_asked)
    }

    pub fn start(&mut self, egui: &egui::Context, path: PathBuf) {
        self.last_asked.clone_from(&path);
        self.reader.request(egui, move |(), _| {
            let level = Level::load(&path).map_err(|error| error.to_string())?;
            Ok(Box::new(Document::new(level, Some(path))))
        });
    }

    pub fn cancel(&mut self) {
        self.reader.cancel();
    }
}

impl Files {
    pub(super) fn poll_opening(&mut self, cx: &mut Context) {
        if let Some(read) = self.opener.reader.poll() {
            self.end_opening(cx, read.flatten());
        }
    }

    pub(super) fn wait_for_opening(&mut self, cx: &mut Context) {
        if let Some(read) = self.opener.reader.wait() {
            self.end_opening(cx, read.flatten());
        }
    }

    /// A file that can't be read leaves the open level as it is.
    fn end_opening(&mut self, cx: &mut Context, read: Result<Box<Document>, String>) {
        let document = match read {
            Ok(document) => document,
            Err(cause) => return cx.notices.error(format!("That level can't be opened.\n{cause}")),
        };
        let path = self.opener.last_asked.clone();
        let saves_when_read = self.saver.saves;
        // The copy's notes go to the real level, so only edits could be lost.
        let loses_nothing = cx.document.is_copy_of(&document) && !cx.document.is_unsaved();
        let open = self.address().then(move |files, cx| {
            let was_just_saved_over = files.saver.saves != saves_when_read && cx.document.path() == Some(&path);
            if !was_just_saved_over {
                cx.preferences.remember_file(&path);
                cx.request(Request::Open(document));
            }
        });
        if loses_nothing { open(cx) } else { cx.unless_unsaved(open) }
    }
}
