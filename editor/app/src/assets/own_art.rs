//! Adding a studio's files to a level, and finding those that have moved.

use std::path::Path;

use chicane_formats::{CustomAsset, Level, SharedPart, paths};
use chicane_pipeline::catalog_for;

use super::settings;
use crate::Editor;
use crate::files::{PathRequest, file_name};
use crate::shell::question::Question;

const KINDS: &[(&str, &str)] = &[
    ("PNG", ".png"),
    ("SVG", ".svg"),
    ("Binary glTF", ".glb"),
    ("glTF", ".gltf"),
    ("JPEG", ".jpg"),
    ("JPEG", ".jpeg"),
];

pub(super) fn is_art(file: &Path) -> bool {
    KINDS.iter().any(|(_, ending)| paths::has_ending(file, ending))
}

pub(super) fn ask_to_add(editor: &mut Editor) {
    PathRequest::open("Add your own art", KINDS).ask(editor, |editor, file| add(editor, &file));
}

/// Makes a file one of the level's assets, and opens its settings.
pub fn add(editor: &mut Editor, file: &Path) {
    let path = paths::relative(editor.document.folder(), file);
    if let Some(known) = editor.level().assets.iter().find(|asset| asset.path == path).map(|asset| asset.id.clone()) {
        return settings::open(editor, &known);
    }
    let asset = CustomAsset { id: free_id(editor, file), path, ..CustomAsset::default() };
    if loads(editor, &asset, file) {
        let id = asset.id.clone();
        editor.document.edit(format!("Add {}", file_name(file)), |edit| edit.level.assets.push(asset));
        editor.scenery.chosen = vec![id.clone()];
        settings::open(editor, &id);
    }
}

/// Asks for the file of an asset, which need not be defined yet. Its props stay as they are.
pub fn relink(editor: &mut Editor, id: &str) {
    let id = id.to_owned();
    PathRequest::open("Relink", KINDS).ask(editor, move |editor, file| {
        let old = editor.level().assets.iter().find(|asset| asset.id == id).cloned().unwrap_or_default();
        let asset = CustomAsset { id, path: paths::relative(editor.document.folder(), &file), ..old };
        if loads(editor, &asset, &file) {
            editor.document.edit(format!("Relink {}", asset.id), |edit| put(edit.level, &asset.id.clone(), asset));
        }
    });
}

/// Stores `asset` in place of the one called `old_id`, or else adds it.
pub(super) fn put(level: &mut Level, old_id: &str, asset: CustomAsset) {
    match level.assets.iter_mut().find(|known| known.id == old_id) {
        Some(known) => *known = asset,
        None => level.assets.push(asset),
    }
}

/// Takes an asset out of the level. If anything shows it, that goes too, once the user has agreed.
pub(super) fn remove(editor: &mut Editor, id: &str) {
    let (id, users) = (id.to_owned(), chicane_pipeline::usage::count_uses(editor.level(), id));
    let text = format!("“{id}” is used {}. Its file stays on disk.", crate::ui::text::counted(users, "time"));
    let remove = move |editor: &mut Editor| {
        editor.document.edit(format!("Remove {id}"), |edit| chicane_pipeline::usage::remove_asset(edit.level, &id));
    };
    if users == 0 {
        return remove(editor);
    }
    Question::new("Remove it, and its props?", text).answer("Remove", remove).ask(editor);
}

pub(super) fn part(id: &str) -> SharedPart {
    SharedPart::Asset(id.to_owned())
}

/// The file's own name, with a number if an asset has that already.
fn free_id(editor: &Editor, file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut ids = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    ids.find(|id| editor.world().catalog.find(id).is_none()).unwrap_or_default()
}

/// Says why not, if it doesn't.
fn loads(editor: &mut Editor, asset: &CustomAsset, file: &Path) -> bool {
    let catalog = catalog_for(&Level { assets: vec![asset.clone()], ..Level::default() }, editor.document.folder());
    for failure in catalog.failures() {
        editor.notices.error(format!("{} can't be used: {}.", file_name(file), failure.reason));
    }
    catalog.failures().is_empty()
}
