//! Preferences, and the shortcut sheet, where keys are rebound.

use std::collections::BTreeSet;

use chicane_core::Context;
use chicane_core::context::Command;
use chicane_core::scrolling::Scrolling;
use chicane_core::subject::{Others, Slot};
use chicane_core::ui::rows::{self, Number};
use chicane_core::ui::{text, widgets};
use egui::{Button, Event, InputState, Key, KeyboardShortcut, Modifiers, ScrollArea, Ui};
use lucide_icons::Icon;

const PAGE_HEIGHT: f32 = 390.0;
const USUAL_SIZES_PERCENT: [u32; 7] = [75, 90, 100, 110, 125, 150, 200];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Page {
    General,
    Shortcuts,
}

pub(super) struct PreferencesDialog {
    page: Page,
    query: String,
    /// The command that the next key press is for.
    rebinding: Option<Command>,
}

impl PreferencesDialog {
    pub fn at(page: Page) -> Self {
        Self { page, query: String::new(), rebinding: None }
    }

    /// Gives itself back while it is still open.
    pub fn show(mut self, cx: &mut Context, others: &mut Others<'_>) -> Option<Self> {
        self.listen_for_key(cx);
        let mut done = false;
        let closed = widgets::dialog(&cx.egui.clone(), "Preferences", 520.0, |ui| {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.page, Page::General, "General");
                ui.selectable_value(&mut self.page, Page::Shortcuts, "Shortcuts");
            });
            ui.separator();
            ui.allocate_ui(egui::vec2(ui.available_width(), PAGE_HEIGHT), |ui| {
                ui.set_min_height(PAGE_HEIGHT);
                match self.page {
                    Page::General => general(ui, cx, others),
                    Page::Shortcuts => self.shortcuts(ui, cx),
                }
            });
            widgets::dialog_buttons(ui, |ui| done = widgets::primary_button(ui, "Done").clicked());
        });
        (!closed && !done).then_some(self)
    }

    fn shortcuts(&mut self, ui: &mut Ui, cx: &mut Context) {
        widgets::search(ui, "Search commands", &mut self.query);
        widgets::note(ui, "Click a shortcut, then press its new keys. Backspace leaves it unbound.");
        let mut commands = cx.commands().to_vec();
        commands.retain(|command| text::matches(&self.query, &command.full_label()));
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for command in commands {
                ui.horizontal(|ui| self.shortcut_row(ui, cx, command));
            }
        });
    }

    fn shortcut_row(&mut self, ui: &mut Ui, cx: &mut Context, command: Command) {
        let is_listening = self.rebinding.is_some_and(|other| other.id() == command.id());
        let keys: Vec<String> = command.keys(cx).iter().map(|keys| ui.ctx().format_shortcut(keys)).collect();
        let keys = if is_listening { "Press keys…".to_owned() } else { keys.join(", ") };
        let button = ui.add_sized([170.0, 22.0], Button::new(keys).selected(is_listening).truncate());
        if button.accessible_name(format!("Shortcut for {}", command.full_label())).clicked() {
            self.rebinding = Some(command);
        }
        ui.label(command.full_label());
        let is_rebound = cx.preferences.shortcuts.contains_key(command.id());
        if is_rebound && widgets::icon_button(ui, Icon::RotateCcw, "Use the usual keys").clicked() {
            cx.preferences.shortcuts.remove(command.id());
        }
    }

    fn listen_for_key(&mut self, cx: &mut Context) {
        let Some(command) = self.rebinding else { return };
        let Some(pressed) = cx.egui.input_mut(take_shortcut) else { return };
        self.rebinding = None;
        match pressed.logical_key {
            Key::Escape => {}
            Key::Backspace => {
                cx.preferences.shortcuts.insert(command.id().to_owned(), Vec::new());
            }
            _ => bind(cx, command, pressed),
        }
    }
}

fn general(ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
    let preferences = &mut cx.preferences;
    interface_size(ui, preferences.zoom);
    let help = "Dragged things land on a grid. Holding Ctrl does the opposite.";
    if let Some(snap) = rows::flag(ui, "Snap to grid", help, &[preferences.snap]) {
        preferences.snap = snap;
    }
    Number::new("Grid step", "m", 0.1..=100.0, "The grid that snapping uses.").edit(ui, &mut preferences.snap_m);
    let help = "Over the map and the 3D view. Some systems don't say which device it is. With Ctrl it always zooms.";
    if let Some(scrolling) = rows::choice(ui, "Scrolling", help, Some(&preferences.scrolling), Scrolling::OPTIONS) {
        preferences.scrolling = scrolling;
    }
    let help = "Use the editor's own file dialog, even where the system has one.";
    if let Some(typed_paths) = rows::flag(ui, "Type paths", help, &[preferences.typed_paths]) {
        preferences.typed_paths = typed_paths;
    }
    others.fill(Slot::Preferences, ui, cx);
    ui.separator();
    rows::fact(ui, "Version", env!("CARGO_PKG_VERSION"));
    rows::fact(ui, "Settings folder", cx.home.display().to_string());
}

fn interface_size(ui: &mut Ui, zoom: f32) {
    let percent = (zoom * 100.0).round() as u32;
    let mut sizes = BTreeSet::from(USUAL_SIZES_PERCENT);
    sizes.insert(percent);
    let options: Vec<(u32, String)> = sizes.into_iter().map(|size| (size, format!("{size}%"))).collect();
    let help = "On top of the system's own scale.";
    if let Some(size) = rows::choice(ui, "Interface size", help, Some(&percent), &options) {
        ui.ctx().set_zoom_factor(size as f32 / 100.0);
    }
}

/// The first key that was pressed in this frame, other than a modifier alone.
fn take_shortcut(input: &mut InputState) -> Option<KeyboardShortcut> {
    let (key, held) = input.events.iter().find_map(|event| match *event {
        Event::Key { key, modifiers, pressed: true, .. } if !is_modifier(key) => Some((key, modifiers)),
        _ => None,
    })?;
    input.consume_key(held, key);
    Some(KeyboardShortcut::new(Modifiers { ctrl: held.ctrl && !held.command, mac_cmd: false, ..held }, key))
}

fn is_modifier(key: Key) -> bool {
    ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name))
}

/// Gives `keys` to `command`, and takes them from any command that had them.
fn bind(cx: &mut Context, command: Command, keys: KeyboardShortcut) {
    let mut holders = cx.commands().to_vec();
    holders.retain(|other| other.id() != command.id() && other.keys(cx).contains(&keys));
    for holder in holders {
        let left = holder.keys(cx).iter().copied().filter(|&kept| kept != keys).collect();
        cx.preferences.shortcuts.insert(holder.id().to_owned(), left);
        cx.notices.warning(format!("{} no longer runs “{}”.", cx.egui.format_shortcut(&keys), holder.full_label()));
    }
    cx.preferences.shortcuts.insert(command.id().to_owned(), vec![keys]);
}
