//! Preferences, and the shortcut sheet, where keys are rebound.

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, ScrollArea, Ui};
use lucide_icons::Icon;

use super::command::Command;
use crate::Editor;
use crate::feature::FEATURES;
use crate::ui::rows::{self, Number};
use crate::ui::{text, widgets};

#[derive(Default)]
pub(super) struct Dialog {
    is_open: bool,
    on_shortcuts: bool,
    query: String,
    /// The command that the next key press is for.
    rebinding: Option<Command>,
}

impl Dialog {
    pub fn open(&mut self, on_shortcuts: bool) {
        *self = Self { is_open: true, on_shortcuts, ..Self::default() };
    }
}

pub(super) fn show(editor: &mut Editor) {
    if !editor.shell.preferences.is_open {
        return;
    }
    listen_for_key(editor);
    let mut done = false;
    let closed = widgets::dialog(&editor.ctx.clone(), "Preferences", 520.0, |ui| {
        let on_shortcuts = &mut editor.shell.preferences.on_shortcuts;
        ui.horizontal(|ui| {
            ui.selectable_value(on_shortcuts, false, "General");
            ui.selectable_value(on_shortcuts, true, "Shortcuts");
        });
        ui.separator();
        ui.allocate_ui(egui::vec2(ui.available_width(), 360.0), |ui| {
            ui.set_min_height(360.0);
            if editor.shell.preferences.on_shortcuts { shortcuts(ui, editor) } else { general(ui, editor) }
        });
        widgets::dialog_buttons(ui, |ui| done = widgets::primary_button(ui, "Done").clicked());
    });
    editor.shell.preferences.is_open = !closed && !done;
}

fn general(ui: &mut Ui, editor: &mut Editor) {
    let preferences = &mut editor.preferences;
    let percent = (preferences.zoom * 100.0).round() as u32;
    let mut sizes = std::collections::BTreeSet::from([75, 90, 100, 110, 125, 150, 200]);
    sizes.insert(percent);
    let sizes: Vec<(u32, String)> = sizes.into_iter().map(|size| (size, format!("{size}%"))).collect();
    if let Some(size) = rows::choice(ui, "Interface size", "On top of the system's own scale.", Some(&percent), &sizes)
    {
        ui.ctx().set_zoom_factor(size as f32 / 100.0);
    }
    let help = "Dragged things land on a grid. Holding Ctrl does the opposite.";
    preferences.snap = rows::flag(ui, "Snap to grid", help, &[preferences.snap]).unwrap_or(preferences.snap);
    Number::new("Grid step", "m", 0.1..=100.0, "The grid that snapping uses.").edit(ui, &mut preferences.snap_m);
    let help = "Use the editor's own file dialog, even where the system has one.";
    preferences.typed_paths =
        rows::flag(ui, "Type paths", help, &[preferences.typed_paths]).unwrap_or(preferences.typed_paths);
    FEATURES.iter().for_each(|feature| (feature.preferences)(ui, editor));
    ui.separator();
    rows::fact(ui, "Version", env!("CARGO_PKG_VERSION"));
    rows::fact(ui, "Settings folder", editor.home.display().to_string());
}

fn shortcuts(ui: &mut Ui, editor: &mut Editor) {
    widgets::search(ui, "Search commands", &mut editor.shell.preferences.query);
    widgets::note(ui, "Click a shortcut, then press its new keys. Backspace leaves it unbound.");
    let query = editor.shell.preferences.query.clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for command in Command::all().filter(|command| text::matches(&query, &command.full_label())) {
            let listening = editor.shell.preferences.rebinding.is_some_and(|other| other.id() == command.id());
            let keys: Vec<String> = command.keys(editor).iter().map(|keys| ui.ctx().format_shortcut(keys)).collect();
            let keys = if listening { "Press keys…".to_owned() } else { keys.join(", ") };
            ui.horizontal(|ui| {
                let button = ui.add_sized([170.0, 22.0], Button::new(keys).selected(listening).truncate());
                if button.accessible_name(format!("Shortcut for {}", command.full_label())).clicked() {
                    editor.shell.preferences.rebinding = Some(command);
                }
                ui.label(command.full_label());
                let shortcuts = &mut editor.preferences.shortcuts;
                if shortcuts.contains_key(command.id())
                    && widgets::icon_button(ui, Icon::RotateCcw, "Use the usual keys").clicked()
                {
                    shortcuts.remove(command.id());
                }
            });
        }
    });
}

fn listen_for_key(editor: &mut Editor) {
    let Some(command) = editor.shell.preferences.rebinding else { return };
    let pressed = editor.ctx.input_mut(|input| {
        let (key, held) = input.events.iter().find_map(|event| match *event {
            Event::Key { key, modifiers, pressed: true, .. } if !is_modifier(key) => Some((key, modifiers)),
            _ => None,
        })?;
        input.consume_key(held, key);
        Some(KeyboardShortcut::new(Modifiers { ctrl: held.ctrl && !held.command, mac_cmd: false, ..held }, key))
    });
    let Some(pressed) = pressed else { return };
    editor.shell.preferences.rebinding = None;
    match pressed.logical_key {
        Key::Escape => {}
        Key::Backspace => drop(editor.preferences.shortcuts.insert(command.id().to_owned(), Vec::new())),
        _ => bind(editor, command, pressed),
    }
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
}

/// Gives `keys` to `command`, and takes them from any command that had them.
fn bind(editor: &mut Editor, command: Command, keys: KeyboardShortcut) {
    for other in Command::all().filter(|other| other.id() != command.id()) {
        if other.keys(editor).contains(&keys) {
            let left = other.keys(editor).iter().copied().filter(|&kept| kept != keys).collect();
            editor.preferences.shortcuts.insert(other.id().to_owned(), left);
            editor.notices.warning(format!(
                "{} no longer runs “{}”.",
                editor.ctx.format_shortcut(&keys),
                other.full_label()
            ));
        }
    }
    editor.preferences.shortcuts.insert(command.id().to_owned(), vec![keys]);
}
