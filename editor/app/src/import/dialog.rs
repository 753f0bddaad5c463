//! Shows what a track file will become, and remakes it in the background as its options change.

use std::path::{Path, PathBuf};

use chicane_formats::Mode;
use chicane_formats::io::FileError;
use chicane_formats::track::{DecimalMark, Track, TrackFormat};
use chicane_world::fit::{self, Change, ImportOptions, Size};
use egui::{Label, RichText, ScrollArea, Ui, vec2};
use lucide_icons::Icon;

use super::sketch::Sketch;
use crate::document::Document;
use crate::ui::rows::{self, Number};
use crate::ui::{theme, widgets};
use crate::worker::Worker;
use crate::{Editor, files};

const WIDTH: f32 = 860.0;
const OPTIONS_WIDTH: f32 = 300.0;
const HEIGHT: f32 = 440.0;

/// The last track that was read, and the decimal mark that it was read with.
type Read = Option<(Option<DecimalMark>, Track)>;

pub(super) struct Dialog {
    path: PathBuf,
    options: ImportOptions,
    decimal_mark: Option<DecimalMark>,
    worker: Worker<Result<Sketch, FileError>, Read>,
    /// The last that could be made. It stays on show while the next is made.
    sketch: Option<Sketch>,
    failure: Option<String>,
    /// The change that the pointer is over in the list.
    hovered: Option<usize>,
}

pub(super) fn open(editor: &mut Editor, path: &Path) {
    editor.cancel_gesture();
    let mut dialog = Dialog {
        path: path.to_owned(),
        options: ImportOptions::default(),
        decimal_mark: None,
        worker: Worker::default(),
        sketch: None,
        failure: None,
        hovered: None,
    };
    dialog.remake(&editor.ctx);
    editor.import.dialog = Some(dialog);
}

enum Answer {
    Import,
    /// A drawing may be meant as art.
    UseAsSprite,
    Cancel,
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut dialog) = editor.import.dialog.take() else { return };
    dialog.poll();
    let (before, mut answer) = ((dialog.options, dialog.decimal_mark), None);
    let has_level = editor.shell.is_editing();
    let title = format!("Import {}", files::file_name(&dialog.path));
    let closed = widgets::form(&editor.ctx, &title, WIDTH, |ui| {
        dialog.body(ui);
        widgets::dialog_buttons(ui, |ui| answer = dialog.buttons(ui, has_level));
    });
    if before != (dialog.options, dialog.decimal_mark) {
        dialog.remake(&editor.ctx);
    }
    match (answer, &dialog.sketch) {
        (Some(Answer::Import), Some(sketch)) => {
            let level = sketch.imported.level.clone();
            files::unless_unsaved(editor, move |editor| {
                editor.open(Document::new(level, None));
                editor.document.mark_unsaved();
            });
        }
        (Some(Answer::UseAsSprite), _) => crate::assets::add_art(editor, &dialog.path),
        (None, _) if !closed => editor.import.dialog = Some(dialog),
        _ => {}
    }
}

impl Dialog {
    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    fn remake(&mut self, ctx: &egui::Context) {
        let (path, options, mark) = (self.path.clone(), self.options, self.decimal_mark);
        self.worker.request(ctx, move |read, cancel| {
            let track = match read.take().filter(|(read_with, _)| *read_with == mark) {
                Some((_, track)) => track,
                None => Track::load(&path, mark)?,
            };
            let (_, track) = read.insert((mark, track));
            let imported = fit::import(track, &fit::name_for(&path), &options, cancel);
            imported.map(Sketch::new).map_err(|error| FileError::new(&path, error))
        });
    }

    fn poll(&mut self) {
        match self.worker.poll() {
            Some(Ok(Ok(sketch))) => (self.sketch, self.failure) = (Some(sketch), None),
            Some(Ok(Err(error))) => {
                self.failure = Some(FileError { path: files::file_name(&self.path).into(), ..error }.to_string())
            }
            Some(Err(fault)) => self.failure = Some(fault),
            None => {}
        }
    }

    fn body(&mut self, ui: &mut Ui) {
        let height = HEIGHT.min(ui.ctx().content_rect().height() - 180.0).max(200.0);
        ui.horizontal_top(|ui| {
            let size = vec2((ui.available_width() - OPTIONS_WIDTH - 2.0 * theme::SPACE).max(120.0), height);
            let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
            let painter = ui.painter_at(rect);
            painter.rect_filled(rect, theme::RADIUS, theme::MAP_GROUND);
            if let Some(sketch) = self.sketch.as_ref().filter(|_| self.failure.is_none()) {
                sketch.paint(&painter, rect, self.hovered);
            }
            if self.is_busy() {
                egui::Spinner::new()
                    .paint_at(ui, egui::Rect::from_min_size(rect.min + vec2(10.0, 10.0), vec2(16.0, 16.0)));
            }
            ui.add_space(theme::SPACE);
            ui.vertical(|ui| {
                ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
                    ui,
                    |ui| {
                        self.option_rows(ui);
                        ui.separator();
                        self.report(ui);
                    },
                );
            });
        });
    }

    fn option_rows(&mut self, ui: &mut Ui) {
        let is_sections = self.sketch.as_ref().is_some_and(|sketch| sketch.imported.level.mode == Mode::Arcade);
        if !is_sections {
            self.shape_rows(ui);
        }
        let options = &mut self.options;
        let width = Number::new("Width", "m", ImportOptions::WIDTHS_M, "From edge to edge, all the way round.");
        let shown_m = options.width_m.or(self.sketch.as_ref().map(|sketch| sketch.mean_width_m));
        options.width_m = width.show(ui, &[shown_m.unwrap_or(fit::USUAL_WIDTH_M)]).or(options.width_m);
        options.barriers =
            rows::flag(ui, "Barriers", "Walls on both edges.", &[options.barriers]).unwrap_or(options.barriers);
        if TrackFormat::of(&self.path) == Some(TrackFormat::Csv)
            && (self.sketch.is_none() || self.decimal_mark.is_some())
        {
            let marks = [
                (None, "As the file shows"),
                (Some(DecimalMark::Point), "Point: 1.5"),
                (Some(DecimalMark::Comma), "Comma: 1,5"),
            ];
            let help = "Settles a number such as 1.250, which could be read in two ways.";
            self.decimal_mark =
                rows::choice(ui, "Decimal mark", help, Some(&self.decimal_mark), &marks).unwrap_or(self.decimal_mark);
        }
        if *options != ImportOptions::default()
            && widgets::button(ui, Icon::RotateCcw, "Use the file's own figures").clicked()
        {
            *options = ImportOptions::default();
        }
    }

    /// Scale and length are two ways to set one thing, so each shows what the other gave.
    fn shape_rows(&mut self, ui: &mut Ui) {
        let (options, sketch) = (&mut self.options, self.sketch.as_ref());
        let (scale, length_m) = match options.size {
            Size::Scale(scale) => (scale, sketch.map_or(1_000.0, |sketch| sketch.length_m.round())),
            Size::LengthM(length_m) => (sketch.map_or(1.0, |sketch| sketch.imported.scale), length_m),
        };
        let help = "Multiplies the file's positions, heights and widths.";
        let new_scale = Number::new("Scale", "×", ImportOptions::SCALES, help).show(ui, &[scale]);
        let new_length = Number::new("Length", "m", ImportOptions::LENGTHS_M, "Scales the track to this length.")
            .show(ui, &[length_m]);
        options.size = new_scale.map(Size::Scale).or(new_length.map(Size::LengthM)).unwrap_or(options.size);

        let smoothed_m =
            sketch.into_iter().flat_map(|sketch| &sketch.imported.changes).find_map(|change| match change {
                Change::Smoothed { over_m } => Some(*over_m),
                _ => None,
            });
        let smoothing =
            Number::new("Smoothing", "m", ImportOptions::SMOOTHINGS_M, "Evens out wobbles shorter than this.");
        options.smoothing_m =
            smoothing.show(ui, &[options.smoothing_m.or(smoothed_m).unwrap_or(0.0)]).or(options.smoothing_m);
        let ways = [(false, "As in the file"), (true, "Reversed")];
        options.reversed =
            rows::choice(ui, "Direction", "", Some(&options.reversed), &ways).unwrap_or(options.reversed);
        let ends = [(None, "As they suggest"), (Some(true), "Joined, as a loop"), (Some(false), "Apart, as a stage")];
        options.closed = rows::choice(ui, "Ends", "", Some(&options.closed), &ends).unwrap_or(options.closed);
    }

    fn report(&mut self, ui: &mut Ui) {
        self.hovered = None;
        if let Some(failure) = &self.failure {
            ui.add(Label::new(RichText::new(failure).color(theme::ERROR)).wrap());
        } else if let Some(sketch) = &self.sketch {
            ui.add(
                Label::new(RichText::new(format!("It makes {}.", sketch.summary)).font(theme::bold(theme::TEXT_SIZE)))
                    .wrap(),
            );
            if sketch.imported.changes.is_empty() {
                widgets::note(ui, "Nothing had to be changed.");
            }
            for (index, change) in sketch.imported.changes.iter().enumerate() {
                let line = ui.horizontal_top(|ui| {
                    ui.label(if change.place().is_some() {
                        widgets::glyph(Icon::MapPin).color(theme::WARNING)
                    } else {
                        widgets::glyph(Icon::Check).weak()
                    });
                    ui.add(Label::new(change.to_string()).wrap());
                });
                self.hovered = self.hovered.or(line.response.contains_pointer().then_some(index));
            }
        }
    }

    fn buttons(&self, ui: &mut Ui, has_level: bool) -> Option<Answer> {
        let is_ready = self.sketch.is_some() && self.failure.is_none() && !self.is_busy();
        let import = widgets::default_button(ui, is_ready, "Import");
        let cancel = ui.button("Cancel").clicked();
        let as_sprite = has_level
            && TrackFormat::of(&self.path) == Some(TrackFormat::Svg)
            && ui.button("Add it as a sprite instead").clicked();
        [(import, Answer::Import), (cancel, Answer::Cancel), (as_sprite, Answer::UseAsSprite)]
            .into_iter()
            .find_map(|(given, answer)| given.then_some(answer))
    }
}
