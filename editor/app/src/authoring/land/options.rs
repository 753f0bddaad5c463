//! The dialog's rows, and the first guess at each figure that a file leaves open.

use std::ops::RangeInclusive;

use chicane_core::ui::rows::{self, Number};
use chicane_formats::elevation::ElevationFile;
use chicane_world::World;
use chicane_world::land::{self, Heightmap, LandOptions};
use egui::Ui;

/// A heightmap is first tried at this multiple of the track's longer side, and this share of that high.
const FIRST_WIDTH: f64 = 2.0;
const FIRST_HEIGHT: f64 = 0.05;

pub(super) struct Options {
    pub chosen: LandOptions,
    /// Where a track that knows its place is moved to at first. `None` if it can't stay, or the file has no place.
    elsewhere_deg: Option<[f64; 2]>,
    /// The longitude and the latitude, as they are typed. A number's field would round them to 100 m.
    typed: [String; 2],
}

impl Options {
    pub fn guess(world: &World, file: &ElevationFile) -> Self {
        let (mut chosen, middle_deg) = (LandOptions::default(), land::middle_of(file));
        let elsewhere_deg = middle_deg.filter(|_| world.level.location().is_some());
        if middle_deg.is_none() {
            let [low, high] = world.network().bounds().unwrap_or_default();
            let [columns, rows] = file.size_px().map(f64::from);
            let needed_m = (high.x - low.x).max((high.y - low.y) * columns / rows);
            let width_m = ((needed_m * FIRST_WIDTH / 100.0).ceil() * 100.0).min(*Heightmap::WIDTHS_M.end());
            chosen.heightmap = Some(Heightmap::new(width_m, width_m * FIRST_HEIGHT));
        } else if elsewhere_deg.is_none() {
            chosen.at_deg = middle_deg;
        }
        Self { chosen, elsewhere_deg, typed: middle_deg.unwrap_or_default().map(|degrees| format!("{degrees:.5}")) }
    }

    pub fn rows(&mut self, ui: &mut Ui) {
        if let Some(size) = &mut self.chosen.heightmap {
            Number::new("Width", "m", Heightmap::WIDTHS_M, "From the picture's west edge to its east.")
                .edit(ui, &mut size.width_m);
            Number::new("Black to white", "m", Heightmap::HEIGHTS_M, "How far white stands above black.")
                .edit(ui, &mut size.height_m);
        }
        if let Some(elsewhere_deg) = self.elsewhere_deg {
            let help = "Puts it somewhere other than where it was imported from.";
            if let Some(is_moved) = rows::flag(ui, "Move the track", help, &[self.chosen.at_deg.is_some()]) {
                self.chosen.at_deg = is_moved.then_some(elsewhere_deg);
                self.typed = elsewhere_deg.map(|degrees| format!("{degrees:.5}"));
            }
        }
        if let Some([longitude, latitude]) = &mut self.chosen.at_deg {
            degrees_row(ui, "Longitude", LandOptions::LONGITUDES_DEG, &mut self.typed[0], longitude);
            degrees_row(ui, "Latitude", LandOptions::LATITUDES_DEG, &mut self.typed[1], latitude);
        }
        let help = "Leaves the roads' heights alone, and brings the land to them.";
        if let Some(keeps) = rows::flag(ui, "Keep road heights", help, &[self.chosen.keeps_road_heights]) {
            self.chosen.keeps_road_heights = keeps;
        }
    }
}

fn degrees_row(ui: &mut Ui, label: &str, range: RangeInclusive<f64>, typed: &mut String, degrees: &mut f64) {
    let Some(text) = rows::text(ui, label, "Of the track's middle", typed) else { return };
    if let Some(parsed) = text.trim().replace(',', ".").parse().ok().filter(|parsed| range.contains(parsed)) {
        *degrees = parsed;
    }
    *typed = text;
}
