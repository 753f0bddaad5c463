//! A menu's rows, which keys and the pointer both work.

use chicane_kit::theme;
use egui::{Color32, Event, Key, Modifiers, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

const RADIUS: u8 = 2 * theme::RADIUS;

/// Takes a fresh press of a key. The repeats of one that was held for driving must not work the menu that follows.
pub(crate) fn pressed(egui: &egui::Context, wanted: Key) -> bool {
    let is_fresh =
        |event: &Event| matches!(event, Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    egui.input_mut(|input| {
        let has_fresh_press = input.events.iter().any(is_fresh);
        let is_taken = input.consume_key(Modifiers::NONE, wanted);
        has_fresh_press && is_taken
    })
}

/// Moves `chosen` by the arrow keys. Returns whether Enter was pressed.
pub(crate) fn keys(egui: &egui::Context, chosen: &mut usize, count: usize) -> bool {
    let down = usize::from(pressed(egui, Key::ArrowDown));
    let up = usize::from(pressed(egui, Key::ArrowUp));
    *chosen = (*chosen + count + down - up) % count.max(1);
    pressed(egui, Key::Enter)
}

/// The backing of one row, for the caller to paint on.
pub(crate) fn row(ui: &mut Ui, name: &str, height: f32, is_chosen: bool) -> (Rect, Response) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, true, is_chosen, name));
    let (fill, outline) = if is_chosen {
        (theme::ACCENT_FILL, Stroke::new(1.5, theme::ACCENT))
    } else if response.hovered() {
        (theme::HOVER, Stroke::NONE)
    } else {
        (Color32::TRANSPARENT, Stroke::NONE)
    };
    ui.painter().rect(rect, RADIUS, fill, outline, StrokeKind::Inside);
    (rect, response)
}
