//! Shows what a track file will become, and remakes it in the background as its options change.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_core::document::Document;
use chicane_core::names::file_name;
use chicane_core::ui::{rows, theme, widgets};
use chicane_core::view::MapView;
use chicane_core::worker::Worker;
use chicane_core::{Context, Request};
use chicane_formats::Level;
use chicane_formats::io::FileError;
use chicane_formats::track::{DecimalMark, NamedTrack, TrackFormat};
use chicane_world::fit::{self, Candidates, Change, ImportError, Pick};
use egui::{Label, Rect, Response, RichText, ScrollArea, Sense, Spinner, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::chooser::Chooser;
use super::options::Options;
use super::sketch::Sketch;
use crate::authoring::trackside::DRESS;

const WIDTH: f32 = 860.0;
const OPTIONS_WIDTH: f32 = 300.0;
const HEIGHT: f32 = 440.0;

/// The last track that was read, with the decimal mark that it was read with and its candidates.
type Read = Option<(Option<DecimalMark>, NamedTrack, Arc<Candidates>)>;
/// What a file that can be read comes to.
type Made = (Arc<Candidates>, Result<Sketch, ImportError>);

pub(super) struct Dialog {
    path: PathBuf,
    options: Options,
    pick: Pick,
    worker: Worker<Result<Made, FileError>, Read>,
    chooser: Option<Chooser>,
    /// Set once the user has moved the map. Until then it shows everything.
    view: Option<MapView>,
    /// The last that could be made. It stays on show while the next is made.
    sketch: Option<Sketch>,
    failure: Option<String>,
    /// The change that the pointer is over in the list.
    hovered: Option<usize>,
    /// Whether to go on to dress it.
    dresses: bool,
}

enum Answer {
    Import,
    /// A drawing may be meant as art.
    UseAsSprite,
    Cancel,
}

impl Dialog {
    pub fn new(egui: &egui::Context, path: &Path) -> Self {
        let mut dialog = Self {
            path: path.to_owned(),
            options: Options::default(),
            pick: Pick::Best,
            worker: Worker::default(),
            chooser: None,
            view: None,
            sketch: None,
            failure: None,
            hovered: None,
            dresses: false,
        };
        dialog.remake(egui);
        dialog
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Gives itself back while it stays open.
    pub fn show(mut self, cx: &mut Context) -> Option<Self> {
        self.poll();
        let before = (self.options, self.pick.clone());
        let mut answer = None;
        let title = format!("Import {}", file_name(&self.path));
        let is_closed = widgets::form(&cx.egui, &title, WIDTH, |ui| {
            self.body(ui);
            widgets::dialog_buttons(ui, |ui| answer = self.buttons(ui, cx.is_editing()));
        });
        if (self.options, self.pick.clone()) != before {
            self.remake(&cx.egui);
        }
        match answer {
            None if !is_closed => return Some(self),
            None | Some(Answer::Cancel) => {}
            Some(Answer::Import) => open_unsaved(cx, self.sketch?.imported.level, self.dresses),
            Some(Answer::UseAsSprite) => cx.request(Request::AddArt(self.path)),
        }
        None
    }

    fn remake(&mut self, egui: &egui::Context) {
        let (path, pick) = (self.path.clone(), self.pick.clone());
        let Options { fitting, decimal_mark } = self.options;
        self.worker.request(egui, move |read, cancel| {
            let (_, track, candidates) = match read.take() {
                Some(known) if known.0 == decimal_mark => read.insert(known),
                _ => {
                    let track = NamedTrack::load(&path, decimal_mark)?;
                    let candidates = Candidates::of(&track, cancel).map_err(|error| FileError::new(&path, error))?;
                    read.insert((decimal_mark, track, Arc::new(candidates)))
                }
            };
            let imported = fit::import_picked(track, candidates, &pick, &fit::name_for(&path), &fitting, cancel);
            Ok((candidates.clone(), imported.map(|imported| Sketch::new(imported, candidates))))
        });
    }

    fn poll(&mut self) {
        let in_file = |error: FileError| FileError { path: file_name(&self.path).into(), ..error }.to_string();
        self.failure = match self.worker.poll() {
            Some(Ok(Ok((candidates, sketch)))) => {
                if self.chooser.as_ref().is_none_or(|chooser| !Arc::ptr_eq(&chooser.candidates, &candidates)) {
                    self.chooser = Some(Chooser::new(candidates)).filter(Chooser::has_a_choice);
                }
                let kept = sketch.map(|sketch| self.sketch = Some(sketch));
                kept.err().map(|error| in_file(FileError::new(&self.path, error)))
            }
            Some(Ok(Err(error))) => Some(in_file(error)),
            Some(Err(fault)) => Some(fault),
            None => return,
        };
    }

    /// The file's lines that the road on show runs along.
    fn taken(&self) -> Vec<usize> {
        let sketch = self.sketch.as_ref().filter(|_| self.failure.is_none());
        sketch.map(|sketch| sketch.imported.lines.clone()).unwrap_or_default()
    }

    fn body(&mut self, ui: &mut Ui) {
        let height = HEIGHT.min(ui.ctx().content_rect().height() - 180.0).max(200.0);
        ui.horizontal_top(|ui| {
            let sketch_width = (ui.available_width() - OPTIONS_WIDTH - 2.0 * theme::SPACE).max(120.0);
            self.show_sketch(ui, vec2(sketch_width, height));
            ui.add_space(theme::SPACE);
            ui.vertical(|ui| {
                let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
                scroll.show(ui, |ui| {
                    let taken = self.taken();
                    if let Some(chooser) = &mut self.chooser {
                        chooser.rows(ui, &mut self.pick, &taken);
                        ui.separator();
                    }
                    self.options.rows(ui, TrackFormat::of(&self.path), self.sketch.as_ref());
                    let help = "Goes on to add kerbs, run-off, barriers and stands, in a style that you choose.";
                    self.dresses = rows::flag(ui, "Dress it", help, &[self.dresses]).unwrap_or(self.dresses);
                    ui.separator();
                    self.report(ui);
                });
            });
        });
    }

    fn show_sketch(&mut self, ui: &mut Ui, size: Vec2) {
        let (rect, map) = ui.allocate_exact_size(size, Sense::click_and_drag());
        map.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Map of the file"));
        let (view, taken) = (self.steer(ui, &map), self.taken());
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, theme::RADIUS, theme::MAP_GROUND);
        if let Some(chooser) = &mut self.chooser {
            chooser.point(&map, &view, &mut self.pick, &taken);
            chooser.paint_lines(&painter, &view);
        }
        if let Some(sketch) = self.sketch.as_ref().filter(|_| self.failure.is_none()) {
            sketch.paint(&painter, &view, self.hovered);
        }
        if let Some(chooser) = &self.chooser {
            chooser.paint_marks(&painter, &view, &self.pick);
        }
        if self.is_busy() {
            Spinner::new().paint_at(ui, Rect::from_min_size(rect.min + vec2(10.0, 10.0), vec2(16.0, 16.0)));
        }
    }

    /// A drag slides the map, and the wheel zooms it.
    fn steer(&mut self, ui: &Ui, map: &Response) -> MapView {
        const ZOOM_PER_POINT: f64 = 0.003;
        let mut view = MapView { rect: map.rect, ..self.view.unwrap_or_default() };
        if self.view.is_none() {
            let bounds =
                self.chooser.as_ref().and_then(Chooser::bounds).or(self.sketch.as_ref().map(|sketch| sketch.bounds));
            view.frame(bounds.unwrap_or_default());
        }
        let before = view;
        view.pan(map.drag_delta());
        if let Some(pointer) = map.hover_pos() {
            let (pinch, wheel) = ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.y));
            view.zoom(pointer, f64::from(pinch) * (f64::from(wheel) * ZOOM_PER_POINT).exp());
        }
        if view != before {
            self.view = Some(view);
        }
        view
    }

    fn report(&mut self, ui: &mut Ui) {
        self.hovered = None;
        if let Some(failure) = &self.failure {
            ui.add(Label::new(RichText::new(failure).color(theme::ERROR)).wrap());
            return;
        }
        let Some(sketch) = &self.sketch else { return };
        let summary = RichText::new(format!("It makes {}.", sketch.summary)).font(theme::bold(theme::TEXT_SIZE));
        ui.add(Label::new(summary).wrap());
        if sketch.imported.changes.is_empty() {
            widgets::note(ui, "Nothing had to be changed.");
        }
        for (index, change) in sketch.imported.changes.iter().enumerate() {
            if change_line(ui, change).contains_pointer() {
                self.hovered.get_or_insert(index);
            }
        }
    }

    fn buttons(&self, ui: &mut Ui, has_level: bool) -> Option<Answer> {
        let mut answer = None;
        let is_ready = self.sketch.is_some() && self.failure.is_none() && !self.is_busy();
        if widgets::default_button(ui, is_ready, "Import") {
            answer = Some(Answer::Import);
        }
        if ui.button("Cancel").clicked() {
            answer.get_or_insert(Answer::Cancel);
        }
        let is_drawing = TrackFormat::of(&self.path) == Some(TrackFormat::Svg);
        if has_level && is_drawing && ui.button("Add it as a sprite instead").clicked() {
            answer.get_or_insert(Answer::UseAsSprite);
        }
        answer
    }
}

fn change_line(ui: &mut Ui, change: &Change) -> Response {
    let glyph = match change.place() {
        Some(_) => widgets::glyph(Icon::MapPin).color(theme::WARNING),
        None => widgets::glyph(Icon::Check).weak(),
    };
    let line = ui.horizontal_top(|ui| {
        ui.label(glyph);
        ui.add(Label::new(change.to_string()).wrap());
    });
    line.response
}

/// Opens a level that no file holds, once the open one's work is seen to.
fn open_unsaved(cx: &mut Context, level: Level, dresses: bool) {
    cx.unless_unsaved(move |cx| {
        let mut document = Document::new(level, None);
        document.mark_unsaved();
        cx.open(document);
        if dresses {
            cx.request(Request::Run(DRESS));
        }
    });
}
