//! Adding a studio's files to a level, and finding those that have moved.

use std::path::Path;

use chicane_assets::Catalog;
use chicane_core::context::{PathRequest, Question};
use chicane_core::names::file_name;
use chicane_core::ui::text;
use chicane_core::{Context, Subject};
use chicane_formats::{CustomAsset, Level, SharedPart, paths};
use chicane_pipeline::{catalog_for, usage};

use super::Assets;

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

pub(super) fn find<'a>(level: &'a Level, id: &str) -> Option<&'a CustomAsset> {
    level.assets.iter().find(|asset| asset.id == id)
}

pub(super) fn ask_to_add(assets: &mut Assets, cx: &mut Context) {
    let add_chosen = assets.address().with_path(|assets, cx, file| add(assets, cx, &file));
    PathRequest::open("Add your own art", KINDS).ask(cx, add_chosen);
}

/// Makes a file one of the level's assets, and opens its settings.
pub(super) fn add(assets: &mut Assets, cx: &mut Context, file: &Path) {
    let path = paths::relative(cx.document.folder(), file);
    if let Some(known) = cx.level().assets.iter().find(|asset| asset.path == path) {
        assets.open_settings(cx.level(), &known.id);
        return;
    }
    let id = free_id(&cx.world().catalog, file);
    let asset = CustomAsset { id: id.clone(), path, ..CustomAsset::default() };
    if loads(cx, &asset, file) {
        cx.document.edit(format!("Add {}", file_name(file)), |edit| edit.level.assets.push(asset));
        assets.open_settings(cx.level(), &id);
        cx.chosen_props = vec![id];
    }
}

/// Asks for the file of an asset, which need not be defined yet. Its props stay as they are.
pub(super) fn ask_to_relink(cx: &mut Context, id: String) {
    PathRequest::open("Relink", KINDS).ask(cx, move |cx, file| relink(cx, &id, &file));
}

fn relink(cx: &mut Context, id: &str, file: &Path) {
    let old = find(cx.level(), id).cloned().unwrap_or_default();
    let asset = CustomAsset { id: id.to_owned(), path: paths::relative(cx.document.folder(), file), ..old };
    if loads(cx, &asset, file) {
        cx.document.edit(format!("Relink {id}"), |edit| put(edit.level, id, asset));
    }
}

/// Stores `asset` in place of the one called `old_id`, or else adds it.
pub(super) fn put(level: &mut Level, old_id: &str, asset: CustomAsset) {
    match level.assets.iter_mut().find(|known| known.id == old_id) {
        Some(known) => *known = asset,
        None => level.assets.push(asset),
    }
}

/// Takes an asset out of the level. If anything shows it, that goes too, once the user has agreed.
pub(super) fn remove(cx: &mut Context, id: String) {
    let uses = usage::count_uses(cx.level(), &id);
    let text = format!("“{id}” is used {}. Its file stays on disk.", text::counted(uses, "time"));
    let remove = move |cx: &mut Context| {
        cx.document.edit(format!("Remove {id}"), |edit| usage::remove_asset(edit.level, &id));
    };
    if uses == 0 {
        remove(cx);
    } else {
        Question::new("Remove it, and its props?", text).answer("Remove", remove).ask(cx);
    }
}

pub(super) fn part(id: &str) -> SharedPart {
    SharedPart::Asset(id.to_owned())
}

/// The file's own name, with a number if an asset has that already.
fn free_id(catalog: &Catalog, file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    let mut id = stem.to_string();
    let mut number = 1;
    while catalog.find(&id).is_some() {
        number += 1;
        id = format!("{stem} {number}");
    }
    id
}

/// Says why not, if it doesn't.
fn loads(cx: &mut Context, asset: &CustomAsset, file: &Path) -> bool {
    let holder = Level { assets: vec![asset.clone()], ..Level::default() };
    let catalog = catalog_for(&holder, cx.document.folder());
    for failure in catalog.failures() {
        cx.notices.error(format!("{} can't be used: {}.", file_name(file), failure.reason));
    }
    catalog.failures().is_empty()
}
