//! New, open and save, and the care that no work is lost on the way.

mod guard;
mod known;
mod offers;
mod on_disk;
mod opening;
mod recovery;
mod saving;

use chicane_core::context::Menu;
use chicane_core::names::file_name;
use chicane_core::subject::{Action, CTRL, CTRL_SHIFT, with};
use chicane_core::ui::theme;
use chicane_core::{Context, Request, Subject};
use chicane_formats::Mode;
use egui::{Key, Ui, UserAttentionType, ViewportCommand};
use lucide_icons::Icon;

use self::on_disk::OnDisk;
use self::opening::{Opener, ask_to_open, new_empty, new_from_template};
use self::recovery::Recovery;
use self::saving::Saver;

const SAVE_GROUP: u8 = 2;
const UNTITLED: &str = "Untitled";

#[derive(Default)]
pub struct Files {
    opener: Opener,
    saver: Saver,
    recovery: Recovery,
    on_disk: OnDisk,
    has_offered_recovery: bool,
    /// The user has agreed to lose whatever is unsaved.
    is_quitting: bool,
}

impl Subject for Files {
    const ACTIONS: &'static [Action<Self>] = &[
        Action::new("file.new_arcade", "New arcade level", Icon::TreePalm, |_, cx| new_from_template(cx, Mode::Arcade))
            .menu(Menu::File, Menu::NEW_GROUP)
            .keys(&[with(CTRL, Key::N)])
            .without_level(),
        Action::new("file.new_race", "New race level", Icon::Flag, |_, cx| new_from_template(cx, Mode::Race))
            .menu(Menu::File, Menu::NEW_GROUP)
            .without_level(),
        Action::new("file.new_balloon", "New balloon level", Icon::Cloud, |_, cx| new_from_template(cx, Mode::Balloon))
            .menu(Menu::File, Menu::NEW_GROUP)
            .without_level(),
        Action::new("file.new_empty", "New empty level", Icon::File, |_, cx| new_empty(cx))
            .menu(Menu::File, Menu::NEW_GROUP)
            .keys(&[with(CTRL_SHIFT, Key::N)])
            .without_level(),
        Action::new("file.open", "Open…", Icon::FolderOpen, |_, cx| ask_to_open(cx))
            .menu(Menu::File, Menu::OPEN_GROUP)
            .keys(&[with(CTRL, Key::O)])
            .without_level(),
        Action::new("file.save", "Save", Icon::Save, |_, cx| cx.save(|_| {}))
            .menu(Menu::File, SAVE_GROUP)
            .keys(&[with(CTRL, Key::S)]),
        Action::new("file.save_as", "Save as…", Icon::SaveAll, |files: &mut Self, cx| {
            files.save_as(cx, Box::new(|_| {}));
        })
        .menu(Menu::File, SAVE_GROUP)
        .keys(&[with(CTRL_SHIFT, Key::S)]),
        Action::new("file.reload", "Reload from disk", Icon::RefreshCw, |files: &mut Self, cx| {
            files.on_disk.reload(cx)
        })
        .menu(Menu::File, SAVE_GROUP)
        .enabled(|_, cx| cx.document.path().is_some()),
        Action::new("file.quit", "Quit", Icon::LogOut, Self::quit)
            .menu(Menu::File, 9)
            .keys(&[with(CTRL, Key::Q)])
            .without_level(),
    ];

    fn start(&mut self, cx: &mut Context) {
        self.recovery = Recovery::in_home(&cx.home);
    }

    fn before_frame(&mut self, cx: &mut Context) {
        self.poll_save(cx);
        let window = cx.egui.input(|input| input.viewport().clone());
        let is_hidden = window.visible() == Some(false);
        if is_hidden {
            self.recovery.copy_if_behind(cx);
        }
        if window.close_requested() && !self.is_quitting && guard::has_work_to_lose(cx) {
            cx.egui.send_viewport_cmd(ViewportCommand::CancelClose);
            if is_hidden {
                bring_window_back(&cx.egui);
            }
            self.quit(cx);
        }
    }

    fn update(&mut self, cx: &mut Context) {
        for file in cx.egui.input(|input| input.raw.dropped_files.clone()) {
            cx.open_file(file.path());
        }
        self.poll_opening(cx);
        // The editor's own save is no change from outside.
        if self.saver.file().is_none() {
            self.on_disk.update(cx);
        }
        if self.recovery.look_again(&cx.egui) {
            self.has_offered_recovery = false;
        }
        self.offer_recovery_once(cx);
        self.recovery.update(cx, self.is_quitting);
    }

    fn wait_for_disk(&mut self, cx: &mut Context) {
        self.wait_for_save(cx);
        self.wait_for_opening(cx);
        self.on_disk.wait_for_reload(cx);
    }

    fn level_closing(&mut self, cx: &mut Context) {
        self.wait_for_save(cx);
        self.opener.cancel();
    }

    fn level_opened(&mut self, cx: &mut Context) {
        self.on_disk = OnDisk::of_open_level(cx);
    }

    fn stop(&mut self, cx: &mut Context) {
        self.recovery.update(cx, self.is_quitting);
        self.recovery.flush();
    }

    fn respond(&mut self, cx: &mut Context, request: Request) -> Option<Request> {
        match request {
            Request::OpenLevel(_) | Request::Save(_) | Request::UnlessUnsaved(_) if self.saver.file().is_some() => {
                self.saver.held.push(request);
            }
            Request::OpenLevel(path) => self.opener.start(&cx.egui, path),
            Request::Save(then) => self.save(cx, then),
            Request::UnlessUnsaved(then) => guard::unless_unsaved(cx, then),
            other => return Some(other),
        }
        None
    }

    fn is_busy(&self, _: &Context) -> bool {
        self.saver.file().is_some() || self.opener.file().is_some() || self.on_disk.is_busy()
    }

    fn status(&mut self, ui: &mut Ui, cx: &mut Context) {
        if cx.document.source_replay().is_some() {
            let help = "This is the level as a replay recorded it. Its real file may be newer, and is never written from here.";
            ui.colored_label(theme::WARNING, "Recorded copy").on_hover_text(help);
        }
        self.on_disk.status(ui, cx);
        self.show_progress(ui);
    }

    fn welcome(&mut self, ui: &mut Ui, cx: &mut Context) {
        self.show_progress(ui);
        self.list_recovery_offers(ui, cx);
    }
}

/// A question in a minimised window would never be seen. Where a window can't raise itself, it asks for attention.
fn bring_window_back(egui: &egui::Context) {
    egui.send_viewport_cmd(ViewportCommand::Minimized(false));
    egui.send_viewport_cmd(ViewportCommand::Focus);
    egui.send_viewport_cmd(ViewportCommand::RequestUserAttention(UserAttentionType::Informational));
}

impl Files {
    /// Takes over from the same subject in an editor whose window is gone.
    pub fn carry_on_from(&mut self, earlier: Self) {
        *self = Self { is_quitting: false, ..earlier };
    }

    fn show_progress(&self, ui: &mut Ui) {
        if let Some(file) = self.saver.file() {
            ui.weak(format!("Saving {}…", file_name(file)));
        }
        if let Some(file) = self.opener.file() {
            ui.weak(format!("Opening {}…", file_name(file)));
        }
    }

    fn quit(&mut self, cx: &mut Context) {
        cx.unless_unsaved(self.address().then(|files, cx| {
            files.is_quitting = true;
            cx.egui.send_viewport_cmd(ViewportCommand::Close);
        }));
    }
}
