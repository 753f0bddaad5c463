//! Editing a theme. The first change to a built-in one gives the level a copy of its own.

use chicane_assets::Role;
use chicane_formats::Theme;
use egui::Ui;
use lucide_icons::Icon;

use crate::Editor;
use crate::ui::{rows, widgets};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    let world = editor.world().clone();
    let memory = ui.make_persistent_id("edited theme");
    let mut id: String = ui.data(|data| data.get_temp(memory)).unwrap_or_else(|| world.level.settings.theme.clone());
    let before = world.theme(&id);
    if let Some(other) =
        rows::choice(ui, "Editing", "Spans can use any of these.", Some(&before.id), &super::theme_options(&world))
    {
        ui.data_mut(|data| data.insert_temp(memory, other));
    }

    let mut theme = before.clone();
    theme.name = rows::text(ui, "Theme name", "", &theme.name).unwrap_or(theme.name);
    let backdrops = super::asset_options(&world.catalog, Role::Backdrop);
    for (layer, label) in theme.backdrops.iter_mut().zip(["Sky layer", "Far layer", "Near layer"]) {
        if let Some(asset) = rows::choice(ui, label, "A backdrop of the retro view.", Some(layer), &backdrops) {
            *layer = asset;
        }
    }
    let bands = "The light band and the dark one.";
    rows::colours(ui, "Sky", "Straight up, in the 3D view.", std::slice::from_mut(&mut theme.sky));
    rows::colours(ui, "Fog colour", "What the distance fades to.", std::slice::from_mut(&mut theme.fog));
    rows::colours(ui, "Ground", bands, &mut theme.ground);
    rows::colours(ui, "Road colours", bands, &mut theme.road);
    rows::colours(ui, "Kerb", bands, &mut theme.kerb);
    rows::colours(ui, "Lane marks", "", std::slice::from_mut(&mut theme.lane));
    if theme != *before {
        editor.document.tweak("Change the theme", |edit| {
            match edit.level.themes.iter_mut().find(|own| own.id == theme.id) {
                Some(own) => *own = theme,
                None => edit.level.themes.push(theme),
            }
        });
    }

    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, Icon::CopyPlus, "New theme").clicked() {
            editor.document.edit("Add a theme", |edit| {
                id = edit.ids.fresh().to_string();
                edit.level.themes.push(Theme {
                    id: id.clone(),
                    name: format!("{} copy", before.name),
                    ..before.clone()
                });
            });
            ui.data_mut(|data| data.insert_temp(memory, id));
        }
        let is_built_in = world.catalog.themes().iter().any(|built_in| built_in.id == before.id);
        let (icon, label) =
            if is_built_in { (Icon::RotateCcw, "Revert the theme") } else { (Icon::Trash, "Delete the theme") };
        if world.level.themes.contains(before) && widgets::button(ui, icon, label).clicked() {
            editor.document.edit(label, |edit| edit.level.themes.retain(|own| own.id != before.id));
        }
    });
}
