use egui::{ScrollArea, Ui};
use lucide_icons::Icon;

use super::dock::{Home, Pane};
use crate::Editor;
use crate::ui::{theme, widgets};

pub(super) const PANE: Pane = Pane {
    id: "history",
    title: "History",
    icon: Icon::Clock,
    home: Home::Bottom,
    open_at_first: true,
    available: |_| true,
    show,
};

fn show(ui: &mut Ui, editor: &mut Editor) {
    let history = editor.document.history();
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
        editor.cancel_gesture();
        editor.document.go_to(position);
    }
}
