//! A user at the editor.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use chicane::Editor;
use chicane_core::document::Document;
use chicane_formats::Level;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::DVec2;
use image::RgbaImage;
use tempfile::TempDir;

pub struct User {
    pub harness: Harness<'static, Editor>,
    /// Holds the editor's home, and the test's files.
    pub folder: Arc<TempDir>,
}

impl User {
    /// At the welcome screen of an editor that draws nothing, which is much quicker.
    pub fn new() -> Self {
        Self::start(Arc::new(tempfile::tempdir().unwrap()), false)
    }

    /// The same, with a graphics device.
    pub fn with_pictures() -> Self {
        Self::start(Arc::new(tempfile::tempdir().unwrap()), true)
    }

    /// An editor whose home is in `folder`, which another may share.
    pub fn start(folder: Arc<TempDir>, pictures: bool) -> Self {
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0);
        let harness = if pictures { builder.wgpu() } else { builder }.build_eframe(|window| {
            let mut editor =
                Editor::new(window.egui_ctx.clone(), window.wgpu_render_state.clone(), folder.path().join("home"));
            editor.cx.preferences.typed_paths = true;
            editor.cx.egui.global_style_mut(|style| style.scroll_animation = egui::style::ScrollAnimation::none());
            editor
        });
        Self { harness, folder }
    }

    /// Starts from `level`, as if it had been opened.
    pub fn editing(mut self, level: Level) -> Self {
        self.editor_mut().act(|cx| cx.open(Document::new(level, None)));
        self.frames(2);
        self
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn editor_mut(&mut self) -> &mut Editor {
        self.harness.state_mut()
    }

    pub fn level(&self) -> Arc<Level> {
        self.editor().cx.level().clone()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs frames on a disk that is never slower than one of them.
    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.editor_mut().wait_for_disk();
            self.harness.step();
        }
        self.editor_mut().wait_for_disk();
    }

    /// Runs frames until `done`. The limit only turns a hang into a failure.
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let started = Instant::now();
        self.frames(1);
        while !done(self) {
            assert!(started.elapsed() < Duration::from_secs(240), "it never happened");
            std::thread::sleep(Duration::from_millis(10));
            self.frames(1);
        }
        self.frames(1);
    }

    /// Waits for all background work.
    pub fn settle(&mut self) {
        self.until(|user| !user.editor().is_busy());
    }

    pub fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Where the last widget with this name is, once it is scrolled into view. A field comes after its label.
    pub fn find(&mut self, name: &str) -> Rect {
        self.harness.get_all_by_label(name).last().unwrap().scroll_to_me();
        // A scroll is asked for in one frame, starts in the next, and is laid out in the third.
        self.frames(3);
        self.harness.get_all_by_label(name).last().unwrap().rect()
    }

    pub fn click(&mut self, name: &str) {
        let centre = self.find(name).center();
        self.click_at(centre);
    }

    /// Presses a button as a screen reader would, whatever the pointer is doing.
    pub fn press_directly(&mut self, name: &str) {
        self.harness.get_by_label(name).click_accesskit();
        self.frames(2);
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.drag_through(&[at]);
    }

    pub fn button(&mut self, at: Pos2, button: PointerButton, pressed: bool) {
        let modifiers = self.harness.ctx.input(|input| input.modifiers);
        self.harness.event(Event::PointerButton { pos: at, button, pressed, modifiers });
        self.frames(1);
    }

    pub fn hover(&mut self, at: Pos2) {
        self.harness.hover_at(at);
        self.frames(1);
    }

    /// Presses at the first place and moves through the rest, without letting go.
    pub fn pull_through(&mut self, path: &[Pos2]) {
        self.hover(path[0]);
        self.button(path[0], PointerButton::Primary, true);
        path[1..].iter().for_each(|&at| self.hover(at));
    }

    pub fn drag_through(&mut self, path: &[Pos2]) {
        self.pull_through(path);
        self.button(path[path.len() - 1], PointerButton::Primary, false);
        self.frames(2);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_through(&[from, from.lerp(to, 0.5), to]);
    }

    /// Where a place is on the screen, in the map pane.
    pub fn on_map(&self, map: impl Into<DVec2>) -> Pos2 {
        self.editor().cx.map_view.screen_of(map.into())
    }

    /// Keeps these down until it is called again.
    pub fn hold(&mut self, modifiers: Modifiers) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.frames(1);
    }

    /// One key going down or up.
    pub fn key_event(&mut self, modifiers: Modifiers, key: Key, pressed: bool) {
        self.harness.event(Event::Key { key, physical_key: Some(key), pressed, repeat: false, modifiers });
        self.frames(1);
    }

    pub fn key(&mut self, key: Key) {
        self.shortcut(Modifiers::NONE, key);
    }

    pub fn shortcut(&mut self, modifiers: Modifiers, key: Key) {
        self.hold(modifiers);
        self.key_event(modifiers, key, true);
        self.key_event(modifiers, key, false);
        self.hold(Modifiers::NONE);
    }

    pub fn undo(&mut self) {
        self.shortcut(Modifiers::COMMAND, Key::Z);
    }

    /// Replaces the text of the focused field, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.shortcut(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.frames(1);
        self.key(Key::Enter);
    }

    /// Types a value into the field with this name.
    pub fn set(&mut self, field: &str, text: &str) {
        self.click(field);
        self.enter(text);
    }

    /// Picks an option from the list with this name.
    pub fn choose(&mut self, list: &str, option: &str) {
        self.click(list);
        self.click(option);
    }

    /// Runs a command from the command palette.
    pub fn command(&mut self, words: &str) {
        self.shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::P);
        self.enter(words);
    }

    /// Answers the path dialog.
    pub fn give_path(&mut self, path: &Path) {
        self.set("Path", path.to_str().unwrap());
    }

    /// The window's pixels. Setting `CHICANE_PICTURES` to a folder keeps them there under `name`.
    pub fn picture(&mut self, name: &str) -> RgbaImage {
        self.frames(2);
        let picture = self.harness.render().unwrap();
        if let Some(folder) = std::env::var_os("CHICANE_PICTURES") {
            picture.save(Path::new(&folder).join(format!("{name}.png"))).unwrap();
        }
        picture
    }
}
