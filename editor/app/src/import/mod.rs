//! Bringing a real track in: as a level from a track file, or as a picture to trace.

mod dialog;
mod picture;
mod sketch;

use std::path::Path;

use chicane_formats::track::TrackFormat;
use egui::Key;
use lucide_icons::Icon;

use self::dialog::Dialog;
use crate::Editor;
use crate::feature::Feature;
use crate::files::{self, PathRequest};
use crate::shell::command::{Action, CTRL, Menu, with};

const TRACK_KINDS: &[(&str, &str)] =
    &[("Table", ".csv"), ("GeoJSON", ".geojson"), ("GPX", ".gpx"), ("KML", ".kml"), ("SVG drawing", ".svg")];

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new("file.import", "Import a track…", Icon::Import, ask_for_track)
            .menu(Menu::File, files::OPEN_GROUP)
            .keys(&[with(CTRL, Key::I)])
            .without_level(),
        Action::new("level.reference_picture", "Trace a picture…", Icon::Image, picture::choose).menu(Menu::Level, 6),
    ],
    update: picture::update,
    is_busy: |editor| editor.import.picture.is_busy() || editor.import.dialog.as_ref().is_some_and(Dialog::is_busy),
    open_file,
    dialogs: dialog::show,
    underlay: picture::paint,
    handles: picture::handles,
    inspect_level: picture::inspect,
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    dialog: Option<Dialog>,
    picture: picture::State,
}

fn ask_for_track(editor: &mut Editor) {
    PathRequest::open("Import a track", TRACK_KINDS).ask(editor, |editor, path| dialog::open(editor, &path));
}

fn open_file(editor: &mut Editor, path: &Path) -> bool {
    TrackFormat::of(path).map(|_| dialog::open(editor, path)).is_some()
}
