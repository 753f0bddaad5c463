//! The inspector's rows for the brushes, and for the land as a whole.

use std::ops::RangeInclusive;

use chicane_assets::Role;
use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::names::asset_options;
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::widgets;
use egui::Ui;
use lucide_icons::Icon;

use super::brush::Work;
use super::{PALETTE_PANE, RADIUS_M, Terrain, palette};

const MASK_HELP: &str = "Keeps the brush to ground between two heights and two slopes.";

pub(super) fn brush(terrain: &mut Terrain, ui: &mut Ui, cx: &mut Context, work: Work) {
    if !work.is_gradual() {
        palette::swatch_grid(terrain, ui, &mut cx.document);
        rows::fact(ui, "Swatch", terrain.chosen_swatch(cx.world()).name);
        if widgets::button(ui, Icon::Palette, "Edit the palette").clicked() {
            cx.reveal(PALETTE_PANE);
        }
    }
    if work == Work::Shade {
        let swatch = terrain.chosen_swatch(cx.world());
        palette::shade_picker(ui, &swatch, &mut terrain.shade);
        let help = "The place along each swatch's gradient that the brush moves towards.";
        Number::new("Shade", "", 0.0..=1.0, help).edit(ui, &mut terrain.shade);
    }
    if work == Work::Fill {
        return;
    }
    radius(terrain, ui);
    if work.is_gradual() && work != Work::Erase {
        Number::new("Strength", "", 0.01..=1.0, "How much each dab does.").edit(ui, &mut terrain.strength);
        let help = "0 is a hard edge. 1 fades all the way from the middle.";
        Number::new("Falloff", "", 0.0..=1.0, help).edit(ui, &mut terrain.falloff);
    }
    mask(terrain, ui);
}

pub(super) fn radius(terrain: &mut Terrain, ui: &mut Ui) {
    Number::new("Radius", "m", RADIUS_M, "The size of the brush. [ and ] change it.").edit(ui, &mut terrain.radius_m);
}

fn mask(terrain: &mut Terrain, ui: &mut Ui) {
    if let Some(masked) = rows::flag(ui, "Limit the brush", MASK_HELP, &[terrain.masked]) {
        terrain.masked = masked;
    }
    if terrain.masked {
        limit_rows(ui, &mut terrain.mask.heights_m, ["Lowest", "Highest"], "m", -10_000.0..=10_000.0);
        limit_rows(ui, &mut terrain.mask.slopes_deg, ["Gentlest", "Steepest"], "°", 0.0..=90.0);
    }
}

/// Two limits, each of which pushes the other ahead of it.
fn limit_rows(ui: &mut Ui, limits: &mut [f64; 2], labels: [&str; 2], unit: &str, range: RangeInclusive<f64>) {
    let [least, most] = limits;
    let [least_label, most_label] = labels;
    if Number::new(least_label, unit, range.clone(), MASK_HELP).edit(ui, least) {
        *most = most.max(*least);
    }
    if Number::new(most_label, unit, range, MASK_HELP).edit(ui, most) {
        *least = least.min(*most);
    }
}

pub(super) fn level(ui: &mut Ui, document: &mut Document) {
    widgets::section(ui, "Terrain", false, |ui| {
        let world = document.world().clone();
        let settings = &world.level.settings.terrain;
        palette::built_in_choice(ui, document);

        let matcaps = asset_options(&world.catalog, Role::Matcap);
        let help = "The matcap that lights the 3D view.";
        if let Some(id) = rows::choice(ui, "Lighting", help, Some(&settings.matcap), &matcaps) {
            document.edit("Set the lighting", |edit| edit.level.settings_mut().terrain.matcap = id);
        }
        if world.level.mode.has_road() {
            let is_used = |field: &str| world.level.land().is_none() || !field.starts_with("hill_");
            if let Some(change) = rows::some_tunables(ui, &[settings], is_used) {
                document.tweak(change.label(), |edit| change.apply(&mut edit.level.settings_mut().terrain));
            }
            return;
        }
        // A flight has neither hills nor a road.
        let water = Number::new("Water level", "m", -300.0..=300.0, "Land below this height is under water.");
        if let Some(level_m) = water.show(ui, &[settings.water_level_m]) {
            document.tweak("Set water level", |edit| edit.level.settings_mut().terrain.water_level_m = level_m);
        }
    });
}
