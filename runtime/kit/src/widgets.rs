//! Buttons, headings and the other small parts that panes share.

use egui::{
    Align, Button, Color32, Context, Frame, Id, Layout, Margin, Modal, Response, RichText, ScrollArea, Sense, TextEdit,
    Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::theme;

/// An icon, as text.
pub fn glyph(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).size(theme::ICON_SIZE)
}

/// A square button that is transparent until hovered. `label` is its accessible name and its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    icon_toggle(ui, icon, label, false).on_hover_text(label)
}

/// An [`icon_button`] that is greyed out unless `enabled`.
pub fn icon_button_if(ui: &mut Ui, enabled: bool, icon: Icon, label: &str) -> Response {
    ui.add_enabled_ui(enabled, |ui| icon_button(ui, icon, label)).inner
}

/// An [`icon_button`] that is lit while `on`, and has no tooltip.
pub fn icon_toggle(ui: &mut Ui, icon: Icon, label: &str, on: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(egui::Vec2::splat(theme::ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(egui::Role::Button, ui.is_enabled(), on, label));
    let (fill, ink) = if on {
        (theme::ACCENT_FILL, theme::ACCENT)
    } else if response.hovered() {
        (theme::HOVER, theme::STRONG)
    } else {
        (Color32::TRANSPARENT, theme::TEXT)
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    let font = theme::regular(theme::ICON_SIZE);
    ui.painter().text(rect.center(), egui::Align2::CENTER_CENTER, icon.unicode(), font, ink);
    response
}

/// A button with an icon and a label.
pub fn button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    ui.add(Button::new((glyph(icon), label))).accessible_name(label)
}

/// The button that a dialog or a pane is there for.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    let text = RichText::new(label).font(theme::bold(theme::TEXT_SIZE)).color(theme::ON_ACCENT);
    ui.add(Button::new(text).fill(theme::ACCENT).min_size(vec2(72.0, theme::ROW_HEIGHT)))
}

/// A dialog's primary button, which Enter presses too unless it was meant for a field. Returns whether it was pressed.
pub fn default_button(ui: &mut Ui, enabled: bool, label: &str) -> bool {
    let button = ui.add_enabled_ui(enabled, |ui| primary_button(ui, label)).inner;
    // A field has given up the focus by now, in the frame in which it takes Enter.
    let is_busy = ui.memory(|memory| memory.focused().is_some()) || ui.ctx().any_popup_open();
    let was_busy = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(button.id, true), is_busy));
    let entered = ui.input(|input| input.key_pressed(egui::Key::Enter));
    button.clicked() || (enabled && entered && !is_busy && !was_busy)
}

/// How far background work has got, after a button that cancels it. Returns whether that was clicked.
pub fn progress(ui: &mut Ui, cancel: &str, done: usize, total: usize, noun: &str) -> bool {
    let cancelled = button(ui, Icon::X, cancel).clicked();
    let bar = egui::ProgressBar::new(done as f32 / total as f32).fill(theme::ACCENT);
    let width = (ui.available_width() / 2.0).min(160.0);
    ui.add(bar.desired_width(width).desired_height(6.0));
    ui.weak(format!("{done} of {}", super::text::counted(total, noun)));
    cancelled
}

/// A row of a list, as wide as the list.
pub fn list_row(ui: &mut Ui, icon: Icon, label: &str, detail: &str, selected: bool) -> Response {
    let row = Button::selectable(selected, (glyph(icon), label))
        .right_text(RichText::new(detail).weak())
        .truncate()
        .min_size(vec2(ui.available_width(), theme::ROW_HEIGHT));
    ui.add(row).accessible_name(label)
}

/// A search field, as wide as there is room for.
pub fn search(ui: &mut Ui, label: &str, query: &mut String) -> Response {
    let field = TextEdit::singleline(query)
        .prefix(glyph(Icon::Search).weak())
        .hint_text(label.to_owned())
        .margin(Margin::symmetric(6, 4))
        .desired_width(f32::INFINITY);
    ui.add(field).accessible_name(label)
}

/// A group of rows under a heading that folds it.
pub fn section(ui: &mut Ui, title: &str, open_at_first: bool, body: impl FnOnce(&mut Ui)) {
    let id = ui.make_persistent_id(title);
    let mut open = ui.data(|data| data.get_temp(id)).unwrap_or(open_at_first);
    let chevron = glyph(if open { Icon::ChevronDown } else { Icon::ChevronRight }).weak();
    let heading = Button::new((chevron, RichText::new(title).font(theme::bold(theme::TEXT_SIZE))))
        .right_text("")
        .fill(theme::BAR)
        .truncate()
        .min_size(vec2(ui.available_width(), theme::ROW_HEIGHT));
    if ui.add(heading).accessible_name(format!("{title} section")).clicked() {
        open = !open;
        ui.data_mut(|data| data.insert_temp(id, open));
    }
    if open {
        ui.push_id(id, body);
        ui.add_space(theme::SPACE / 2.0);
    }
}

/// Subdued text that wraps.
pub fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(text).weak()).wrap());
}

/// What an empty pane shows: why it is empty, and how to fill it.
pub fn empty_state(ui: &mut Ui, icon: Icon, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space((ui.available_height() / 2.0 - 48.0).clamp(0.0, 240.0));
        ui.label(glyph(icon).size(24.0).weak());
        ui.label(RichText::new(title).font(theme::bold(theme::TEXT_SIZE + 1.0)));
        note(ui, advice);
    });
}

/// The usual margin inside a pane.
pub fn padded<R>(ui: &mut Ui, body: impl FnOnce(&mut Ui) -> R) -> R {
    Frame::new().inner_margin(theme::SPACE).show(ui, body).inner
}

/// A pane's content, with the usual margin and a scroll bar.
pub fn scrolling<R>(ui: &mut Ui, body: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| padded(ui, body)).inner
}

/// The backing of controls that float over a view.
pub fn floating() -> Frame {
    Frame::new().fill(theme::SCRIM).corner_radius(theme::RADIUS + 2).inner_margin(3)
}

/// A modal dialog. Returns whether Escape or a click outside asked to close it.
pub fn dialog(ctx: &Context, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    modal(ctx, title, width, body).should_close()
}

/// A dialog that holds what the user has entered, which a stray click outside must not lose. Only Escape closes it.
pub fn form(ctx: &Context, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> bool {
    let shown = modal(ctx, title, width, body);
    !shown.backdrop_response.clicked() && shown.should_close()
}

fn modal(ctx: &Context, title: &str, width: f32, body: impl FnOnce(&mut Ui)) -> egui::ModalResponse<()> {
    let modal = Modal::new(Id::unique(title)).frame(Frame::window(&ctx.global_style()));
    let is_new = !ctx.memory(|memory| memory.areas().visible_last_frame(&modal.area.layer()));
    if is_new {
        // A tooltip stays for as long as the pointer is in its widget's box, even under a dialog.
        ctx.input_mut(|input| input.pointer = Default::default());
    }
    modal.show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 64.0));
        ui.heading(title);
        ui.add_space(theme::SPACE);
        body(ui);
    })
}

/// A dialog's last row. Buttons are added from the right.
pub fn dialog_buttons(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(theme::SPACE * 1.5);
    ui.horizontal(|ui| {
        ui.spacing_mut().interact_size = vec2(72.0, theme::ROW_HEIGHT);
        ui.with_layout(Layout::right_to_left(Align::Center), buttons);
    });
}
