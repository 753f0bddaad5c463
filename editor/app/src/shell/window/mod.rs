//! The window around the panes: its bars, menus, keys and dialogs.

mod bars;
mod command_palette;
mod dock;
mod keys;
mod layout;
mod preferences_dialog;
mod question;
mod stills;
mod welcome;

use chicane_core::context::{Menu, Question, Screen};
use chicane_core::preferences::Preferences;
use chicane_core::queue::Queue;
use chicane_core::subject::{Action, CTRL, CTRL_SHIFT, Others, plain, with};
use chicane_core::ui::{rows, theme};
use chicane_core::{Context, Request, Subject};
use egui::{CentralPanel, Frame, Key, Margin, Panel, Ui, ViewportCommand};
use lucide_icons::Icon;

use self::command_palette::Palette;
use self::dock::Dock;
use self::preferences_dialog::{Page, PreferencesDialog};
use self::stills::{Part, Stills};
use self::welcome::Welcome;

#[derive(Default)]
pub struct Window {
    dock: Dock,
    stills: Stills,
    welcome: Welcome,
    palette: Option<Palette>,
    preferences: Option<PreferencesDialog>,
    question: Option<Question>,
    /// What the settings file holds.
    stored_preferences: Preferences,
    preferences_writer: Queue<()>,
    title: String,
    /// The widget that had the keyboard at the end of the last frame.
    focused: Option<egui::Id>,
    was_typing: bool,
    /// Whether a menu was open at the end of the last frame. Escape has closed it by the time that keys are handled.
    had_menu: bool,
    /// Those of the last frame that may have been meant for a dialog.
    held_keys: Vec<egui::Event>,
    frames: u32,
}

impl Subject for Window {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new("edit.preferences", "Preferences…", Icon::Settings, |window: &mut Self, _| {
            window.preferences = Some(PreferencesDialog::at(Page::General));
        })
        .menu(Menu::Edit, 9)
        .keys(&[with(CTRL, Key::Comma)])
        .without_level(),
        Action::new("view.maximise", "Maximise the pane under the pointer", Icon::Maximize2, |window: &mut Self, _| {
            window.dock.toggle_maximised();
        })
        .menu(Menu::View, 8)
        .keys(&[with(CTRL, Key::M)]),
        Action::new("view.reset_layout", "Reset the layout", Icon::LayoutDashboard, |window: &mut Self, cx| {
            window.dock.reset(cx);
        })
        .menu(Menu::View, 8),
        Action::new("help.palette", "Find a command…", Icon::Command, Self::open_palette)
            .menu(Menu::Help, 0)
            .keys(&[with(CTRL_SHIFT, Key::P), with(CTRL, Key::P)])
            .without_level(),
        Action::new("help.shortcuts", "Keyboard shortcuts…", Icon::Keyboard, |window: &mut Self, _| {
            window.preferences = Some(PreferencesDialog::at(Page::Shortcuts));
        })
        .menu(Menu::Help, 0)
        .keys(&[plain(Key::F1)])
        .without_level(),
        Action::new("help.welcome", "Welcome screen", Icon::House, |_, cx| {
            cx.screen = if cx.is_editing() { Screen::Welcome } else { Screen::Panes };
        })
        .menu(Menu::Help, 1),
    ];

    fn start(&mut self, cx: &mut Context) {
        theme::install(&cx.egui);
        cx.egui.set_zoom_factor(cx.preferences.zoom);
        self.dock = Dock::from_text(&cx.preferences.layout, cx);
        self.stored_preferences = cx.preferences.clone();
    }

    fn stop(&mut self, cx: &mut Context) {
        self.store_preferences(cx);
        self.wait_for_disk(cx);
    }

    fn wait_for_disk(&mut self, cx: &mut Context) {
        warn_of_unstored(cx, self.preferences_writer.wait());
    }

    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        match request {
            Request::Ask(question) => self.question = Some(question),
            Request::Reveal(pane) => self.dock.reveal(cx, pane),
            other => return Some(other),
        }
        None
    }

    fn dialogs(&mut self, cx: &mut Context) {
        self.palette = self.palette.take().and_then(|palette| palette.show(cx));
        self.question = self.question.take().and_then(|question| question::show(question, cx));
    }
}

impl Window {
    /// Fills the window.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut Context, others: &mut Others<'_>) {
        rows::show_speeds_in(&cx.egui, cx.preferences.preview.unit);
        let bar = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(8, 0));
        self.stills.begin_frame(ui, cx);
        Panel::top("top bar").frame(bar).exact_size(36.0).show(ui, |ui| {
            self.stills.show(ui, Part::TopBar, |ui, _| bars::top(ui, cx, others));
        });
        if cx.is_editing() {
            Panel::bottom("status bar").frame(bar).exact_size(26.0).show(ui, |ui| {
                self.stills.show(ui, Part::StatusBar, |ui, _| bars::status(ui, cx, others));
            });
        }
        CentralPanel::no_frame().frame(Frame::new().fill(theme::PANEL)).show(ui, |ui| {
            if cx.is_editing() {
                self.dock.show(ui, cx, others, &mut self.stills);
            } else {
                self.welcome.show(ui, cx, others);
            }
        });
        self.preferences = self.preferences.take().and_then(|dialog| dialog.show(cx, others));
    }

    /// Runs after every pane and dialog has had its turn.
    pub fn end_frame(&mut self, cx: &mut Context) {
        let focused = cx.egui.memory(|memory| memory.focused());
        let is_still_typing = cx.egui.text_edit_focused() && self.focused == focused;
        self.focused = focused;
        self.was_typing = cx.egui.text_edit_focused();
        self.had_menu = cx.egui.any_popup_open();
        self.follow_maximised(cx);
        if !cx.egui.input(|input| input.pointer.any_down()) && !is_still_typing {
            cx.document.end_tweak();
            self.store_preferences(cx);
        }
        if let Some(losses) = cx.document.take_losses() {
            cx.notices.warning(losses);
        }
        if let Some(cause) = cx.document.take_refusal() {
            cx.notices.warning(format!("That change was refused: {cause}."));
        }
        warn_of_unstored(cx, self.preferences_writer.finished());
        cx.notices.show(&cx.egui);
        self.set_title(cx);
    }

    /// The window is asked once it is on screen, and is given a moment to answer.
    fn follow_maximised(&mut self, cx: &mut Context) {
        const SETTLING_FRAMES: u32 = 10;
        self.frames = self.frames.saturating_add(1);
        if self.frames == 2 && cx.preferences.maximised {
            cx.egui.send_viewport_cmd(ViewportCommand::Maximized(true));
        } else if let Some(is_maximised) =
            cx.egui.input(|input| input.viewport().maximized).filter(|_| self.frames > SETTLING_FRAMES)
        {
            cx.preferences.maximised = is_maximised;
        }
    }

    fn open_palette(&mut self, cx: &mut Context) {
        cx.egui.memory_mut(egui::Memory::stop_text_input);
        self.palette = Some(Palette::default());
    }

    fn set_title(&mut self, cx: &Context) {
        let mark = if cx.document.is_unsaved() { "• " } else { "" };
        let title =
            if cx.has_level() { format!("{mark}{} – Chicane", cx.document.title()) } else { "Chicane".to_owned() };
        if title != self.title {
            cx.egui.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn store_preferences(&mut self, cx: &mut Context) {
        cx.preferences.zoom = cx.egui.zoom_factor();
        if let Some(layout) = self.dock.take_changed_layout() {
            cx.preferences.layout = layout;
        }
        if cx.preferences == self.stored_preferences {
            return;
        }
        self.stored_preferences = cx.preferences.clone();
        let preferences = cx.preferences.clone();
        let home = cx.home.clone();
        self.preferences_writer.push(&cx.egui, move || preferences.save(&home).map_err(|error| error.to_string()));
    }
}

fn warn_of_unstored(cx: &mut Context, writes: Vec<Result<(), String>>) {
    for cause in writes.into_iter().filter_map(Result::err) {
        cx.notices.warning(format!("Your settings won't be remembered.\n{cause}"));
    }
}
