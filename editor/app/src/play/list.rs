//! A menu's rows, which keys and the pointer both work.

use egui::{Color32, Context, Event, Key, Modifiers, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::ui::theme;

pub(super) const RADIUS: u8 = 2 * theme::RADIUS;

/// Takes a fresh press of a key. The repeats of one that was held for driving must not work the menu that follows.
pub(super) fn pressed(ctx: &Context, wanted: Key) -> bool {
    let is_fresh =
        |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    ctx.input_mut(|input| input.events.iter().any(is_fresh) & input.consume_key(Modifiers::NONE, wanted))
}

/// Moves `chosen` by the arrow keys. Returns whether Enter was pressed.
pub(super) fn keys(ctx: &Context, chosen: &mut usize, count: usize) -> bool {
    let pressed = |key| pressed(ctx, key);
    *chosen =
        (*chosen + count + usize::from(pressed(Key::ArrowDown)) - usize::from(pressed(Key::ArrowUp))) % count.max(1);
    pressed(Key::Enter)
}

/// The backing of one row, for the caller to paint on.
pub(super) fn row(ui: &mut Ui, name: &str, height: f32, is_chosen: bool) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, name));
    let (fill, outline) = match (is_chosen, response.hovered()) {
        (true, _) => (theme::ACCENT_FILL, Stroke::new(1.5, theme::ACCENT)),
        (false, true) => (theme::HOVER, Stroke::NONE),
        (false, false) => (Color32::TRANSPARENT, Stroke::NONE),
    };
    ui.painter().rect(rect, RADIUS, fill, outline, StrokeKind::Inside);
    (rect, response)
}
