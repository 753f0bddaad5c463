//! Starting a level, and opening one.

use std::path::PathBuf;

use chicane_core::Context;
use chicane_core::context::{DRAW_TOOL, PathRequest};
use chicane_core::document::Document;
use chicane_formats::{IdSource, LEVEL_ENDING, Level, Mode};
use chicane_pipeline::templates;

use super::UNTITLED;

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

/// A file that can't be read leaves the open level as it is.
pub(super) fn open_level(cx: &mut Context, path: PathBuf) {
    let level = match Level::load(&path) {
        Ok(level) => level,
        Err(error) => return cx.notices.error(format!("That level can't be opened.\n{error}")),
    };
    cx.unless_unsaved(move |cx| {
        // The user may just have saved over this very file.
        let level = if cx.document.path() == Some(&path) { Level::load(&path).unwrap_or(level) } else { level };
        cx.preferences.remember_file(&path);
        cx.open(Document::new(level, Some(path)));
    });
}
