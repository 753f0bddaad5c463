//! Shows what a track file will become, and remakes it in the background as its options change.

use std::path::{Path, PathBuf};

use chicane_core::document::Document;
use chicane_core::names::file_name;
use chicane_core::ui::{theme, widgets};
use chicane_core::worker::Worker;
use chicane_core::{Context, Request};
use chicane_formats::Level;
use chicane_formats::io::FileError;
use chicane_formats::track::{DecimalMark, NamedTrack, TrackFormat};
use chicane_world::fit::{self, Change};
use egui::{Label, Rect, Response, RichText, ScrollArea, Sense, Spinner, Ui, Vec2, vec2};
use lucide_icons::Icon;

use super::options::Options;
use super::sketch::Sketch;

const WIDTH: f32 = 860.0;
const OPTIONS_WIDTH: f32 = 300.0;
const HEIGHT: f32 = 440.0;

/// The last track that was read, and the decimal mark that it was read with.
type Read = Option<(Option<DecimalMark>, NamedTrack)>;

pub(super) struct Dialog {
    path: PathBuf,
    options: Options,
    worker: Worker<Result<Sketch, FileError>, Read>,
    /// The last that could be made. It stays on show while the next is made.
    sketch: Option<Sketch>,
    failure: Option<String>,
    /// The change that the pointer is over in the list.
    hovered: Option<usize>,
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
            worker: Worker::default(),
            sketch: None,
            failure: None,
            hovered: None,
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
        let options_before = self.options;
        let mut answer = None;
        let title = format!("Import {}", file_name(&self.path));
        let is_closed = widgets::form(&cx.egui, &title, WIDTH, |ui| {
            self.body(ui);
            widgets::dialog_buttons(ui, |ui| answer = self.buttons(ui, cx.is_editing()));
        });
        if self.options != options_before {
            self.remake(&cx.egui);
        }
        match answer {
            None if !is_closed => return Some(self),
            None | Some(Answer::Cancel) => {}
            Some(Answer::Import) => open_unsaved(cx, self.sketch?.imported.level),
            Some(Answer::UseAsSprite) => cx.request(Request::AddArt(self.path)),
        }
        None
    }

    fn remake(&mut self, egui: &egui::Context) {
        let path = self.path.clone();
        let Options { fitting, decimal_mark } = self.options;
        self.worker.request(egui, move |read, cancel| {
            let track = match read.take() {
                Some((read_with, track)) if read_with == decimal_mark => track,
                _ => NamedTrack::load(&path, decimal_mark)?,
            };
            let (_, track) = read.insert((decimal_mark, track));
            let imported = fit::import_named(track, &fit::name_for(&path), &fitting, cancel);
            imported.map(Sketch::new).map_err(|error| FileError::new(&path, error))
        });
    }

    fn poll(&mut self) {
        match self.worker.poll() {
            Some(Ok(Ok(sketch))) => {
                self.sketch = Some(sketch);
                self.failure = None;
            }
            Some(Ok(Err(error))) => {
                let without_folder = FileError { path: file_name(&self.path).into(), ..error };
                self.failure = Some(without_folder.to_string());
            }
            Some(Err(fault)) => self.failure = Some(fault),
            None => {}
        }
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
                    self.options.rows(ui, TrackFormat::of(&self.path), self.sketch.as_ref());
                    ui.separator();
                    self.report(ui);
                });
            });
        });
    }

    fn show_sketch(&self, ui: &mut Ui, size: Vec2) {
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, theme::RADIUS, theme::MAP_GROUND);
        if self.failure.is_none()
            && let Some(sketch) = &self.sketch
        {
            sketch.paint(&painter, rect, self.hovered);
        }
        if self.is_busy() {
            Spinner::new().paint_at(ui, Rect::from_min_size(rect.min + vec2(10.0, 10.0), vec2(16.0, 16.0)));
        }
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
fn open_unsaved(cx: &mut Context, level: Level) {
    cx.unless_unsaved(move |cx| {
        let mut document = Document::new(level, None);
        document.mark_unsaved();
        cx.open(document);
    });
}
