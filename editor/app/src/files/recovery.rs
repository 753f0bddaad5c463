//! Keeps a copy of unsaved work, and offers it back after a crash.
//!
//! Each editor has a file of its own in the recovery folder, and holds a lock beside it for as long as it
//! runs. The system drops that lock however the editor ends, so a file whose lock is free has lost its editor.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chicane_formats::io::{self, FileError};
use chicane_formats::{IdSource, Level};
use egui::{Align, Frame, Layout, Ui};
use lucide_icons::Icon;
use serde::{Deserialize, Serialize};

use crate::Editor;
use crate::document::Document;
use crate::shell::question::Question;
use crate::ui::{theme, widgets};
use crate::worker::Worker;

/// The longest that an edit waits before its copy is started.
const DELAY_S: f64 = 2.0;

/// A comment on the copy's first line, so that the copy is itself a level file.
#[derive(Clone, Serialize, Deserialize)]
struct Header {
    name: String,
    /// The user's own file, which is never written to from here.
    original: Option<PathBuf>,
}

#[derive(Clone)]
struct Work {
    header: Header,
    level: Arc<Level>,
}

impl Work {
    fn of(document: &Document) -> Self {
        let original = document.path().filter(|path| path.to_str().is_some()).map(Path::to_owned);
        Self { header: Header { name: document.level().name.clone(), original }, level: document.level().clone() }
    }

    fn write(&self, copy: &Path) -> Result<(), FileError> {
        let header = io::ron_options().to_string(&self.header).map_err(|error| FileError::new(copy, error))?;
        io::write_atomically(copy, format!("//{header}\n{}", self.level.to_ron()).as_bytes())
    }
}

/// A copy, and the lock that says that this editor is the one looking after it.
struct Slot {
    copy: PathBuf,
    lock: File,
}

pub(super) struct Recovery {
    folder: PathBuf,
    /// Made when it is first needed.
    own: Option<Slot>,
    /// The unsaved work as of the last frame.
    work: Option<Work>,
    /// When a copy must be started, if the work is newer than the last.
    due_s: Option<f64>,
    writer: Worker<Result<(), FileError>>,
    orphans: Vec<(Slot, Header)>,
    has_offered: bool,
}

impl Slot {
    fn claim(copy: PathBuf) -> std::io::Result<Self> {
        let lock = File::options().create(true).append(true).open(copy.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { copy, lock })
    }

    fn delete(self) {
        drop(self.lock);
        // A file that can't be deleted is only offered once more.
        let _ = std::fs::remove_file(&self.copy);
        let _ = std::fs::remove_file(self.copy.with_extension("lock"));
    }
}

impl Recovery {
    pub fn new(home: &Path) -> Self {
        let folder = home.join("recovery");
        let files = std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let orphans = files.filter(|path| path.extension().is_some_and(|ending| ending == "ron")).filter_map(|copy| {
            let slot = Slot::claim(copy).ok()?;
            let header =
                read_header(&slot.copy).unwrap_or(Header { name: super::file_name(&slot.copy), original: None });
            Some((slot, header))
        });
        let orphans = orphans.collect();
        Self { folder, own: None, work: None, due_s: None, writer: Worker::default(), orphans, has_offered: false }
    }

    fn own_copy(&mut self) -> Result<PathBuf, FileError> {
        if let Some(slot) = &self.own {
            return Ok(slot.copy.clone());
        }
        let copy = self.folder.join(format!("{}.level.ron", IdSource::random().fresh()));
        let slot = std::fs::create_dir_all(&self.folder).and_then(|()| Slot::claim(copy.clone()));
        self.own = Some(slot.map_err(|error| FileError::new(&self.folder, error))?);
        Ok(copy)
    }
}

fn read_header(copy: &Path) -> Option<Header> {
    io::parse_ron(io::read_text(copy).ok()?.lines().next()?.strip_prefix("//")?).ok()
}

/// However the editor ends, short of being killed, the copy is left up to date or is removed.
impl Drop for Recovery {
    fn drop(&mut self) {
        // A copy still being written would undo what follows.
        self.writer.wait();
        match self.work.take() {
            Some(work) => _ = self.own_copy().and_then(|copy| work.write(&copy)),
            None => self.own.take().into_iter().for_each(Slot::delete),
        }
    }
}

pub(super) fn update(editor: &mut Editor) {
    offer_once(editor);
    let (recovery, document) = (&mut editor.files.recovery, &editor.document);
    let mut failure = recovery.writer.poll().and_then(|written| written.ok()?.err());
    let now_s = editor.ctx.input(|input| input.time);
    if !document.is_unsaved() || editor.files.quitting {
        (recovery.work, recovery.due_s) = (None, None);
        recovery.own.take_if(|_| !recovery.writer.is_busy()).into_iter().for_each(Slot::delete);
    } else if !recovery.work.as_ref().is_some_and(|work| Arc::ptr_eq(&work.level, document.level())) {
        recovery.work = Some(Work::of(document));
        recovery.due_s.get_or_insert(now_s + DELAY_S);
    }
    match (recovery.due_s, recovery.work.clone()) {
        (Some(due_s), _) if now_s < due_s => editor.ctx.request_repaint_after_secs((due_s - now_s) as f32),
        (Some(_), Some(work)) => {
            recovery.due_s = None;
            match recovery.own_copy() {
                Ok(copy) => recovery.writer.request(&editor.ctx, move |(), _| work.write(&copy)),
                Err(error) => failure = Some(error),
            }
        }
        _ => {}
    }
    if let Some(error) = failure {
        editor.notices.warning(format!("Unsaved work can't be backed up, so save often.\n{error}"));
    }
}

/// An editor that starts with a level open skips the welcome screen, where the offers are listed.
fn offer_once(editor: &mut Editor) {
    let recovery = &mut editor.files.recovery;
    if std::mem::replace(&mut recovery.has_offered, true) || !editor.shell.is_editing() {
        return;
    }
    if let Some((slot, header)) = recovery.orphans.first() {
        let copy = slot.copy.clone();
        let text =
            format!("Chicane stopped with unsaved work on “{}”. The welcome screen keeps the offer.", header.name);
        Question::new("Recover unsaved work?", text)
            .answer("Recover", move |editor| recover(editor, &copy))
            .ask(editor);
    }
}

/// A row for each copy that has lost its editor.
pub fn offers(ui: &mut Ui, editor: &mut Editor) {
    let orphans = editor.files.recovery.orphans.iter().map(|(slot, header)| (slot.copy.clone(), header.clone()));
    for (copy, Header { name, original }) in orphans.collect::<Vec<_>>() {
        ui.add_space(theme::SPACE);
        Frame::new().fill(theme::ACCENT_FILL).corner_radius(theme::RADIUS).inner_margin(theme::SPACE).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(widgets::glyph(Icon::LifeBuoy).color(theme::ACCENT));
                ui.label(format!("Chicane stopped with unsaved work on “{name}”."));
                ui.weak(original.map_or("It was never saved.".to_owned(), |path| super::file_name(&path)));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if widgets::primary_button(ui, "Recover").clicked() {
                        let copy = copy.clone();
                        super::unless_unsaved(editor, move |editor| recover(editor, &copy));
                    }
                    if ui.button("Discard").clicked() {
                        Question::new("Discard this work?", format!("The unsaved work on “{name}” will be deleted."))
                            .answer("Delete it", move |editor| {
                                take(editor, &copy).into_iter().for_each(|orphan| orphan.0.delete())
                            })
                            .ask(editor);
                    }
                });
            });
        });
    }
}

fn take(editor: &mut Editor, copy: &Path) -> Option<(Slot, Header)> {
    editor.files.recovery.orphans.extract_if(.., |(slot, _)| slot.copy == copy).next()
}

fn recover(editor: &mut Editor, copy: &Path) {
    let level = match Level::load(copy) {
        Ok(level) => level,
        Err(error) => return editor.notices.error(format!("That work can't be recovered.\n{error}")),
    };
    let Some((slot, header)) = take(editor, copy) else { return };
    let mut document = Document::new(level, header.original);
    document.mark_unsaved();
    editor.open(document);
    // The copy stays, as this editor's own, until the work is saved or dropped.
    editor.files.recovery.own.replace(slot).into_iter().for_each(Slot::delete);
}
