use egui::{Key, Modifiers};

use super::{Context, Request, Then};

/// A question that must be answered before the editor goes on. Cancel is always offered, and does nothing.
pub struct Question {
    /// The question itself.
    pub title: String,
    /// What is at stake.
    pub text: String,
    /// Each button's label, and what it does. The first is the one that Enter gives.
    pub answers: Vec<(&'static str, Then)>,
}

impl Question {
    /// One with no answers yet.
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self { title: title.into(), text: text.into(), answers: Vec::new() }
    }

    /// Adds an answer.
    pub fn answer(mut self, label: &'static str, then: impl FnOnce(&mut Context) + 'static) -> Self {
        self.answers.push((label, Box::new(then)));
        self
    }

    /// Ends any gesture, and shows it.
    pub fn ask(self, cx: &mut Context) {
        cx.document.end_tweak();
        cx.cancel_gesture();
        // The Enter that led here must not answer this as well.
        cx.egui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        cx.request(Request::Ask(self));
    }
}
