//! The widgets of one row of the outliner.

use std::collections::BTreeSet;

use chicane_core::Context;
use chicane_core::document::Selection;
use chicane_core::ui::{theme, widgets};
use chicane_formats::Id;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Align, Align2, Color32, Layout, Rect, Response, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use lucide_icons::Icon;

/// What a row says.
pub(super) struct Line {
    pub icon: Icon,
    pub tint: Color32,
    pub name: String,
    /// In small letters at the right.
    pub detail: String,
}

impl Line {
    /// One with a plain icon.
    pub fn new(icon: Icon, name: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { icon, tint: theme::SUBDUED, name: name.into(), detail: detail.into() }
    }

    pub fn show(self, ui: &mut Ui, indent: f32, is_selected: bool) -> Response {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::selected(egui::Role::TreeItem, true, is_selected, &self.name));
        let painter = ui.painter();
        if is_selected {
            painter.rect_filled(rect, theme::RADIUS, theme::ACCENT_FILL);
        } else if response.contains_pointer() {
            painter.rect_filled(rect, theme::RADIUS, theme::FIELD);
        }
        let start = rect.left_center() + vec2(indent + 4.0, 0.0);
        let end = rect.right_center() - vec2(6.0, 0.0);
        let icon_font = theme::regular(theme::ICON_SIZE - 1.0);
        painter.text(start, Align2::LEFT_CENTER, self.icon.unicode(), icon_font, self.tint);
        let small_font = theme::regular(theme::SMALL_SIZE);
        let detail = painter.text(end, Align2::RIGHT_CENTER, self.detail, small_font, theme::SUBDUED);

        let mut job = LayoutJob::simple_singleline(self.name, theme::regular(theme::TEXT_SIZE), theme::TEXT);
        job.wrap = TextWrapping::truncate_at_width(detail.left() - start.x - 24.0);
        let galley = painter.layout_job(job);
        painter.galley(start + vec2(20.0, -galley.size().y / 2.0), galley, theme::TEXT);
        response
    }
}

/// The lock and the eye at a row's end. They show under the pointer, and while they are on.
pub(super) fn switches(ui: &mut Ui, cx: &mut Context, row: &Response, ids: &[Id]) {
    let is_locked = ids.iter().all(|id| cx.visibility.locked.contains(id));
    let is_hidden = ids.iter().all(|id| cx.visibility.hidden.contains(id));
    if !(is_locked || is_hidden || ui.rect_contains_pointer(row.rect)) {
        return;
    }
    let room = Rect::from_min_max(row.rect.right_top() - vec2(2.0 * theme::ROW_HEIGHT, 0.0), row.rect.max);
    ui.painter().rect_filled(room, theme::RADIUS, theme::FIELD);
    let layout = Layout::left_to_right(Align::Center);
    let mut ui = ui.new_child(UiBuilder::new().id_salt(row.id).max_rect(room).layout(layout));
    ui.spacing_mut().item_spacing.x = 0.0;

    let lock = if is_locked { Icon::Lock } else { Icon::LockOpen };
    if widgets::icon_toggle(&mut ui, lock, "Lock", is_locked).on_hover_text("Lock").clicked() {
        switch(&mut cx.visibility.locked, &mut cx.document.selection, ids, !is_locked);
    }
    let eye = if is_hidden { Icon::EyeOff } else { Icon::Eye };
    if widgets::icon_toggle(&mut ui, eye, "Hide", is_hidden).on_hover_text("Hide").clicked() {
        switch(&mut cx.visibility.hidden, &mut cx.document.selection, ids, !is_hidden);
    }
}

/// Puts `ids` among the locked or the hidden, or takes them out. Any that goes in is no longer selected.
fn switch(set: &mut BTreeSet<Id>, selection: &mut Selection, ids: &[Id], is_on: bool) {
    for id in ids {
        if !is_on {
            set.remove(id);
        } else if !set.contains(id) {
            set.insert(*id);
            selection.remove(id);
        }
    }
}
