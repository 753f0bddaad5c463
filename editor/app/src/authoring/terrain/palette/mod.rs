//! The Palette pane: the swatches that the land is painted with.

mod gradient;
mod grid;
mod picture;

use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::ui::{rows, widgets};
use chicane_formats::SwatchId;
use chicane_world::terrain::palette as edits;
use egui::Ui;
use lucide_icons::Icon;

pub(super) use self::gradient::shade_picker;
pub(super) use self::grid::swatch_grid;
use super::Terrain;

/// Narrower than this, the pane's three parts go one under another.
const COLUMNS_FROM: f32 = 600.0;

type Part = fn(&mut Terrain, &mut Ui, &mut Context);

const PARTS: [Part; 3] = [swatches, chosen_swatch, palette_image];

#[derive(Default)]
pub(super) struct PalettePane {
    /// The index of the colour stop that is being edited.
    stop: usize,
    picture: picture::Picture,
}

pub(super) fn show(terrain: &mut Terrain, ui: &mut Ui, cx: &mut Context) {
    widgets::scrolling(ui, |ui| {
        if ui.available_width() < COLUMNS_FROM {
            for part in PARTS {
                part(terrain, ui, cx);
            }
            return;
        }
        // The gap is doubled between the columns, but not within them.
        ui.spacing_mut().item_spacing.x *= 2.0;
        ui.columns(PARTS.len(), |columns| {
            for (ui, part) in columns.iter_mut().zip(PARTS) {
                ui.spacing_mut().item_spacing.x /= 2.0;
                part(terrain, ui, cx);
            }
        });
    });
}

pub(super) fn built_in_choice(ui: &mut Ui, document: &mut Document) {
    let world = document.world();
    let options: Vec<_> = world.catalog.palettes().iter().map(|palette| (palette.id.clone(), &palette.name)).collect();
    let help = "Recolours the land with a built-in palette. What is painted, and swatches that you added, stay.";
    if let Some(id) = rows::choice(ui, "Colours from", help, Some(&world.level.settings.terrain.palette), &options) {
        document.edit("Change the palette", |edit| edits::use_built_in(edit.level, edit.before, &id));
    }
}

fn swatches(terrain: &mut Terrain, ui: &mut Ui, cx: &mut Context) {
    built_in_choice(ui, &mut cx.document);
    swatch_grid(terrain, ui, &mut cx.document);
    ui.horizontal(|ui| swatch_buttons(terrain, ui, &mut cx.document));
}

fn swatch_buttons(terrain: &mut Terrain, ui: &mut Ui, document: &mut Document) {
    let id = terrain.chosen_swatch(document.world()).id;
    let swatches = &document.world().palette().swatches;
    let count = swatches.len();
    let index = swatches.iter().position(|swatch| swatch.id == id).unwrap_or_default();

    ui.spacing_mut().item_spacing.x = 2.0;
    if widgets::icon_button_if(ui, true, Icon::Plus, "Add a swatch").clicked() {
        let added = document.edit("Add a swatch", |edit| edits::add_swatch(edit.level, edit.before, id));
        terrain.swatch = added.flatten().unwrap_or(id);
    }
    if widgets::icon_button_if(ui, index > 0, Icon::ChevronLeft, "Move the swatch earlier").clicked() {
        reorder(document, id, index - 1);
    }
    if widgets::icon_button_if(ui, index + 1 < count, Icon::ChevronRight, "Move the swatch later").clicked() {
        reorder(document, id, index + 1);
    }
    if widgets::icon_button_if(ui, count > 1, Icon::Trash, "Delete the swatch").clicked() {
        document.edit("Delete a swatch", |edit| edits::remove_swatch(edit.level, edit.before, id));
    }
}

fn reorder(document: &mut Document, id: SwatchId, index: usize) {
    document.edit("Reorder swatches", |edit| edits::move_swatch(edit.level, edit.before, id, index));
}

fn chosen_swatch(terrain: &mut Terrain, ui: &mut Ui, cx: &mut Context) {
    let before = terrain.chosen_swatch(cx.world());
    let mut swatch = before.clone();
    ui.push_id(swatch.id, |ui| {
        if let Some(name) = rows::text(ui, "Swatch name", "", &swatch.name) {
            swatch.name = name;
        }
        gradient::edit(ui, &mut swatch, &mut terrain.palette.stop);
        if let Some(water) = rows::flag(ui, "Water", "Water ripples in the 3D view.", &[swatch.water]) {
            swatch.water = water;
        }
        let help = "Ground that is painted with it enters the navmesh, so bots may drive on it.";
        if let Some(drivable) = rows::flag(ui, "Drivable", help, &[swatch.drivable]) {
            swatch.drivable = drivable;
        }
    });
    if swatch == before {
        return;
    }
    let label = if swatch.name != before.name {
        "Rename a swatch"
    } else if swatch.stops != before.stops {
        "Recolour a swatch"
    } else {
        "Change a swatch"
    };
    cx.document.tweak(label, |edit| edits::replace_swatch(edit.level, edit.before, swatch));
}

fn palette_image(terrain: &mut Terrain, ui: &mut Ui, cx: &mut Context) {
    terrain.palette.picture.show(ui, cx);
}
