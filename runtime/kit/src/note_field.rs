//! The dialog that a tester's note is typed in.

use egui::{Key, TextEdit, Ui};

use super::widgets;

const LONGEST_NOTE: usize = 2_000;
const DIALOG_WIDTH: f32 = 420.0;
/// For how many frames a new dialog's field asks for the keyboard.
const FOCUSING_FRAMES: u32 = 3;

/// One showing of the dialog.
#[derive(Default)]
pub struct NoteField {
    frames_shown: u32,
}

impl NoteField {
    /// Whether the note is to be kept, once the user has decided.
    pub fn show(&mut self, egui: &egui::Context, title: &str, button: &str, text: &mut String) -> Option<bool> {
        let mut is_kept = false;
        let mut is_cancelled = false;
        let is_closed = widgets::form(egui, title, DIALOG_WIDTH, |ui| {
            self.text_field(ui, text);
            let has_text = !text.trim().is_empty();
            is_kept = has_text && ui.input(|input| input.key_pressed(Key::Enter));
            widgets::dialog_buttons(ui, |ui| {
                let keep = ui.add_enabled_ui(has_text, |ui| widgets::primary_button(ui, button));
                is_kept |= keep.inner.clicked();
                is_cancelled = ui.button("Cancel").clicked();
            });
        });
        self.frames_shown = self.frames_shown.saturating_add(1);
        let is_decided = is_kept || is_cancelled || is_closed;
        is_decided.then_some(is_kept)
    }

    fn text_field(&self, ui: &mut Ui, text: &mut String) {
        let field = TextEdit::singleline(text).hint_text("What happened here?").char_limit(LONGEST_NOTE);
        let field = ui.add(field.margin(6).desired_width(f32::INFINITY)).accessible_name("Note");
        // Asked for after the field is shown, or the key that opened the dialog would be typed into it.
        if !field.has_focus() && self.frames_shown < FOCUSING_FRAMES {
            field.request_focus();
        }
    }
}
