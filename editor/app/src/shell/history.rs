//! Undo and redo, and the list of every change.

use chicane_core::context::{Home, Menu};
use chicane_core::subject::{Action, CTRL, CTRL_SHIFT, Pane, with};
use chicane_core::ui::{theme, widgets};
use chicane_core::{Context, Subject};
use egui::{Key, ScrollArea, Ui};
use lucide_icons::Icon;

#[derive(Default)]
pub struct History;

impl Subject for History {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new("edit.undo", "Undo", Icon::Undo2, |_, cx| undo(cx))
            .menu(Menu::Edit, 0)
            .keys(&[with(CTRL, Key::Z)])
            .enabled(|_, cx| cx.document.history().can_undo() || cx.document.in_gesture()),
        Action::new("edit.redo", "Redo", Icon::Redo2, |_, cx| redo(cx))
            .menu(Menu::Edit, 0)
            .keys(&[with(CTRL_SHIFT, Key::Z), with(CTRL, Key::Y)])
            .enabled(|_, cx| cx.document.history().can_redo()),
    ];
    const PANES: &'static [Pane<Self>] =
        &[Pane::new("history", "History", Icon::Clock, Home::Bottom, |_, ui, cx| show(ui, cx))];
}

/// In the middle of a drag, undo takes back only that drag.
fn undo(cx: &mut Context) {
    cx.document.end_tweak();
    if !cx.document.in_gesture() {
        cx.document.undo();
    }
    cx.cancel_gesture();
}

fn redo(cx: &mut Context) {
    cx.document.redo();
    cx.cancel_gesture();
}

fn show(ui: &mut Ui, cx: &mut Context) {
    let history = cx.document.history();
    if history.labels().len() == 1 {
        let advice = "Every change is listed here. Click one to go back to it.";
        return widgets::empty_state(ui, Icon::Clock, "No changes yet", advice);
    }
    let mut clicked = None;
    widgets::padded(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
        list.show_rows(ui, theme::ROW_HEIGHT, history.labels().len(), |ui, rows| {
            for (index, label) in history.labels().enumerate().take(rows.end).skip(rows.start) {
                let (icon, detail) = if index > history.position() { (Icon::Redo2, "undone") } else { (Icon::Dot, "") };
                if widgets::list_row(ui, icon, label, detail, index == history.position()).clicked() {
                    clicked = Some(index);
                }
            }
        });
    });
    if let Some(position) = clicked {
        cx.cancel_gesture();
        cx.document.go_to(position);
    }
}
