//! A question that must be answered before the editor goes on.

use egui::{Key, Modifiers};

use crate::Editor;
use crate::ui::widgets;

/// What to do once the user has answered.
pub type Then = Box<dyn FnOnce(&mut Editor)>;

/// Cancel is always offered, and does nothing.
pub struct Question {
    title: String,
    text: String,
    answers: Vec<(&'static str, Then)>,
}

impl Question {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), answers: Vec::new() }
    }

    /// Adds an answer. The first is the one that Enter gives.
    pub fn answer(mut self, label: &'static str, then: impl FnOnce(&mut Editor) + 'static) -> Self {
        self.answers.push((label, Box::new(then)));
        self
    }

    pub fn ask(self, editor: &mut Editor) {
        editor.document.end_tweak();
        editor.cancel_gesture();
        editor.shell.question = Some(self);
        // The Enter that led here must not answer this as well.
        editor.ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        editor.ctx.request_repaint();
    }
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut question) = editor.shell.question.take() else { return };
    let (mut given, mut cancelled) = (None, false);
    let closed = widgets::dialog(&editor.ctx, &question.title, 400.0, |ui| {
        ui.label(&question.text);
        widgets::dialog_buttons(ui, |ui| {
            for (index, (label, _)) in question.answers.iter().enumerate() {
                let button = if index == 0 { widgets::primary_button(ui, label) } else { ui.button(*label) };
                given = given.or(button.clicked().then_some(index));
            }
            cancelled = ui.button("Cancel").clicked();
        });
    });
    let enter = !cancelled && editor.ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
    match given.or(enter.then_some(0)).filter(|&index| index < question.answers.len()) {
        Some(index) => (question.answers.swap_remove(index).1)(editor),
        None if closed || cancelled => {}
        None => editor.shell.question = Some(question),
    }
}
