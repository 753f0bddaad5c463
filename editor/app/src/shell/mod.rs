//! The window around the panes: its frame loop, bars, menus and dialogs.

mod bars;
pub mod command;
mod command_palette;
pub mod dock;
mod history_pane;
mod keys;
pub mod notices;
mod preferences_dialog;
pub mod question;
mod welcome;

use egui::{CentralPanel, Frame, Key, Margin, Panel, Ui, ViewportCommand};
use lucide_icons::Icon;

use self::command::{Action, CTRL, CTRL_SHIFT, Menu, plain, with};
use crate::Editor;
use crate::feature::{FEATURES, Feature};
use crate::preferences::Preferences;
use crate::ui::theme;

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new("edit.undo", "Undo", Icon::Undo2, undo)
            .menu(Menu::Edit, 0)
            .keys(&[with(CTRL, Key::Z)])
            .enabled(|editor| editor.document.history().can_undo() || editor.document.in_gesture()),
        Action::new("edit.redo", "Redo", Icon::Redo2, redo)
            .menu(Menu::Edit, 0)
            .keys(&[with(CTRL_SHIFT, Key::Z), with(CTRL, Key::Y)])
            .enabled(|editor| editor.document.history().can_redo()),
        Action::new("edit.preferences", "Preferences…", Icon::Settings, |editor| {
            editor.shell.preferences.open(false)
        })
        .menu(Menu::Edit, 9)
        .keys(&[with(CTRL, Key::Comma)])
        .without_level(),
        Action::new("view.maximise", "Maximise the pane under the pointer", Icon::Maximize2, dock::toggle_maximised)
            .menu(Menu::View, 8)
            .keys(&[with(CTRL, Key::M)]),
        Action::new("view.reset_layout", "Reset the layout", Icon::LayoutDashboard, dock::reset).menu(Menu::View, 8),
        Action::new("help.palette", "Find a command…", Icon::Command, command_palette::open)
            .menu(Menu::Help, 0)
            .keys(&[with(CTRL_SHIFT, Key::P), with(CTRL, Key::P)])
            .without_level(),
        Action::new("help.shortcuts", "Keyboard shortcuts…", Icon::Keyboard, |editor| {
            editor.shell.preferences.open(true)
        })
        .menu(Menu::Help, 0)
        .keys(&[plain(Key::F1)])
        .without_level(),
        Action::new("help.welcome", "Welcome screen", Icon::House, |editor| editor.shell.welcome.showing ^= true)
            .menu(Menu::Help, 1),
    ],
    panes: &[history_pane::PANE],
    level_opened: |editor| (editor.shell.has_level, editor.shell.welcome.showing) = (true, false),
    dialogs: |editor| {
        command_palette::show(editor);
        preferences_dialog::show(editor);
        question::show(editor);
    },
    ..Feature::NONE
};

pub struct State {
    /// False until the first level is opened.
    has_level: bool,
    dock: dock::Dock,
    welcome: welcome::Welcome,
    palette: Option<command_palette::Search>,
    preferences: preferences_dialog::Dialog,
    question: Option<question::Question>,
    stored_preferences: Preferences,
    title: String,
    /// The widget that had the keyboard at the end of the last frame.
    focused: Option<egui::Id>,
    was_typing: bool,
}

impl State {
    pub fn new(preferences: &Preferences) -> Self {
        Self {
            has_level: false,
            dock: dock::Dock::from_text(&preferences.layout),
            welcome: welcome::Welcome::default(),
            palette: None,
            preferences: preferences_dialog::Dialog::default(),
            question: None,
            stored_preferences: preferences.clone(),
            title: String::new(),
            focused: None,
            was_typing: false,
        }
    }

    fn has_dialog(&self) -> bool {
        self.palette.is_some() || self.question.is_some()
    }

    pub fn has_level(&self) -> bool {
        self.has_level
    }

    /// Whether the panes are on screen, rather than the welcome screen.
    pub fn is_editing(&self) -> bool {
        self.has_level && !self.welcome.showing
    }
}

/// In the middle of a drag, undo takes back only that drag.
fn undo(editor: &mut Editor) {
    editor.document.end_tweak();
    if !editor.document.in_gesture() {
        editor.document.undo();
    }
    editor.cancel_gesture();
}

fn redo(editor: &mut Editor) {
    editor.document.redo();
    editor.cancel_gesture();
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let world_at_start = self.world().clone();
        keys::handle(self);
        FEATURES.iter().for_each(|feature| (feature.update)(self));

        let bar = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(8, 0));
        Panel::top("top bar").frame(bar).exact_size(36.0).show(ui, |ui| bars::top(ui, self));
        if self.shell.is_editing() {
            Panel::bottom("status bar").frame(bar).exact_size(26.0).show(ui, |ui| bars::status(ui, self));
        }
        CentralPanel::no_frame().frame(Frame::new().fill(theme::PANEL)).show(ui, |ui| match self.shell.is_editing() {
            true => dock::show(ui, self),
            false => welcome::show(ui, self),
        });
        FEATURES.iter().for_each(|feature| (feature.dialogs)(self));

        end_frame(self);
        // Panes drawn before an edit have yet to show it.
        if !std::sync::Arc::ptr_eq(&world_at_start, self.world()) {
            self.ctx.request_repaint();
        }
    }

    fn on_exit(&mut self) {
        crate::preview::release(self);
        store_preferences(self);
    }
}

fn end_frame(editor: &mut Editor) {
    let ctx = editor.ctx.clone();
    let focused = ctx.memory(|memory| memory.focused());
    let still_typing = ctx.text_edit_focused() && editor.shell.focused == focused;
    (editor.shell.focused, editor.shell.was_typing) = (focused, ctx.text_edit_focused());
    if !ctx.input(|input| input.pointer.any_down()) && !still_typing {
        editor.document.end_tweak();
        store_preferences(editor);
    }
    if let Some(cause) = editor.document.take_refusal() {
        editor.notices.warning(format!("That change was refused: {cause}."));
    }
    editor.notices.show(&ctx);

    let title = match editor.shell.has_level {
        true => format!("{}{} – Chicane", if editor.document.is_unsaved() { "• " } else { "" }, editor.level().name),
        false => "Chicane".to_owned(),
    };
    if title != editor.shell.title {
        ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
        editor.shell.title = title;
    }
}

fn store_preferences(editor: &mut Editor) {
    editor.preferences.zoom = editor.ctx.zoom_factor();
    // Until a level is opened, the switches have yet to be restored.
    if editor.shell.has_level {
        command::Command::remember_overlays(editor);
    }
    if let Some(layout) = editor.shell.dock.take_changed_layout() {
        editor.preferences.layout = layout;
    }
    if editor.preferences != editor.shell.stored_preferences {
        editor.shell.stored_preferences = editor.preferences.clone();
        if let Err(error) = editor.preferences.save(&editor.home) {
            editor.notices.warning(format!("Your settings won't be remembered.\n{error}"));
        }
    }
}
