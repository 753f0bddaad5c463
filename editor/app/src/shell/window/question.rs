//! Shows a question until it is answered.

use chicane_core::Context;
use chicane_core::context::Question;
use chicane_core::ui::widgets;
use egui::{Key, Modifiers};

/// Gives the question back while it is still open.
pub(super) fn show(mut question: Question, cx: &mut Context) -> Option<Question> {
    let mut given = None;
    let mut cancelled = false;
    let closed = widgets::dialog(&cx.egui, &question.title, 400.0, |ui| {
        ui.label(&question.text);
        widgets::dialog_buttons(ui, |ui| {
            for (index, (label, _)) in question.answers.iter().enumerate() {
                let button = if index == 0 { widgets::primary_button(ui, label) } else { ui.button(*label) };
                if button.clicked() {
                    given = Some(index);
                }
            }
            cancelled = ui.button("Cancel").clicked();
        });
    });
    if !cancelled && cx.egui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter)) {
        given.get_or_insert(0);
    }
    if let Some(index) = given.filter(|&index| index < question.answers.len()) {
        let (_, then) = question.answers.swap_remove(index);
        then(cx);
        return None;
    }
    (!closed && !cancelled).then_some(question)
}
