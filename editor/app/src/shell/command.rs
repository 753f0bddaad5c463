//! Everything that the user can ask for by name. Menus, toolbars, the palette and the shortcut sheet all read this.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Response, Ui};
use lucide_icons::Icon;

use super::dock::{self, Pane};
use crate::Editor;
use crate::feature::FEATURES;
use crate::ui::{theme, widgets};
use crate::viewport::ToolKind;

/// Ctrl, or Cmd on macOS.
pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub const fn with(modifiers: Modifiers, key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(modifiers, key)
}

pub const fn plain(key: Key) -> KeyboardShortcut {
    with(Modifiers::NONE, key)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    File,
    Edit,
    View,
    Level,
    Play,
    Help,
    /// The View menu's list of overlays.
    Overlays,
    /// The Level menu's list of section presets.
    AddSection,
}

/// Something to do.
pub struct Action {
    id: &'static str,
    label: &'static str,
    icon: Icon,
    run: fn(&mut Editor),
    /// Its menu, and its group there. Groups are in rising order, with a line between them.
    menu: Option<(Menu, u8)>,
    keys: &'static [KeyboardShortcut],
    enabled: fn(&Editor) -> bool,
    checked: Option<fn(&Editor) -> bool>,
    needs_level: bool,
}

impl Action {
    /// `id` is what a rebound key is stored under, so it must never change.
    pub const fn new(id: &'static str, label: &'static str, icon: Icon, run: fn(&mut Editor)) -> Self {
        Self { id, label, icon, run, menu: None, keys: &[], enabled: |_| true, checked: None, needs_level: true }
    }

    pub const fn menu(self, menu: Menu, group: u8) -> Self {
        Self { menu: Some((menu, group)), ..self }
    }

    pub const fn keys(self, keys: &'static [KeyboardShortcut]) -> Self {
        Self { keys, ..self }
    }

    pub const fn enabled(self, enabled: fn(&Editor) -> bool) -> Self {
        Self { enabled, ..self }
    }

    /// Makes it a switch.
    pub const fn checked(self, checked: fn(&Editor) -> bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// Lets it run at the welcome screen.
    pub const fn without_level(self) -> Self {
        Self { needs_level: false, ..self }
    }
}

#[derive(Clone, Copy)]
pub enum Command {
    Do(&'static Action),
    Use(&'static ToolKind),
    Show(&'static Pane),
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> {
        let actions = FEATURES.iter().flat_map(|feature| feature.actions).map(Self::Do);
        actions.chain(ToolKind::all().map(Self::Use)).chain(Pane::all().map(Self::Show))
    }

    /// The command with this id, which the code itself names.
    pub fn named(id: &str) -> Self {
        Self::all().find(|command| command.id() == id).unwrap_or_else(|| panic!("no command has the id {id}"))
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Do(Action { id, .. }) | Self::Use(ToolKind { id, .. }) | Self::Show(Pane { id, .. }) => id,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Do(Action { label, .. }) | Self::Use(ToolKind { label, .. }) => label,
            Self::Show(pane) => pane.title,
        }
    }

    /// Its label, for where no menu or toolbar says what kind of thing it is.
    pub fn full_label(self) -> String {
        match (self, self.menu()) {
            (Self::Use(tool), _) => format!("Tool: {}", tool.label),
            (Self::Show(pane), _) => format!("Show pane: {}", pane.title),
            (_, Some((Menu::Overlays, _))) => format!("Overlay: {}", self.label()),
            (_, Some((Menu::AddSection, _))) => format!("Add section: {}", self.label()),
            _ => self.label().to_owned(),
        }
    }

    pub fn icon(self) -> Icon {
        match self {
            Self::Do(Action { icon, .. }) | Self::Use(ToolKind { icon, .. }) | Self::Show(Pane { icon, .. }) => *icon,
        }
    }

    pub fn menu(self) -> Option<(Menu, u8)> {
        match self {
            Self::Do(action) => action.menu,
            Self::Use(_) | Self::Show(_) => None,
        }
    }

    pub fn usual_keys(self) -> &'static [KeyboardShortcut] {
        match self {
            Self::Do(Action { keys, .. }) | Self::Use(ToolKind { keys, .. }) => keys,
            Self::Show(_) => &[],
        }
    }

    pub fn keys(self, editor: &Editor) -> &[KeyboardShortcut] {
        editor.preferences.shortcuts.get(self.id()).map_or(self.usual_keys(), Vec::as_slice)
    }

    /// Its first shortcut as text, or nothing.
    pub fn keys_text(self, editor: &Editor) -> String {
        self.keys(editor).first().map(|keys| editor.ctx.format_shortcut(keys)).unwrap_or_default()
    }

    pub fn is_enabled(self, editor: &Editor) -> bool {
        match self {
            Self::Do(action) => (editor.shell.has_level || !action.needs_level) && (action.enabled)(editor),
            Self::Use(tool) => editor.shell.is_editing() && (tool.available)(editor),
            Self::Show(pane) => editor.shell.is_editing() && (pane.available)(editor),
        }
    }

    pub fn is_checked(self, editor: &Editor) -> Option<bool> {
        match self {
            Self::Do(action) => action.checked.map(|checked| checked(editor)),
            Self::Use(tool) => Some(editor.tools.kind().id == tool.id),
            Self::Show(_) => None,
        }
    }

    /// Runs it, if it is enabled.
    pub fn run(self, editor: &mut Editor) {
        if !self.is_enabled(editor) {
            return;
        }
        match self {
            Self::Do(action) => (action.run)(editor),
            Self::Use(tool) => tool.choose(editor),
            Self::Show(pane) => dock::reveal(editor, pane.id),
        }
        editor.ctx.request_repaint();
    }

    /// Notes how every overlay switch stands, whether it was set from the menu or from a pane.
    pub(super) fn remember_overlays(editor: &mut Editor) {
        for command in Self::all().filter(|command| matches!(command.menu(), Some((Menu::Overlays, _)))) {
            let known = editor.preferences.overlays.get(command.id()).copied();
            if let Some(is_on) = command.is_checked(editor).filter(|&is_on| known != Some(is_on)) {
                editor.preferences.overlays.insert(command.id().to_owned(), is_on);
            }
        }
    }

    /// Sets every overlay switch as the user last left it.
    pub fn restore_overlays(editor: &mut Editor) {
        for action in FEATURES.iter().flat_map(|feature| feature.actions) {
            let wanted = editor.preferences.overlays.get(action.id).copied();
            if wanted.zip(action.checked).is_some_and(|(wanted, is_on)| wanted != is_on(editor)) {
                (action.run)(editor);
            }
        }
    }

    pub fn menu_item(self, ui: &mut Ui, editor: &mut Editor) {
        let icon = match self.is_checked(editor) {
            Some(true) => widgets::glyph(Icon::Check).color(theme::ACCENT),
            _ => widgets::glyph(self.icon()).weak(),
        };
        let item = Button::new((icon, self.label())).shortcut_text(self.keys_text(editor)).gap(theme::SPACE);
        self.show(ui, editor, |ui| ui.add(item).accessible_name(self.label()));
    }

    pub fn icon_button(self, ui: &mut Ui, editor: &mut Editor) {
        let (on, tooltip) =
            (self.is_checked(editor) == Some(true), format!("{}  {}", self.label(), self.keys_text(editor)));
        self.show(ui, editor, |ui| {
            widgets::icon_toggle(ui, self.icon(), self.label(), on).on_hover_text(tooltip.trim())
        });
    }

    pub fn button(self, ui: &mut Ui, editor: &mut Editor) {
        let button =
            Button::new((widgets::glyph(self.icon()), self.label())).selected(self.is_checked(editor) == Some(true));
        self.show(ui, editor, |ui| ui.add(button).accessible_name(self.label()));
    }

    fn show(self, ui: &mut Ui, editor: &mut Editor, widget: impl FnOnce(&mut Ui) -> Response) {
        if ui.add_enabled(self.is_enabled(editor), widget).clicked() {
            self.run(editor);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_an_id_of_its_own() {
        let mut ids = std::collections::BTreeSet::new();
        for command in Command::all() {
            assert!(ids.insert(command.id()), "{} is used twice", command.id());
        }
    }
}
