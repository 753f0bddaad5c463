//! The import dialog's rows. Where the user has set nothing, each shows what the last sketch came to.

use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::widgets;
use chicane_formats::track::{DecimalMark, TrackFormat};
use chicane_world::fit::{self, ImportOptions, Size};
use egui::Ui;
use lucide_icons::Icon;

use super::sketch::Sketch;

const DIRECTIONS: &[(bool, &str)] = &[(false, "As in the file"), (true, "Reversed")];
const ENDS: &[(Option<bool>, &str)] =
    &[(None, "As they suggest"), (Some(true), "Joined, as a loop"), (Some(false), "Apart, as a stage")];
const DECIMAL_MARKS: &[(Option<DecimalMark>, &str)] =
    &[(None, "As the file shows"), (Some(DecimalMark::Point), "Point: 1.5"), (Some(DecimalMark::Comma), "Comma: 1,5")];

/// How a track file is read, and how a road is fitted to it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Options {
    pub fitting: ImportOptions,
    pub decimal_mark: Option<DecimalMark>,
}

impl Options {
    pub fn rows(&mut self, ui: &mut Ui, format: Option<TrackFormat>, sketch: Option<&Sketch>) {
        if !sketch.is_some_and(Sketch::is_of_sections) {
            self.size_rows(ui, sketch);
            self.shape_rows(ui, sketch);
        }
        self.edge_rows(ui, sketch);
        // A table that was read as it stands has left no doubt.
        if format == Some(TrackFormat::Csv) && (sketch.is_none() || self.decimal_mark.is_some()) {
            let help = "Settles a number such as 1.250, which could be read in two ways.";
            if let Some(mark) = rows::choice(ui, "Decimal mark", help, Some(&self.decimal_mark), DECIMAL_MARKS) {
                self.decimal_mark = mark;
            }
        }
        let is_changed = self.fitting != ImportOptions::default();
        if is_changed && widgets::button(ui, Icon::RotateCcw, "Use the file's own figures").clicked() {
            self.fitting = ImportOptions::default();
        }
    }

    /// Scale and length are two ways to set one thing, so each shows what the other gave.
    fn size_rows(&mut self, ui: &mut Ui, sketch: Option<&Sketch>) {
        let (scale, length_m) = match self.fitting.size {
            Size::Scale(scale) => (scale, sketch.map_or(1_000.0, |sketch| sketch.length_m.round())),
            Size::LengthM(length_m) => (sketch.map_or(1.0, |sketch| sketch.imported.scale), length_m),
        };
        let help = "Multiplies the file's positions, heights and widths.";
        let new_scale = Number::new("Scale", "×", ImportOptions::SCALES, help).show(ui, &[scale]);
        let help = "Scales the track to this length.";
        let new_length_m = Number::new("Length", "m", ImportOptions::LENGTHS_M, help).show(ui, &[length_m]);
        if let Some(scale) = new_scale {
            self.fitting.size = Size::Scale(scale);
        } else if let Some(length_m) = new_length_m {
            self.fitting.size = Size::LengthM(length_m);
        }
    }

    fn shape_rows(&mut self, ui: &mut Ui, sketch: Option<&Sketch>) {
        let fitting = &mut self.fitting;
        let shown_m = fitting.smoothing_m.or(sketch.and_then(Sketch::smoothed_over_m)).unwrap_or(0.0);
        let help = "Evens out wobbles shorter than this.";
        if let Some(smoothing_m) = Number::new("Smoothing", "m", ImportOptions::SMOOTHINGS_M, help).show(ui, &[shown_m])
        {
            fitting.smoothing_m = Some(smoothing_m);
        }
        if let Some(reversed) = rows::choice(ui, "Direction", "", Some(&fitting.reversed), DIRECTIONS) {
            fitting.reversed = reversed;
        }
        if let Some(closed) = rows::choice(ui, "Ends", "", Some(&fitting.closed), ENDS) {
            fitting.closed = closed;
        }
    }

    fn edge_rows(&mut self, ui: &mut Ui, sketch: Option<&Sketch>) {
        let fitting = &mut self.fitting;
        let sketched_m = sketch.map_or(fit::USUAL_WIDTH_M, |sketch| sketch.mean_width_m);
        let width = Number::new("Width", "m", ImportOptions::WIDTHS_M, "From edge to edge, all the way round.");
        if let Some(width_m) = width.show(ui, &[fitting.width_m.unwrap_or(sketched_m)]) {
            fitting.width_m = Some(width_m);
        }
        if let Some(barriers) = rows::flag(ui, "Barriers", "Walls on both edges.", &[fitting.barriers]) {
            fitting.barriers = barriers;
        }
    }
}
