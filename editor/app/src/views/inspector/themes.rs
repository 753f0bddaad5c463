//! Editing a theme. The first change to a built-in one gives the level a copy of its own.

use std::slice::from_mut;

use chicane_assets::{Catalog, Role};
use chicane_core::document::Document;
use chicane_core::names::{asset_options, theme_options};
use chicane_core::ui::{rows, widgets};
use chicane_formats::{Level, Theme};
use chicane_world::World;
use egui::Ui;
use lucide_icons::Icon;

pub(super) fn show(ui: &mut Ui, document: &mut Document) {
    let world = document.world().clone();
    let memory = ui.make_persistent_id("edited theme");
    let edited: Option<String> = ui.data(|data| data.get_temp(memory));
    let before = world.theme(edited.as_ref().unwrap_or(&world.level.settings.theme));
    let help = "Spans can use any of these.";
    if let Some(other) = rows::choice(ui, "Editing", help, Some(&before.id), &theme_options(&world)) {
        ui.data_mut(|data| data.insert_temp(memory, other));
    }

    let mut theme = before.clone();
    theme_rows(ui, &mut theme, &world.catalog);
    if theme != *before {
        document.tweak("Change the theme", |edit| store(edit.level, theme));
    }

    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, Icon::CopyPlus, "New theme").clicked()
            && let Some(id) = add_copy(document, before)
        {
            ui.data_mut(|data| data.insert_temp(memory, id));
        }
        if world.level.themes.contains(before) {
            remove_button(ui, document, &world, before);
        }
    });
}

fn theme_rows(ui: &mut Ui, theme: &mut Theme, catalog: &Catalog) {
    if let Some(name) = rows::text(ui, "Theme name", "", &theme.name) {
        theme.name = name;
    }
    let backdrops = asset_options(catalog, Role::Backdrop);
    for (layer, label) in theme.backdrops.iter_mut().zip(["Sky layer", "Far layer", "Near layer"]) {
        if let Some(asset) = rows::choice(ui, label, "A backdrop of the retro view.", Some(layer), &backdrops) {
            *layer = asset;
        }
    }
    let bands = "The light band and the dark one.";
    rows::colours(ui, "Sky", "Straight up, in the 3D view.", from_mut(&mut theme.sky));
    rows::colours(ui, "Fog colour", "What the distance fades to.", from_mut(&mut theme.fog));
    rows::colours(ui, "Ground", bands, &mut theme.ground);
    rows::colours(ui, "Road colours", bands, &mut theme.road);
    rows::colours(ui, "Kerb", bands, &mut theme.kerb);
    rows::colours(ui, "Lane marks", "", from_mut(&mut theme.lane));
}

/// Makes a theme one of the level's own, in place of any with its id.
fn store(level: &mut Level, theme: Theme) {
    match level.themes.iter_mut().find(|own| own.id == theme.id) {
        Some(own) => *own = theme,
        None => level.themes.push(theme),
    }
}

/// Returns the copy's id, unless the level has no room for it.
fn add_copy(document: &mut Document, original: &Theme) -> Option<String> {
    document.edit("Add a theme", |edit| {
        let id = edit.ids.fresh().to_string();
        let name = format!("{} copy", original.name);
        edit.level.themes.push(Theme { id: id.clone(), name, ..original.clone() });
        id
    })
}

/// Removing the level's copy of a built-in theme brings that one back.
fn remove_button(ui: &mut Ui, document: &mut Document, world: &World, theme: &Theme) {
    let is_built_in = world.catalog.themes().iter().any(|built_in| built_in.id == theme.id);
    let icon = if is_built_in { Icon::RotateCcw } else { Icon::Trash };
    let label = if is_built_in { "Revert the theme" } else { "Delete the theme" };
    if widgets::button(ui, icon, label).clicked() {
        document.edit(label, |edit| edit.level.themes.retain(|own| own.id != theme.id));
    }
}
