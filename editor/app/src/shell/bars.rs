//! The top bar, with its menus and tool groups, and the status bar.

use egui::{Align, Button, Label, Layout, MenuBar, RichText, Ui};
use lucide_icons::Icon;

use super::command::{Command, Menu};
use super::dock::Pane;
use crate::Editor;
use crate::feature::FEATURES;
use crate::ui::{text, theme, widgets};
use crate::viewport::ToolGroup;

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

pub(super) fn top(ui: &mut Ui, editor: &mut Editor) {
    let wide = ui.available_width() >= WIDE_BAR;
    ui.add_space(6.0);
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = theme::SPACE;
        for (menu, title) in MENUS {
            ui.menu_button(title, |ui| menu_items(ui, editor, menu)).response.accessible_name(format!("{title} menu"));
        }
        if editor.shell.is_editing() {
            divider(ui);
            ToolGroup::ALL.into_iter().for_each(|group| tool_group(ui, editor, group, wide));
            divider(ui);
            FEATURES.iter().for_each(|feature| (feature.toolbar)(ui, editor));
        }
    });
}

fn divider(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(2.0 * theme::SPACE).shrink(2.0));
}

fn menu_items(ui: &mut Ui, editor: &mut Editor, menu: Menu) {
    ui.set_min_width(220.0);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding.x = 6.0;
    match menu {
        Menu::View => {
            submenu(ui, Icon::PanelsTopLeft, "Panes", |ui| {
                Pane::all().for_each(|pane| Command::Show(pane).menu_item(ui, editor))
            });
            submenu(ui, Icon::Layers, "Overlays", |ui| menu_items(ui, editor, Menu::Overlays));
            ui.separator();
        }
        Menu::Level => submenu(ui, Icon::Plus, "Add section", |ui| menu_items(ui, editor, Menu::AddSection)),
        _ => {}
    }
    let items = Command::all().filter_map(|command| Some((command.menu().filter(|place| place.0 == menu)?.1, command)));
    let mut items: Vec<(u8, Command)> = items.collect();
    items.sort_by_key(|(group, _)| *group);
    for (index, group) in items.chunk_by(|a, b| a.0 == b.0).enumerate() {
        if index > 0 {
            ui.separator();
        }
        group.iter().for_each(|(_, command)| command.menu_item(ui, editor));
        if menu == Menu::File && group[0].0 == crate::files::OPEN_GROUP {
            submenu(ui, Icon::Clock, "Open recent", |ui| crate::files::recent_list(ui, editor));
        }
    }
}

fn submenu(ui: &mut Ui, icon: Icon, title: &str, items: impl FnOnce(&mut Ui)) {
    let shown = ui.menu_button((widgets::glyph(icon).weak(), title), |ui| {
        ui.set_min_width(200.0);
        items(ui);
    });
    shown.response.accessible_name(title);
}

fn tool_group(ui: &mut Ui, editor: &mut Editor, group: ToolGroup, wide: bool) {
    let Some(tool) = editor.tools.last_used(group, editor) else { return };
    let (on, name) = (editor.tools.kind().group == group, format!("{} tools", group.label()));
    let response = match wide {
        true => ui.add(Button::selectable(on, (widgets::glyph(group.icon()), group.label()))).accessible_name(&name),
        false => widgets::icon_toggle(ui, group.icon(), &name, on).on_hover_text(&name),
    };
    if response.clicked() {
        tool.choose(editor);
    }
}

pub(super) fn status(ui: &mut Ui, editor: &mut Editor) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 1.5 * theme::SPACE;
        FEATURES.iter().rev().for_each(|feature| (feature.status)(ui, editor));
        if !editor.world().road.is_empty() {
            ui.weak(text::metres(editor.world().road.length_m())).on_hover_text("The length of the road");
        }
        if let Some(ground) = editor.tools.ground_under_pointer() {
            ui.weak(format!("x {:.0}  z {:.0}", ground.x, ground.z));
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let hint = match editor.keys_captured {
                true => "Arrows or WASD steer · Esc goes back to editing".to_owned(),
                false => editor.tools.hint(editor),
            };
            ui.add(Label::new(RichText::new(hint)).truncate());
        });
    });
}
