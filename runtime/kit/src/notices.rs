//! Short messages in the window's corner.

use egui::{Align2, Area, Context, Frame, Id, Label, Order};
use lucide_icons::Icon;

use crate::{theme, widgets};

const MOST_SHOWN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tone {
    Done,
    Warning,
    Error,
}

struct Notice {
    tone: Tone,
    text: String,
    shown_at_s: Option<f64>,
}

/// The few newest messages to the user. A new one replaces any other of its kind, unless they are errors.
#[derive(Default)]
pub struct Notices {
    oldest_first: Vec<Notice>,
}

impl Notices {
    /// Says that something went well. It fades by itself.
    pub fn done(&mut self, text: impl ToString) {
        self.add(Tone::Done, text.to_string());
    }

    /// Says why something didn't happen. It fades by itself, more slowly.
    pub fn warning(&mut self, text: impl ToString) {
        self.add(Tone::Warning, text.to_string());
    }

    /// Says what failed. It stays until it is dismissed.
    pub fn error(&mut self, text: impl ToString) {
        self.add(Tone::Error, text.to_string());
    }

    /// The words of those on show, oldest first.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.oldest_first.iter().map(|notice| notice.text.as_str())
    }

    fn add(&mut self, tone: Tone, text: String) {
        self.oldest_first.retain(|notice| notice.text != text);
        if tone != Tone::Error {
            // A refused drag repeats itself on every frame, with slightly different figures.
            self.oldest_first.retain(|notice| notice.tone != tone);
        }
        self.oldest_first.push(Notice { tone, text, shown_at_s: None });
        if self.oldest_first.len() > MOST_SHOWN {
            self.oldest_first.remove(0);
        }
    }

    /// Draws them over everything else, and forgets those that have faded or been dismissed. Call it once a frame.
    pub fn show(&mut self, ctx: &Context) {
        if self.oldest_first.is_empty() {
            return;
        }
        let area = Area::new(Id::unique("notices")).order(Order::Tooltip).anchor(Align2::RIGHT_BOTTOM, [-12.0, -36.0]);
        area.show(ctx, |ui| self.oldest_first.retain_mut(|notice| notice.show(ui)));
    }
}

impl Notice {
    /// Returns whether it stays.
    fn show(&mut self, ui: &mut egui::Ui) -> bool {
        let card = Frame::menu(ui.style()).inner_margin(10).show(ui, |ui| self.contents(ui));
        let is_dismissed = card.inner;
        if card.response.contains_pointer() {
            self.shown_at_s = None;
        }
        let life_s = match self.tone {
            Tone::Done => 4.0,
            Tone::Warning => 9.0,
            Tone::Error => return !is_dismissed,
        };
        let now_s = ui.input(|input| input.time);
        let shown_at_s = *self.shown_at_s.get_or_insert(now_s);
        let left_s = shown_at_s + life_s - now_s;
        ui.ctx().request_repaint_after_secs(left_s.max(0.0) as f32);
        !is_dismissed && left_s > 0.0
    }

    /// Returns whether its button was clicked.
    fn contents(&self, ui: &mut egui::Ui) -> bool {
        let (icon, colour) = match self.tone {
            Tone::Done => (Icon::CircleCheck, theme::GOOD),
            Tone::Warning => (Icon::TriangleAlert, theme::WARNING),
            Tone::Error => (Icon::CircleX, theme::ERROR),
        };
        let row = ui.horizontal_top(|ui| {
            ui.add_sized([theme::ICON_SIZE, theme::ROW_HEIGHT], Label::new(widgets::glyph(icon).color(colour)));
            ui.vertical(|ui| {
                ui.set_width(340.0);
                // Level with the icon and the button.
                ui.add_space((theme::ROW_HEIGHT - ui.text_style_height(&egui::TextStyle::Body)) / 2.0);
                ui.add(Label::new(&self.text).wrap().selectable(true));
            });
            widgets::icon_button(ui, Icon::X, "Dismiss").clicked()
        });
        row.inner
    }
}
