//! The level's own settings.

use chicane_formats::{Mode, RoadPlan, Settings, Tunable};
use egui::Ui;

use super::{PASSAGES, SURFACES, properties, themes};
use crate::Editor;
use crate::feature::FEATURES;
use crate::ui::{rows, widgets};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    widgets::section(ui, "Level", true, |ui| basics(ui, editor));
    let level = editor.level().clone();
    if let Some(road) = level.road().filter(|_| editor.is_driving_level()) {
        widgets::section(ui, "Road", false, |ui| road_style(ui, editor, road));
    }
    widgets::section(ui, "Theme colours", false, |ui| themes::show(ui, editor));
    if editor.is_driving_level() {
        settings_section(ui, editor, "Retro camera and fog", |settings| &mut settings.camera);
        settings_section(ui, editor, "Traffic", |settings| &mut settings.traffic);
    }
    if editor.level().mode == Mode::Arcade {
        settings_section(ui, editor, "Handling", |settings| &mut settings.handling);
        settings_section(ui, editor, "Timed stage", |settings| &mut settings.stage);
    }
    FEATURES.iter().for_each(|feature| (feature.inspect_level)(ui, editor));
    if let Some(change) = properties::show(ui, &[&level.properties]) {
        editor.document.tweak("Set a custom property", |edit| change(&mut edit.level.properties));
    }
}

/// A folded section with a row for each figure of one group of the level's settings.
pub fn settings_section<T: Tunable + PartialEq>(
    ui: &mut Ui,
    editor: &mut Editor,
    title: &str,
    group: fn(&mut Settings) -> &mut T,
) {
    widgets::section(ui, title, false, |ui| {
        let mut settings = Settings::clone(&editor.level().settings);
        let figures = group(&mut settings);
        if let Some(change) = rows::tunables(ui, &[figures]) {
            editor.document.tweak(change.label(), |edit| change.apply(group(edit.level.settings_mut())));
        }
        if *figures != T::default() && widgets::button(ui, lucide_icons::Icon::RotateCcw, "Use the defaults").clicked()
        {
            editor.document.edit(format!("Reset {}", title.to_lowercase()), |edit| {
                *group(edit.level.settings_mut()) = T::default()
            });
        }
    });
}

fn basics(ui: &mut Ui, editor: &mut Editor) {
    let world = editor.world().clone();
    if let Some(name) = rows::text(ui, "Name", "", &world.level.name) {
        editor.document.tweak("Rename the level", |edit| edit.level.name = name);
    }
    // A flight has tiles in place of a road, so neither kind of level can become the other.
    let modes: &[(Mode, &str)] = match world.level.mode {
        Mode::Balloon => &[(Mode::Balloon, "Balloon flight")],
        _ => &[(Mode::Arcade, "Arcade"), (Mode::Race, "Team race")],
    };
    if let Some(mode) = rows::choice(ui, "Game", "What the preview and a pack play.", Some(&world.level.mode), modes) {
        editor.document.edit("Set the game", |edit| edit.level.mode = mode);
    }
    let help = "Backdrop, fog and colours, wherever no span sets another.";
    if let Some(theme) =
        rows::choice(ui, "Theme", help, Some(&world.level.settings.theme), &super::theme_options(&world))
    {
        editor.document.edit("Set the theme", |edit| edit.level.settings_mut().theme = theme);
    }
}

fn road_style(ui: &mut Ui, editor: &mut Editor, road: &RoadPlan) {
    let mut style = road.style;
    let help = "Wherever no span sets another.";
    style.surface = rows::choice(ui, "Surface", help, Some(&style.surface), SURFACES).unwrap_or(style.surface);
    style.passage = rows::choice(ui, "Built as", help, Some(&style.passage), PASSAGES).unwrap_or(style.passage);
    rows::tunables(ui, &[&road.style]).into_iter().for_each(|change| change.apply(&mut style));
    if style != road.style {
        editor.document.tweak("Set the road's style", |edit| edit.level.roads[0].style = style);
    }
}
