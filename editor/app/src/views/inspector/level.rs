//! The level's own settings.

use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::inspect::settings_section;
use chicane_core::names::{PASSAGES, SURFACES, theme_options};
use chicane_core::subject::{Others, Slot};
use chicane_core::ui::{rows, widgets};
use chicane_formats::details::Owner;
use chicane_formats::{Mode, RoadPlan};
use egui::Ui;

use super::{details, properties, themes};

pub(super) fn show(ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
    widgets::section(ui, "Level", true, |ui| basics(ui, cx));
    let level = cx.level().clone();
    if level.mode.has_road()
        && let Some(road) = level.road()
    {
        widgets::section(ui, "Road", false, |ui| road_style(ui, &mut cx.document, road));
    }
    widgets::section(ui, "Theme colours", false, |ui| themes::show(ui, &mut cx.document));
    if level.mode.has_road() {
        settings_section(ui, cx, "Retro camera and fog", |settings| &mut settings.camera);
        settings_section(ui, cx, "Traffic", |settings| &mut settings.traffic);
    }
    if level.mode.has_stage_clock() {
        settings_section(ui, cx, "Handling", |settings| &mut settings.handling);
        settings_section(ui, cx, "Timed stage", |settings| &mut settings.stage);
    }
    if level.mode.has_bots() {
        widgets::section(ui, "Circuit rules", false, |ui| {
            details::show_some(ui, &mut cx.document, &[Owner::Level], is_rule)
        });
    }
    others.fill(Slot::InspectLevel, ui, cx);
    if let Some(change) = properties::show(ui, &[&level.properties]) {
        cx.document.tweak("Set a custom property", |edit| change.apply(&mut edit.level.properties));
    }
}

fn is_rule(field: &str) -> bool {
    field.contains("rule")
}

fn basics(ui: &mut Ui, cx: &mut Context) {
    let world = cx.world().clone();
    let level = &world.level;
    if let Some(name) = rows::text(ui, "Name", "", &level.name) {
        cx.document.tweak("Rename the level", |edit| edit.level.name = name);
    }
    if level.mode.has_road()
        && let Some(road) = level.road()
    {
        details::show(ui, &mut cx.document, &[Owner::Road(road.id)]);
    }
    // A flight has tiles in place of a road, so neither kind of level can become the other.
    let modes: &[(Mode, &str)] = match level.mode {
        Mode::Balloon => &[(Mode::Balloon, "Balloon flight")],
        Mode::Arcade | Mode::Race => &[(Mode::Arcade, "Arcade"), (Mode::Race, "Team race")],
    };
    if let Some(mode) = rows::choice(ui, "Game", "What the preview and a pack play.", Some(&level.mode), modes) {
        set_game(cx, mode);
    }
    let help = "Backdrop, fog and colours, wherever no span sets another.";
    if let Some(theme) = rows::choice(ui, "Theme", help, Some(&level.settings.theme), &theme_options(&world)) {
        cx.document.edit("Set the theme", |edit| edit.level.settings_mut().theme = theme);
    }
    details::show_some(ui, &mut cx.document, &[Owner::Level], |field| !is_rule(field));
}

/// The arcade's traffic, buses and all, would block a race.
fn set_game(cx: &mut Context, mode: Mode) {
    let clears_traffic = mode.has_bots() && !cx.mode().has_bots() && cx.level().settings.traffic.cars > 0;
    cx.document.edit("Set the game", |edit| {
        edit.level.mode = mode;
        if clears_traffic {
            edit.level.settings_mut().traffic.cars = 0;
        }
    });
    if clears_traffic {
        cx.notices.done("The traffic was cleared for the race. To race among it, set its cars under Traffic.");
    }
}

pub(super) fn road_style(ui: &mut Ui, document: &mut Document, road: &RoadPlan) {
    let mut style = road.style;
    let help = "Wherever no span sets another.";
    if let Some(surface) = rows::choice(ui, "Surface", help, Some(&style.surface), SURFACES) {
        style.surface = surface;
    }
    if let Some(passage) = rows::choice(ui, "Built as", help, Some(&style.passage), PASSAGES) {
        style.passage = passage;
    }
    if let Some(change) = rows::tunables(ui, &[&road.style]) {
        change.apply(&mut style);
    }
    if style != road.style {
        document.tweak("Set the road's style", |edit| {
            if let Some(plan) = edit.level.road_by_id_mut(road.id) {
                plan.style = style;
            }
        });
    }
}
