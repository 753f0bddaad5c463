//! The inspector's rows for the brushes, and for the land as a whole.

use chicane_assets::Role;
use egui::Ui;
use lucide_icons::Icon;

use super::brush::Work;
use super::{RADIUS_M, State, palette};
use crate::Editor;
use crate::inspector::asset_options;
use crate::shell::dock;
use crate::ui::rows::{self, Number};
use crate::ui::widgets;

pub(super) fn brush(ui: &mut Ui, editor: &mut Editor, work: Work) {
    if !work.is_gradual() {
        palette::swatch_grid(ui, editor);
        rows::fact(ui, "Swatch", palette::chosen(editor).name);
        if widgets::button(ui, Icon::Palette, "Edit the palette").clicked() {
            dock::reveal(editor, palette::PANE.id);
        }
    }
    if work == Work::Shade {
        palette::shade_picker(ui, editor);
        let help = "The place along each swatch's gradient that the brush moves towards.";
        Number::new("Shade", "", 0.0..=1.0, help).edit(ui, &mut editor.terrain.shade);
    }
    if work == Work::Fill {
        return;
    }
    let state = &mut editor.terrain;
    radius(ui, state);
    if work.is_gradual() && work != Work::Erase {
        Number::new("Strength", "", 0.01..=1.0, "How much each dab does.").edit(ui, &mut state.strength);
        Number::new("Falloff", "", 0.0..=1.0, "0 is a hard edge. 1 fades all the way from the middle.")
            .edit(ui, &mut state.falloff);
    }
    mask(ui, state);
}

pub(super) fn radius(ui: &mut Ui, state: &mut State) {
    Number::new("Radius", "m", RADIUS_M, "The size of the brush. [ and ] change it.").edit(ui, &mut state.radius_m);
}

fn mask(ui: &mut Ui, state: &mut State) {
    let help = "Keeps the brush to ground between two heights and two slopes.";
    state.masked = rows::flag(ui, "Limit the brush", help, &[state.masked]).unwrap_or(state.masked);
    if !state.masked {
        return;
    }
    let pairs = [
        (&mut state.mask.heights_m, ["Lowest", "Highest"], "m", -10_000.0..=10_000.0),
        (&mut state.mask.slopes_deg, ["Gentlest", "Steepest"], "°", 0.0..=90.0),
    ];
    for ([least, most], labels, unit, range) in pairs {
        if Number::new(labels[0], unit, range.clone(), help).edit(ui, least) {
            *most = most.max(*least);
        }
        if Number::new(labels[1], unit, range, help).edit(ui, most) {
            *least = least.min(*most);
        }
    }
}

pub(super) fn level(ui: &mut Ui, editor: &mut Editor) {
    widgets::section(ui, "Terrain", false, |ui| {
        let world = editor.world().clone();
        let settings = &world.level.settings.terrain;
        palette::built_in_choice(ui, editor);
        let matcaps = asset_options(&world.catalog, Role::Matcap);
        if let Some(id) =
            rows::choice(ui, "Lighting", "The matcap that lights the 3D view.", Some(&settings.matcap), &matcaps)
        {
            editor.document.edit("Set the lighting", |edit| edit.level.settings_mut().terrain.matcap = id);
        }
        if editor.is_driving_level() {
            if let Some(change) = rows::tunables(ui, &[settings]) {
                editor.document.tweak(change.label(), |edit| change.apply(&mut edit.level.settings_mut().terrain));
            }
            return;
        }
        // A flight has neither hills nor a road.
        let water = Number::new("Water level", "m", -300.0..=300.0, "Land below this height is under water.");
        if let Some(level_m) = water.show(ui, &[settings.water_level_m]) {
            editor.document.tweak("Set water level", |edit| edit.level.settings_mut().terrain.water_level_m = level_m);
        }
    });
}
