//! Gamepads and sound. Only the `gamepad` and `sound` features reach the hardware, and a missing device is no error.

#[cfg(feature = "gamepad")]
mod gamepads;
mod pad;
pub mod sound;

use egui::{Key, Modifiers, Ui};
use lucide_icons::Icon;

pub use self::pad::{Pad, PadButton, PadEvent, PadPort};
use crate::Editor;
use crate::feature::Feature;
use crate::shell::command::{Action, Command, Menu, with};
use crate::ui::rows;

const SOUND: Feature = Feature {
    actions: &[Action::new("sound.mute", "Mute", Icon::VolumeX, |editor| {
        editor.preferences.preview.sound.muted ^= true
    })
    .menu(Menu::Play, 2)
    .keys(&[with(Modifiers::SHIFT, Key::M)])
    .checked(|editor| editor.preferences.preview.sound.muted)],
    preferences: sound_rows,
    ..Feature::NONE
};

pub static FEATURE: Feature = Feature { update, ..if cfg!(feature = "sound") { SOUND } else { Feature::NONE } };

fn update(editor: &mut Editor) {
    if editor.preview.player.pause_pressed {
        Command::named("play.pause").run(editor);
    }
}

fn sound_rows(ui: &mut Ui, editor: &mut Editor) {
    let sound = &mut editor.preferences.preview.sound;
    let volume = rows::Number::new("Volume", "%", 0.0..=100.0, "How loud the game is");
    rows::Number { whole: true, ..volume }.edit(ui, &mut sound.volume_percent);
    let help = "Also plays sound while you edit and a bot drives the preview";
    if let Some(on) = rows::flag(ui, "Hear the bot", help, &[sound.hear_bot]) {
        sound.hear_bot = on;
    }
}
