//! The editor's own file dialog: a path, and a list of what is in its folder.

use std::ops::Range;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use chicane_core::context::PathRequest;
use chicane_core::names::file_name;
use chicane_core::ui::{theme, widgets};
use egui::text::{CCursor, CCursorRange};
use egui::{Key, ScrollArea, TextEdit, Ui};
use lucide_icons::Icon;

use super::Answer;

const PARENT: &str = "..";

pub(super) struct TypedDialog {
    text: String,
    /// The folder that was last read.
    listed: Option<PathBuf>,
    /// Its folders, and then its files.
    entries: Vec<Entry>,
    wants_focus: bool,
}

struct Entry {
    name: String,
    is_file: bool,
}

impl TypedDialog {
    pub fn new(request: &PathRequest, start: &Path) -> Self {
        let text = start.join(request.new_name.as_deref().unwrap_or_default()).display().to_string();
        Self { text, listed: None, entries: Vec::new(), wants_focus: true }
    }

    pub fn show(&mut self, egui: &egui::Context, request: &PathRequest, start: &Path) -> Answer {
        let mut answer = Answer::Undecided;
        let closed = widgets::dialog(egui, request.title, 560.0, |ui| {
            let entered = self.path_field(ui, request, start);
            self.kind_buttons(ui, request, start);
            let double_clicked = self.folder_list(ui, request, start);
            widgets::dialog_buttons(ui, |ui| {
                let verb = if request.new_name.is_some() { "Save here" } else { "Choose" };
                if widgets::primary_button(ui, verb).clicked() || entered || double_clicked {
                    answer = self.choose(start);
                }
                if ui.button("Cancel").clicked() {
                    answer = Answer::Cancelled;
                }
            });
        });
        if closed { Answer::Cancelled } else { answer }
    }

    /// Returns whether the path was entered.
    fn path_field(&mut self, ui: &mut Ui, request: &PathRequest, start: &Path) -> bool {
        let field = TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY).margin(6.0);
        let field = ui.add(field).accessible_name("Path");
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
            select(ui.ctx(), field.id, self.stem(request, start));
        }
        entered
    }

    /// Where a new file can be of several kinds, these change its ending.
    fn kind_buttons(&mut self, ui: &mut Ui, request: &PathRequest, start: &Path) {
        if request.new_name.is_none() || request.kinds.len() < 2 {
            return;
        }
        let (folder, name) = self.parts(start);
        let Some(ending) = request.ending_of(&name) else { return };
        ui.horizontal(|ui| {
            for &(kind, other) in request.kinds {
                if ui.selectable_label(ending == other, kind).clicked() {
                    let stem = name.get(..name.len() - ending.len()).unwrap_or(&name);
                    self.text = folder.join(format!("{stem}{other}")).display().to_string();
                }
            }
        });
    }

    /// Returns whether a file was double-clicked.
    fn folder_list(&mut self, ui: &mut Ui, request: &PathRequest, start: &Path) -> bool {
        let (folder, name) = self.parts(start);
        if self.listed.as_ref() != Some(&folder) {
            self.entries = entries_of(&folder, request);
            self.listed = Some(folder.clone());
        }
        let kept_name = if request.new_name.is_some() { name.as_str() } else { "" };
        let mut double_clicked = false;
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(theme::SPACE);
        let list = ScrollArea::vertical().max_height(240.0).min_scrolled_height(240.0).auto_shrink(false);
        list.show_rows(ui, theme::ROW_HEIGHT, self.entries.len(), |ui, rows| {
            for entry in &self.entries[rows] {
                let icon = if entry.is_file { Icon::FileText } else { Icon::Folder };
                let row = widgets::list_row(ui, icon, &entry.name, "", entry.name == name);
                if row.clicked() {
                    self.text = entry.path_from(&folder, kept_name).display().to_string();
                    self.wants_focus = true;
                }
                double_clicked |= entry.is_file && row.double_clicked();
            }
        });
        double_clicked
    }

    /// The letters that typing should replace: a new file's name without its ending, and otherwise none, at the end.
    fn stem(&self, request: &PathRequest, start: &Path) -> Range<usize> {
        let (_, name) = self.parts(start);
        let end = self.text.chars().count();
        match request.ending_of(&name) {
            Some(ending) if request.new_name.is_some() => end - name.chars().count()..end - ending.len(),
            _ => end..end,
        }
    }

    /// The path's folder, and the name after it.
    fn parts(&self, start: &Path) -> (PathBuf, String) {
        let text = self.text.trim().trim_matches('"');
        // A whole path, typed or pasted after the folder that was offered, takes its place.
        let text = text.rfind("//").filter(|&at| at > 0).map_or(text, |at| &text[at + 1..]);
        let name_starts = text.rfind(['/', MAIN_SEPARATOR]).map_or(0, |slash| slash + 1);
        let (folder, name) = text.split_at(name_starts);
        let in_home = folder.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        (in_home.unwrap_or_else(|| start.join(folder)), name.to_owned())
    }

    /// The file that the path names. If it names a folder, the list moves into that instead.
    fn choose(&mut self, start: &Path) -> Answer {
        let (folder, name) = self.parts(start);
        let path = folder.join(&name);
        if !path.is_dir() && !name.is_empty() {
            return Answer::Chosen(path);
        }
        self.text = path.join("").display().to_string();
        self.wants_focus = true;
        Answer::Undecided
    }
}

impl Entry {
    /// Where a click on it leads. A new file's name is kept from one folder to the next.
    fn path_from(&self, folder: &Path, kept_name: &str) -> PathBuf {
        if self.is_file {
            folder.join(&self.name)
        } else if self.name == PARENT {
            folder.parent().unwrap_or(folder).join(kept_name)
        } else {
            folder.join(&self.name).join(kept_name)
        }
    }
}

fn select(egui: &egui::Context, field: egui::Id, letters: Range<usize>) {
    let mut state = TextEdit::load_state(egui, field).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(letters.start), CCursor::new(letters.end))));
    state.store(egui, field);
}

fn entries_of(folder: &Path, request: &PathRequest) -> Vec<Entry> {
    let mut entries = vec![Entry { name: PARENT.to_owned(), is_file: false }];
    for found in std::fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = found.path();
        let entry = Entry { name: file_name(&path), is_file: !path.is_dir() };
        let fits = !entry.is_file || request.ending_of(&entry.name).is_some();
        if fits && !entry.name.starts_with('.') {
            entries.push(entry);
        }
    }
    entries.sort_by_cached_key(|entry| (entry.is_file, entry.name.to_lowercase()));
    entries
}
