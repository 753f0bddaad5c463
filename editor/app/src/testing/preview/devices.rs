//! The game's rows of the preferences dialog: the speedometer's unit, and sound in a build that has it.

use chicane_core::ui::rows;
use chicane_player::{Preferences, SpeedUnit, sound};
use egui::Ui;

pub(super) fn preference_rows(ui: &mut Ui, preferences: &mut Preferences) {
    unit_row(ui, &mut preferences.unit);
    if cfg!(feature = "sound") {
        sound_rows(ui, &mut preferences.sound);
    }
}

fn unit_row(ui: &mut Ui, unit: &mut SpeedUnit) {
    let units = [SpeedUnit::Kmh, SpeedUnit::Mph].map(|unit| (unit, unit.label()));
    let help = "The unit of the speedometer and the map's colours";
    if let Some(chosen) = rows::choice(ui, "Speeds in", help, Some(&*unit), &units) {
        *unit = chosen;
    }
}

fn sound_rows(ui: &mut Ui, sound: &mut sound::Preferences) {
    let volume = rows::Number::new("Volume", "%", 0.0..=100.0, "How loud the game is");
    rows::Number { whole: true, ..volume }.edit(ui, &mut sound.volume_percent);
    let help = "Also plays sound while you edit and a bot drives the preview";
    if let Some(is_on) = rows::flag(ui, "Hear the bot", help, &[sound.hear_bot]) {
        sound.hear_bot = is_on;
    }
}
