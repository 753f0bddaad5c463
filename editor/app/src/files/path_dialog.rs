//! Asks for a path: in the system's dialog where there is one, and otherwise in the editor's own.

use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, Instant};

use egui::text::{CCursor, CCursorRange};
use egui::{Key, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::file_name;
use crate::Editor;
use crate::shell::question::Question;
use crate::ui::{theme, widgets};
use crate::worker::Worker;

/// Where the system has no dialog, asking for one looks just like Cancel. But no person cancels this quickly.
const QUICKEST_CANCEL: Duration = Duration::from_millis(600);

type WithPath = Box<dyn FnOnce(&mut Editor, PathBuf)>;

#[derive(Clone)]
pub struct PathRequest {
    title: &'static str,
    /// Each kind of file's name, and its ending with the dot.
    kinds: &'static [(&'static str, &'static str)],
    /// The name to suggest, when the path is for writing.
    new_name: Option<String>,
}

pub(super) struct Dialog {
    request: PathRequest,
    folder: PathBuf,
    stage: Stage,
    then: WithPath,
}

enum Stage {
    /// The choice, and how long it took.
    System(Worker<(Option<PathBuf>, Duration)>),
    Typed(Typed),
}

impl PathRequest {
    pub fn open(title: &'static str, kinds: &'static [(&'static str, &'static str)]) -> Self {
        Self { title, kinds, new_name: None }
    }

    /// A name typed without one of the endings gets the first. Replacing a file is confirmed first.
    pub fn save(title: &'static str, kinds: &'static [(&'static str, &'static str)], stem: &str) -> Self {
        Self { title, kinds, new_name: Some(format!("{stem}{}", kinds[0].1)) }
    }

    pub fn ask(self, editor: &mut Editor, then: impl FnOnce(&mut Editor, PathBuf) + 'static) {
        let last_file = editor.document.path().or(editor.preferences.recent_files.first().map(PathBuf::as_path));
        let folder = last_file.and_then(Path::parent).map(Path::to_owned);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let stage =
            if editor.preferences.typed_paths { self.typed(&folder) } else { self.system(&folder, &editor.ctx) };
        editor.files.path_dialog = Some(Dialog { request: self, folder, stage, then: Box::new(then) });
    }

    fn typed(&self, folder: &Path) -> Stage {
        let text = folder.join(self.new_name.as_deref().unwrap_or_default()).display().to_string();
        Stage::Typed(Typed { text, listing: None, wants_focus: true })
    }

    fn system(&self, folder: &Path, ctx: &egui::Context) -> Stage {
        let mut dialog = rfd::AsyncFileDialog::new().set_title(self.title).set_directory(folder);
        let extension = |ending: &'static str| ending.rsplit('.').next().unwrap_or(ending);
        if self.new_name.is_none() {
            dialog =
                dialog.add_filter("All that fit", &self.kinds.iter().map(|kind| extension(kind.1)).collect::<Vec<_>>());
        }
        dialog =
            self.kinds.iter().fold(dialog, |dialog, (name, ending)| dialog.add_filter(*name, &[extension(ending)]));
        let (mut worker, new_name) = (Worker::default(), self.new_name.clone());
        worker.request(ctx, move |(), _| {
            let asked = Instant::now();
            let file = match new_name {
                Some(name) => pollster::block_on(dialog.set_file_name(name).save_file()),
                None => pollster::block_on(dialog.pick_file()),
            };
            (file.map(PathBuf::from), asked.elapsed())
        });
        Stage::System(worker)
    }

    fn ending_of(&self, name: &str) -> Option<&'static str> {
        self.kinds.iter().map(|kind| kind.1).find(|ending| name.to_lowercase().ends_with(ending))
    }
}

impl super::State {
    /// Gives up asking for a path, as Cancel does.
    pub fn close_path_dialog(&mut self) {
        self.path_dialog = None;
    }
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut dialog) = editor.files.path_dialog.take() else { return };
    let title = dialog.request.title;
    let (mut chosen, mut cancelled) = (None, false);
    match &mut dialog.stage {
        Stage::System(worker) => {
            let answer = worker.poll();
            let mut type_instead = false;
            cancelled = widgets::dialog(&editor.ctx, title, 320.0, |ui| {
                widgets::note(ui, "Choose a file in the system's dialog.");
                widgets::dialog_buttons(ui, |ui| type_instead = ui.button("Type a path instead").clicked());
            });
            match answer {
                Some(Ok((Some(path), _))) => chosen = Some(path),
                Some(Ok((None, took))) if took > QUICKEST_CANCEL => cancelled = true,
                None if !type_instead => {}
                _ => dialog.stage = dialog.request.typed(&dialog.folder),
            }
        }
        Stage::Typed(typed) => {
            let closed = widgets::dialog(&editor.ctx, title, 560.0, |ui| {
                let entered = typed.show(ui, &dialog.request, &dialog.folder);
                widgets::dialog_buttons(ui, |ui| {
                    let verb = if dialog.request.new_name.is_some() { "Save here" } else { "Choose" };
                    if widgets::primary_button(ui, verb).clicked() || entered {
                        chosen = typed.choose(&dialog.folder);
                    }
                    cancelled = ui.button("Cancel").clicked();
                });
            });
            cancelled |= closed;
        }
    }
    match chosen {
        Some(path) => finish(editor, dialog, path),
        None if cancelled => {}
        None => editor.files.path_dialog = Some(dialog),
    }
}

fn finish(editor: &mut Editor, Dialog { request, stage, then, .. }: Dialog, chosen: PathBuf) {
    let name = file_name(&chosen);
    let lacks_ending = request.new_name.is_some() && request.ending_of(&name).is_none();
    let path = match lacks_ending {
        true => chosen.with_file_name(format!("{}{}", name.trim_end_matches(".ron"), request.kinds[0].1)),
        false => chosen,
    };
    // The system's dialog has asked already, unless the name has changed since.
    if request.new_name.is_some() && path.exists() && (lacks_ending || matches!(stage, Stage::Typed(_))) {
        Question::new("Replace the file?", format!("{} exists already.", path.display()))
            .answer("Replace", |editor| then(editor, path))
            .ask(editor);
    } else {
        then(editor, path);
    }
}

/// The editor's own dialog: a path, and a list of what is in its folder.
struct Typed {
    text: String,
    /// The folder that was last read, with its folders and then its files.
    listing: Option<(PathBuf, Vec<(bool, String)>)>,
    wants_focus: bool,
}

impl Typed {
    /// Returns whether the path was entered.
    fn show(&mut self, ui: &mut Ui, request: &PathRequest, start: &Path) -> bool {
        let field = TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY).margin(6.0);
        let field = ui.add(field).accessible_name("Path");
        let mut entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
            select(ui.ctx(), field.id, self.stem(request, start));
        }
        let (folder, name) = self.parts(start);
        if let (Some(ending), true) = (request.ending_of(&name), request.new_name.is_some() && request.kinds.len() > 1)
        {
            ui.horizontal(|ui| {
                for (kind, other) in request.kinds {
                    if ui.selectable_label(ending == *other, *kind).clicked() {
                        let stem = name.get(..name.len() - ending.len()).unwrap_or(&name);
                        self.text = folder.join(format!("{stem}{other}")).display().to_string();
                    }
                }
            });
        }
        if self.listing.as_ref().is_none_or(|listing| listing.0 != folder) {
            self.listing = Some((folder.clone(), list(&folder, request)));
        }
        let entries = self.listing.as_ref().map_or(&[][..], |listing| &listing.1);
        let kept_name = if request.new_name.is_some() { name.as_str() } else { "" };
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(theme::SPACE);
        let list = ScrollArea::vertical().max_height(240.0).min_scrolled_height(240.0).auto_shrink(false);
        list.show_rows(ui, theme::ROW_HEIGHT, entries.len(), |ui, rows| {
            for (is_file, entry) in &entries[rows] {
                let row = widgets::list_row(
                    ui,
                    if *is_file { Icon::FileText } else { Icon::Folder },
                    entry,
                    "",
                    *entry == name,
                );
                if row.clicked() {
                    let path = match (is_file, entry.as_str()) {
                        (true, _) => folder.join(entry),
                        (false, "..") => folder.parent().unwrap_or(&folder).join(kept_name),
                        (false, _) => folder.join(entry).join(kept_name),
                    };
                    (self.text, self.wants_focus) = (path.display().to_string(), true);
                }
                entered |= *is_file && row.double_clicked();
            }
        });
        entered
    }

    /// The letters that typing should replace: a new file's name without its ending, and otherwise none, at the end.
    fn stem(&self, request: &PathRequest, start: &Path) -> Range<usize> {
        let (name, end) = (self.parts(start).1, self.text.chars().count());
        let ending = request.ending_of(&name).filter(|_| request.new_name.is_some());
        ending.map_or(end..end, |ending| end - name.chars().count()..end - ending.len())
    }

    /// The path's folder, and the name after it.
    fn parts(&self, start: &Path) -> (PathBuf, String) {
        let text = self.text.trim().trim_matches('"');
        let (folder, name) = text.split_at(text.rfind(['/', MAIN_SEPARATOR]).map_or(0, |slash| slash + 1));
        let home = folder.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        (home.unwrap_or_else(|| start.join(folder)), name.to_owned())
    }

    /// The file that the path names. If it names a folder, the list moves into that instead.
    fn choose(&mut self, start: &Path) -> Option<PathBuf> {
        let (folder, name) = self.parts(start);
        let path = folder.join(&name);
        if path.is_dir() || name.is_empty() {
            (self.text, self.wants_focus) = (path.join("").display().to_string(), true);
            return None;
        }
        Some(path)
    }
}

fn select(ctx: &egui::Context, field: egui::Id, letters: Range<usize>) {
    let mut state = TextEdit::load_state(ctx, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(letters.start), CCursor::new(letters.end))));
    state.store(ctx, field);
}

fn list(folder: &Path, request: &PathRequest) -> Vec<(bool, String)> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let entries = paths.map(|path| (!path.is_dir(), file_name(&path)));
    let wanted =
        entries.filter(|(is_file, name)| !name.starts_with('.') && (!is_file || request.ending_of(name).is_some()));
    let mut entries: Vec<(bool, String)> = wanted.chain([(false, "..".to_owned())]).collect();
    entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
    entries
}
