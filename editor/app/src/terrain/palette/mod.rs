//! The Palette pane: the swatches that the land is painted with.

mod gradient;
mod grid;
mod picture;

use chicane_formats::{Swatch, SwatchId};
use chicane_world::terrain::palette as edits;
use egui::Ui;
use lucide_icons::Icon;

pub(super) use self::gradient::shade_picker;
pub(super) use self::grid::swatch_grid;
use crate::Editor;
use crate::shell::dock::{Home, Pane};
use crate::ui::{rows, widgets};

pub(super) const PANE: Pane = Pane {
    id: "palette",
    title: "Palette",
    icon: Icon::Palette,
    home: Home::Bottom,
    open_at_first: true,
    available: |_| true,
    show,
};

/// Narrower than this, the pane's three parts go one under another.
const COLUMNS_FROM: f32 = 600.0;

#[derive(Default)]
pub(super) struct State {
    /// The index of the colour stop that is being edited.
    stop: usize,
    picture: picture::Picture,
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    let parts: [fn(&mut Ui, &mut Editor); 3] = [swatches, chosen_swatch, picture::show];
    widgets::scrolling(ui, |ui| match ui.available_width() >= COLUMNS_FROM {
        true => {
            ui.spacing_mut().item_spacing.x *= 2.0;
            ui.columns(parts.len(), |columns| {
                columns.iter_mut().zip(parts).for_each(|(ui, part)| {
                    ui.spacing_mut().item_spacing.x /= 2.0;
                    part(ui, editor);
                })
            });
        }
        false => parts.into_iter().for_each(|part| part(ui, editor)),
    });
}

/// The swatch that the brushes paint with. If it is gone, it is the one that shows in its place.
pub(super) fn chosen(editor: &Editor) -> Swatch {
    editor.world().terrain.swatches().shown(editor.terrain.swatch).cloned().unwrap_or_default()
}

pub(super) fn built_in_choice(ui: &mut Ui, editor: &mut Editor) {
    let world = editor.world().clone();
    let options: Vec<_> = world.catalog.palettes().iter().map(|palette| (palette.id.clone(), &palette.name)).collect();
    let help = "Recolours the land with a built-in palette. What is painted, and swatches that you added, stay.";
    if let Some(id) = rows::choice(ui, "Colours from", help, Some(&world.level.settings.terrain.palette), &options) {
        editor.document.edit("Change the palette", |edit| edits::use_built_in(edit.level, edit.before, &id));
    }
}

fn swatches(ui: &mut Ui, editor: &mut Editor) {
    built_in_choice(ui, editor);
    swatch_grid(ui, editor);
    let (id, swatches) = (chosen(editor).id, editor.world().palette().swatches.clone());
    let index = swatches.iter().position(|swatch| swatch.id == id).unwrap_or_default();
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut button =
            |icon: Icon, label: &str, enabled: bool| widgets::icon_button_if(ui, enabled, icon, label).clicked();
        if button(Icon::Plus, "Add a swatch", true) {
            let added = editor.document.edit("Add a swatch", |edit| edits::add_swatch(edit.level, edit.before, id));
            editor.terrain.swatch = added.flatten().unwrap_or(id);
        }
        if button(Icon::ChevronLeft, "Move the swatch earlier", index > 0) {
            reorder(editor, id, index - 1);
        }
        if button(Icon::ChevronRight, "Move the swatch later", index + 1 < swatches.len()) {
            reorder(editor, id, index + 1);
        }
        if button(Icon::Trash, "Delete the swatch", swatches.len() > 1) {
            editor.document.edit("Delete a swatch", |edit| edits::remove_swatch(edit.level, edit.before, id));
        }
    });
}

fn reorder(editor: &mut Editor, id: SwatchId, index: usize) {
    editor.document.edit("Reorder swatches", |edit| edits::move_swatch(edit.level, edit.before, id, index));
}

fn chosen_swatch(ui: &mut Ui, editor: &mut Editor) {
    let before = chosen(editor);
    let mut swatch = before.clone();
    ui.push_id(swatch.id, |ui| {
        swatch.name = rows::text(ui, "Swatch name", "", &swatch.name).unwrap_or(swatch.name.clone());
        gradient::edit(ui, &mut swatch, &mut editor.terrain.palette.stop);
        swatch.water =
            rows::flag(ui, "Water", "Water ripples in the 3D view.", &[swatch.water]).unwrap_or(swatch.water);
        let help = "Ground that is painted with it enters the navmesh, so bots may drive on it.";
        swatch.drivable = rows::flag(ui, "Drivable", help, &[swatch.drivable]).unwrap_or(swatch.drivable);
    });
    let label = match &swatch {
        same if *same == before => return,
        Swatch { name, .. } if *name != before.name => "Rename a swatch",
        Swatch { stops, .. } if *stops != before.stops => "Recolour a swatch",
        _ => "Change a swatch",
    };
    editor.document.tweak(label, |edit| edits::replace_swatch(edit.level, edit.before, swatch));
}
