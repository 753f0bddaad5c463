//! Short messages in the window's corner.

use egui::{Align2, Area, Context, Frame, Id, Label, Order};
use lucide_icons::Icon;

use crate::ui::{theme, widgets};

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

#[derive(Default)]
pub struct Notices(Vec<Notice>);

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

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|notice| notice.text.as_str())
    }

    fn add(&mut self, tone: Tone, text: String) {
        // A refused drag repeats itself on every frame, with slightly different figures.
        self.0.retain(|notice| notice.text != text && (tone == Tone::Error || notice.tone != tone));
        self.0.push(Notice { tone, text, shown_at_s: None });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    pub fn show(&mut self, ctx: &Context) {
        if self.0.is_empty() {
            return;
        }
        let area = Area::new(Id::unique("notices")).order(Order::Tooltip).anchor(Align2::RIGHT_BOTTOM, [-12.0, -36.0]);
        area.show(ctx, |ui| self.0.retain_mut(|notice| notice.show(ui)));
    }
}

impl Notice {
    /// Returns whether it stays.
    fn show(&mut self, ui: &mut egui::Ui) -> bool {
        let (icon, colour, life_s) = match self.tone {
            Tone::Done => (Icon::CircleCheck, theme::GOOD, Some(4.0)),
            Tone::Warning => (Icon::TriangleAlert, theme::WARNING, Some(9.0)),
            Tone::Error => (Icon::CircleX, theme::ERROR, None),
        };
        let card = Frame::menu(ui.style()).inner_margin(10).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                ui.add_sized([theme::ICON_SIZE, theme::ROW_HEIGHT], Label::new(widgets::glyph(icon).color(colour)));
                ui.vertical(|ui| {
                    ui.set_width(340.0);
                    // Level with the icon and the button.
                    ui.add_space((theme::ROW_HEIGHT - ui.text_style_height(&egui::TextStyle::Body)) / 2.0);
                    ui.add(Label::new(&self.text).wrap().selectable(true));
                });
                widgets::icon_button(ui, Icon::X, "Dismiss").clicked()
            })
        });
        let now_s = ui.input(|input| input.time);
        if card.response.contains_pointer() {
            self.shown_at_s = None;
        }
        let left_s = life_s.map(|life_s: f64| *self.shown_at_s.get_or_insert(now_s) + life_s - now_s);
        if let Some(left_s) = left_s {
            ui.ctx().request_repaint_after_secs(left_s.max(0.0) as f32);
        }
        !card.inner.inner && left_s.is_none_or(|left_s| left_s > 0.0)
    }
}
