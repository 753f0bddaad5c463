//! The top bar, with its menus and tool groups, and the status bar.

use chicane_core::Context;
use chicane_core::context::{Command, Menu, ToolGroup};
use chicane_core::subject::{Others, Slot};
use chicane_core::ui::{text, theme, widgets};
use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};
use lucide_icons::Icon;

use super::layout;
use crate::shell::recent;

const MENUS: [(Menu, &str); 6] = [
    (Menu::File, "File"),
    (Menu::Edit, "Edit"),
    (Menu::View, "View"),
    (Menu::Level, "Level"),
    (Menu::Play, "Play"),
    (Menu::Help, "Help"),
];

/// Below this width, tool groups show only their icons.
const WIDE_BAR: f32 = 1180.0;
/// What the choice of layout and the cost of each way add to that.
const NETWORK_ROOM: f32 = 480.0;

pub(super) fn top(ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
    let has_network = !cx.level().side_roads().is_empty() || !cx.level().layouts().is_empty();
    let is_wide = ui.available_width() >= WIDE_BAR + if has_network { NETWORK_ROOM } else { 0.0 };
    ui.add_space(6.0);
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = theme::SPACE;
        for (menu, title) in MENUS {
            ui.menu_button(title, |ui| menu_items(ui, cx, menu)).response.accessible_name(format!("{title} menu"));
        }
        if cx.is_editing() {
            divider(ui);
            for group in ToolGroup::ALL {
                tool_group(ui, cx, group, is_wide);
            }
            divider(ui);
            others.fill(Slot::Toolbar, ui, cx);
        }
    });
}

fn divider(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(2.0 * theme::SPACE).shrink(2.0));
}

fn menu_items(ui: &mut Ui, cx: &mut Context, menu: Menu) {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 6.0;
    leading_submenus(ui, cx, menu);

    let mut commands = cx.commands_in(menu);
    let group_of = |command: &Command| command.menu().map(|(_, group)| group);
    commands.sort_by_key(group_of);
    for (index, group) in commands.chunk_by(|a, b| group_of(a) == group_of(b)).enumerate() {
        if index > 0 {
            ui.separator();
        }
        for command in group {
            command.menu_item(ui, cx);
        }
        if group[0].menu() == Some((Menu::File, Menu::OPEN_GROUP)) {
            submenu(ui, Icon::Clock, "Open recent", |ui| recent::list(ui, cx));
        }
    }
}

fn leading_submenus(ui: &mut Ui, cx: &mut Context, menu: Menu) {
    match menu {
        Menu::View => {
            submenu(ui, Icon::PanelsTopLeft, "Panes", |ui| {
                for (pane, _) in layout::panes(cx) {
                    pane.menu_item(ui, cx);
                }
            });
            submenu(ui, Icon::Layers, "Overlays", |ui| menu_items(ui, cx, Menu::Overlays));
            ui.separator();
        }
        Menu::Level => {
            submenu(ui, Icon::Plus, "Add section", |ui| menu_items(ui, cx, Menu::AddSection));
            submenu(ui, Icon::Spline, "Reshape", |ui| menu_items(ui, cx, Menu::Reshape));
        }
        _ => {}
    }
}

fn submenu(ui: &mut Ui, icon: Icon, title: &str, items: impl FnOnce(&mut Ui)) {
    let shown = ui.menu_button((widgets::glyph(icon).weak(), title), |ui| {
        ui.set_min_width(200.0);
        items(ui);
    });
    shown.response.accessible_name(title);
}

/// A button that gives the group's tool that was last in use, if the group has any for this level.
fn tool_group(ui: &mut Ui, cx: &mut Context, group: ToolGroup, is_wide: bool) {
    let tools = cx.tools_in(group);
    let last_used = tools.iter().find(|tool| Some(tool.id()) == cx.tools.last_used(group));
    let Some(tool) = last_used.or(tools.first()) else { return };
    let is_in_use = cx.tools.kind().group == group;
    let name = format!("{} tools", group.label());
    let button = if is_wide {
        ui.add(Button::selectable(is_in_use, (widgets::glyph(group.icon()), group.label()))).accessible_name(&name)
    } else {
        widgets::icon_toggle(ui, group.icon(), &name, is_in_use).on_hover_text(&name)
    };
    if button.clicked() {
        tool.run(cx);
    }
}

pub(super) fn status(ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 1.5 * theme::SPACE;
        others.fill(Slot::Status, ui, cx);
        let road = &cx.raced().road;
        if !road.is_empty() {
            ui.weak(text::metres(road.length_m())).on_hover_text("The length of the road");
        }
        if let Some(ground) = cx.tools.ground_under_pointer() {
            ui.weak(format!("x {:.0}  z {:.0}", ground.x, ground.z));
        }
        let is_paused = cx.player.session().is_some_and(|session| session.paused);
        let hint = if cx.player.is_driven() && !is_paused && cx.egui.text_edit_focused() {
            "Arrows, WASD, R and Space are driving · Pause to type them".to_owned()
        } else if cx.keys_captured {
            "Arrows or WASD steer · Esc goes back to editing".to_owned()
        } else {
            others.tool_hint(cx)
        };
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(RichText::new(hint)).truncate()));
    });
}
