//! New, open, save and export, and the care that no work is lost on the way.

mod on_disk;
mod path_dialog;
mod recovery;

use std::path::{Path, PathBuf};

use chicane_formats::{IdSource, LEVEL_ENDING, Level, Mode};
use chicane_pipeline::samples::Sample;
use chicane_pipeline::{export, templates};
use egui::{Key, Ui, ViewportCommand};
use lucide_icons::Icon;

pub use self::path_dialog::PathRequest;
pub use self::recovery::offers as recovery_offers;
use crate::Editor;
use crate::document::Document;
use crate::feature::{FEATURES, Feature};
use crate::shell::command::{Action, CTRL, CTRL_SHIFT, Menu, with};
use crate::shell::question::{Question, Then};
use crate::ui::widgets;
use crate::worker::Worker;

/// The File menu's groups. The welcome screen lists the first two as well.
pub const NEW_GROUP: u8 = 0;
pub const OPEN_GROUP: u8 = 1;
pub const SAVE_GROUP: u8 = 2;
pub const EXPORT_GROUP: u8 = 3;

const UNTITLED: &str = "Untitled";
/// The usual traffic is for a long road, and would jam the first one that is drawn.
const FIRST_TRAFFIC_CARS: u32 = 12;
const EXPORT_KINDS: &[(&str, &str)] =
    &[("Level pack", ".chpack"), ("glTF", ".glb"), ("JSON", ".json"), ("Segment table", ".csv")];

pub static FEATURE: Feature = Feature {
    actions: &[
        Action::new("file.new_arcade", "New arcade level", Icon::TreePalm, |editor| {
            new_from_template(editor, Mode::Arcade)
        })
        .menu(Menu::File, NEW_GROUP)
        .keys(&[with(CTRL, Key::N)])
        .without_level(),
        Action::new("file.new_race", "New race level", Icon::Flag, |editor| new_from_template(editor, Mode::Race))
            .menu(Menu::File, NEW_GROUP)
            .without_level(),
        Action::new("file.new_balloon", "New balloon level", Icon::Cloud, |editor| {
            new_from_template(editor, Mode::Balloon)
        })
        .menu(Menu::File, NEW_GROUP)
        .without_level(),
        Action::new("file.new_empty", "New empty level", Icon::File, new_empty)
            .menu(Menu::File, NEW_GROUP)
            .keys(&[with(CTRL_SHIFT, Key::N)])
            .without_level(),
        Action::new("file.open", "Open…", Icon::FolderOpen, ask_to_open)
            .menu(Menu::File, OPEN_GROUP)
            .keys(&[with(CTRL, Key::O)])
            .without_level(),
        Action::new("file.save", "Save", Icon::Save, |editor| save(editor, Box::new(|_| {})))
            .menu(Menu::File, SAVE_GROUP)
            .keys(&[with(CTRL, Key::S)]),
        Action::new("file.save_as", "Save as…", Icon::SaveAll, |editor| save_as(editor, Box::new(|_| {})))
            .menu(Menu::File, SAVE_GROUP)
            .keys(&[with(CTRL_SHIFT, Key::S)]),
        Action::new("file.reload", "Reload from disk", Icon::RefreshCw, on_disk::reload)
            .menu(Menu::File, SAVE_GROUP)
            .enabled(|editor| editor.document.path().is_some()),
        Action::new("file.export", "Export…", Icon::Package, ask_to_export)
            .menu(Menu::File, EXPORT_GROUP)
            .keys(&[with(CTRL, Key::E)])
            .enabled(|editor| !editor.files.export.is_busy()),
        Action::new("file.quit", "Quit", Icon::LogOut, quit)
            .menu(Menu::File, 9)
            .keys(&[with(CTRL, Key::Q)])
            .without_level(),
    ],
    update,
    level_opened: on_disk::start_afresh,
    is_busy: |editor| editor.files.export.is_busy() || editor.files.on_disk.is_busy(),
    dialogs: path_dialog::show,
    status: |ui, editor| {
        on_disk::status(ui, editor);
        if editor.files.export.is_busy() {
            ui.weak("Exporting…");
        }
    },
    ..Feature::NONE
};

pub struct State {
    path_dialog: Option<path_dialog::Dialog>,
    recovery: recovery::Recovery,
    on_disk: on_disk::OnDisk,
    /// What to tell the user when it ends.
    export: Worker<Result<String, String>>,
    /// The user has agreed to lose whatever is unsaved.
    quitting: bool,
}

impl State {
    pub fn new(home: &Path) -> Self {
        Self {
            path_dialog: None,
            recovery: recovery::Recovery::new(home),
            on_disk: Default::default(),
            export: Worker::default(),
            quitting: false,
        }
    }

    pub(crate) fn carry_on_from(&mut self, earlier: Self) {
        (self.recovery, self.on_disk) = (earlier.recovery, earlier.on_disk);
    }
}

fn update(editor: &mut Editor) {
    let (close_requested, dropped) =
        editor.ctx.input(|input| (input.viewport().close_requested(), input.raw.dropped_files.clone()));
    if close_requested && !editor.files.quitting && has_unsaved_work(editor) {
        editor.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        quit(editor);
    }
    dropped.iter().for_each(|file| open_path(editor, file.path()));
    match editor.files.export.poll().map(Result::flatten) {
        Some(Ok(report)) => editor.notices.done(report),
        Some(Err(cause)) => editor.notices.error(format!("Nothing was exported.\n{cause}")),
        None => {}
    }
    on_disk::update(editor);
    recovery::update(editor);
}

fn has_unsaved_work(editor: &Editor) -> bool {
    editor.document.is_unsaved() || editor.playtest.notebook.awaits_file()
}

/// Runs `then` once the open level's work is saved, or the user has chosen to drop it.
pub fn unless_unsaved(editor: &mut Editor, then: impl FnOnce(&mut Editor) + Clone + 'static) {
    editor.document.end_tweak();
    editor.cancel_gesture();
    if !has_unsaved_work(editor) {
        return then(editor);
    }
    let after_saving = Box::new(then.clone());
    Question::new("Save your changes?", format!("“{}” has changes that aren't saved.", editor.level().name))
        .answer("Save", |editor| save(editor, after_saving))
        .answer("Don't save", then)
        .ask(editor);
}

fn quit(editor: &mut Editor) {
    unless_unsaved(editor, |editor| {
        editor.files.quitting = true;
        editor.ctx.send_viewport_cmd(ViewportCommand::Close);
    });
}

fn new_from_template(editor: &mut Editor, mode: Mode) {
    unless_unsaved(editor, move |editor| {
        editor.open(Document::new(templates::level(mode, UNTITLED, &mut IdSource::random()), None));
    });
}

fn new_empty(editor: &mut Editor) {
    unless_unsaved(editor, |editor| {
        let mut level = Level::new(UNTITLED, Mode::Arcade, &mut IdSource::random());
        level.settings_mut().traffic.cars = FIRST_TRAFFIC_CARS;
        editor.open(Document::new(level, None));
        crate::viewport::ToolKind::named(crate::road::DRAW_TOOL).choose(editor);
    });
}

pub fn open_sample(editor: &mut Editor, sample: &'static Sample) {
    unless_unsaved(editor, move |editor| match Level::from_ron(sample.text) {
        Ok(level) => editor.open(Document::new(level, None)),
        Err(error) => editor.notices.error(error.in_file(Path::new(sample.file_name))),
    });
}

fn ask_to_open(editor: &mut Editor) {
    let kinds = &[("Level", LEVEL_ENDING), ("Pack source", ".pack.ron"), ("Replay", ".chreplay")];
    PathRequest::open("Open", kinds).ask(editor, |editor, path| open_path(editor, &path));
}

/// Opens any file that the editor understands. One that can't be read leaves the open level as it is.
pub fn open_path(editor: &mut Editor, path: &Path) {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    if FEATURES.iter().any(|feature| (feature.open_file)(editor, &path)) {
        return;
    }
    match Level::load(&path) {
        Ok(level) => unless_unsaved(editor, move |editor| {
            // The user may just have saved over this very file.
            let level = if editor.document.path() == Some(&path) { Level::load(&path).unwrap_or(level) } else { level };
            editor.preferences.remember_file(&path);
            editor.open(Document::new(level, Some(path)));
        }),
        Err(error) => editor.notices.error(format!("That level can't be opened.\n{error}")),
    }
}

/// Saves, asking where if need be, and runs `then` only if that worked.
pub fn save(editor: &mut Editor, then: Then) {
    match editor.document.path().map(Path::to_owned) {
        Some(path) => {
            on_disk::unless_overwriting(editor, &path.clone(), Box::new(|editor| save_to(editor, path, then)))
        }
        None => save_as(editor, then),
    }
}

fn save_as(editor: &mut Editor, then: Then) {
    let request = PathRequest::save("Save level", &[("Level", LEVEL_ENDING)], &file_stem(editor));
    request.ask(editor, |editor, path| {
        on_disk::unless_overwriting_shared(editor, Box::new(|editor| save_to(editor, path, then)))
    });
}

fn save_to(editor: &mut Editor, path: PathBuf, then: Then) {
    editor.document.end_tweak();
    editor.cancel_gesture();
    if editor.document.path().is_none() && editor.level().name == UNTITLED {
        editor.document.edit("Name the level after its file", |edit| edit.level.name = title_of(&path, LEVEL_ENDING));
    }
    let mut level = Level::clone(editor.level());
    level.rebase_paths(editor.document.folder(), path.parent());
    match level.save(&path) {
        Ok(()) => {
            editor.preferences.remember_file(&path);
            editor.notices.done(format!("Saved {}", file_name(&path)));
            editor.document.mark_saved(path);
            on_disk::start_afresh(editor);
            crate::playtest::keep_notes_beside_level(editor);
            then(editor);
        }
        Err(error) => {
            editor.notices.error(format!("The level wasn't saved, and any older file is as it was.\n{error}"))
        }
    }
}

fn ask_to_export(editor: &mut Editor) {
    PathRequest::save("Export", EXPORT_KINDS, &file_stem(editor)).ask(editor, |editor, out| {
        let (world, source) = (editor.world().clone(), editor.document.path().map(Path::to_owned));
        editor.files.export.request(&editor.ctx, move |(), _| {
            let report = export::export_level(&world, source.as_deref(), &out).map_err(|error| error.to_string())?;
            Ok(format!("Exported {}\n{report}", file_name(&out)).trim_end().to_owned())
        });
    });
}

/// A name for the open level's files, without an ending.
pub fn file_stem(editor: &Editor) -> String {
    match editor.document.path() {
        Some(path) => file_name(path).trim_end_matches(LEVEL_ENDING).to_owned(),
        None => {
            let name = editor.level().name.to_lowercase();
            let words: Vec<&str> =
                name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
            if words.is_empty() { "level".to_owned() } else { words.join("-") }
        }
    }
}

/// `Coast road` for `coast-road.level.ron`.
pub fn title_of(path: &Path, ending: &str) -> String {
    let words = file_name(path).trim_end_matches(ending).replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn recent_list(ui: &mut Ui, editor: &mut Editor) {
    if editor.preferences.recent_files.is_empty() {
        widgets::note(ui, "Levels that you open or save are listed here.");
    }
    for path in editor.preferences.recent_files.clone() {
        if widgets::list_row(ui, Icon::FileText, &file_name(&path), "", false)
            .on_hover_text(path.display().to_string())
            .clicked()
        {
            open_path(editor, &path);
        }
    }
}
