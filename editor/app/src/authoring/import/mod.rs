//! Bringing a real track in: as a level from a track file, or as a picture to trace.

mod chooser;
mod dialog;
mod options;
mod picture;
mod sketch;

use std::path::Path;

use chicane_core::context::{Menu, PathRequest};
use chicane_core::subject::{Action, CTRL, with};
use chicane_core::view::{Handle, MapView};
use chicane_core::{Context, Subject};
use chicane_formats::track::TrackFormat;
use egui::{Key, Painter, Ui};
use lucide_icons::Icon;

use self::dialog::Dialog;
use self::picture::Picture;

const TRACK_KINDS: &[(&str, &str)] = &[
    ("Table", ".csv"),
    ("Table", ".tsv"),
    ("Table", ".txt"),
    ("GeoJSON", ".geojson"),
    ("GeoJSON or Overpass", ".json"),
    ("OpenStreetMap", ".osm"),
    ("GPX", ".gpx"),
    ("KML", ".kml"),
    ("KML", ".kmz"),
    ("SVG drawing", ".svg"),
];
const TRACE_PICTURE: &str = "level.reference_picture";

/// The import dialog while it is open, and the level's reference picture.
#[derive(Default)]
pub struct Import {
    dialog: Option<Dialog>,
    picture: Picture,
}

impl Subject for Import {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new("file.import", "Import a track…", Icon::Import, Self::ask_for_track)
            .menu(Menu::File, Menu::OPEN_GROUP)
            .keys(&[with(CTRL, Key::I)])
            .without_level(),
        Action::new(TRACE_PICTURE, "Trace a picture…", Icon::Image, Self::ask_for_picture).menu(Menu::Level, 6),
    ];

    fn update(&mut self, cx: &mut Context) {
        self.picture.update(cx);
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.picture.is_busy() || self.dialog.as_ref().is_some_and(Dialog::is_busy)
    }

    fn open_file(&mut self, cx: &mut Context, path: &Path) -> bool {
        let is_track = TrackFormat::of(path).is_some();
        if is_track {
            self.open_dialog(cx, path);
        }
        is_track
    }

    fn dialogs(&mut self, cx: &mut Context) {
        if let Some(dialog) = self.dialog.take() {
            self.dialog = dialog.show(cx);
        }
    }

    fn underlay(&mut self, cx: &mut Context, painter: &Painter, view: &MapView) {
        self.picture.paint(cx.level(), painter, view);
    }

    fn handles(&self, cx: &Context, handles: &mut Vec<Handle>) {
        self.picture.handles(cx.level(), handles);
    }

    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.picture.inspect(ui, cx);
    }
}

impl Import {
    fn ask_for_track(&mut self, cx: &mut Context) {
        let open = self.address().with_path(|import, cx, path| import.open_dialog(cx, &path));
        PathRequest::open("Import a track", TRACK_KINDS).ask(cx, open);
    }

    fn ask_for_picture(&mut self, cx: &mut Context) {
        let choose = self.address().with_path(|import, cx, path| import.picture.choose(cx, &path));
        PathRequest::open("Trace a picture", picture::KINDS).ask(cx, choose);
    }

    fn open_dialog(&mut self, cx: &mut Context, path: &Path) {
        cx.cancel_gesture();
        self.dialog = Some(Dialog::new(&cx.egui, path));
    }
}
