//! A selected instance's prefab, in the inspector.

use std::sync::{Arc, Weak};

use chicane_assets::Role;
use chicane_core::Context;
use chicane_core::document::Document;
use chicane_core::names::asset_options;
use chicane_core::ui::{rows, text, widgets};
use chicane_formats::{Id, Level, Prefab, PrefabPart, SharedPart};
use egui::Ui;
use lucide_icons::Icon;

use super::{Assets, prefabs, sharing};

/// A new part starts this far beside the last, so that it can be seen and grabbed.
const NEW_PART_GAP_M: f64 = 6.0;

/// How many instances one prefab has in one state of the level.
pub(super) struct InstanceCount {
    level: Weak<Level>,
    prefab: Id,
    count: usize,
}

pub(super) fn show(assets: &mut Assets, ui: &mut Ui, cx: &mut Context) {
    if prefabs::can_make(&cx.document) && cx.document.selection.len() > 1 {
        cx.command(super::MAKE_PREFAB).button(ui, cx);
    }
    let Some(id) = rows::shared(prefabs::selected(&cx.document).map(|(_, prefab)| prefab.id)) else { return };
    let Some(prefab) = prefabs::find(cx.level(), id).cloned() else { return };
    widgets::section(ui, "Its prefab", true, |ui| {
        let instances = text::counted(count_instances(assets, &cx.document, id), "instance");
        widgets::note(ui, &format!("It has {instances}. A change here, or to a green handle, reaches them all."));
        if let Some(name) = rows::text(ui, "Prefab name", "", &prefab.name) {
            tweak(&mut cx.document, "Rename a prefab", id, |prefab| prefab.name = name);
        }
        ui.horizontal_wrapped(|ui| buttons(ui, cx, &prefab));
    });
    for index in 0..prefab.parts.len() {
        let title = format!("Part {}", index + 1);
        widgets::section(ui, &title, false, |ui| part_rows(ui, &mut cx.document, &prefab, index));
    }
}

/// Counted once an edit, because that reads every object.
fn count_instances(assets: &mut Assets, document: &Document, prefab: Id) -> usize {
    let level = document.history().level();
    if let Some(known) = &assets.instance_count
        && known.level.as_ptr() == Arc::as_ptr(level)
        && known.prefab == prefab
    {
        return known.count;
    }
    let count = prefabs::instances(level, prefab).len();
    assets.instance_count = Some(InstanceCount { level: Arc::downgrade(level), prefab, count });
    count
}

fn buttons(ui: &mut Ui, cx: &mut Context, prefab: &Prefab) {
    let add = widgets::button(ui, Icon::Plus, "Add a part");
    if add.on_hover_text("Adds the prop that was last picked in the library.").clicked() {
        add_part(cx, prefab);
    }
    let shared_part = SharedPart::Prefab(prefab.id);
    if sharing::button(ui, cx.level(), &shared_part).clicked() {
        sharing::toggle(cx, shared_part, &prefab.name);
    }
    let unpack = widgets::button(ui, Icon::Ungroup, "Unpack");
    if unpack.on_hover_text("Turns this instance into single props.").clicked() {
        cx.command(super::UNPACK_PREFAB).run(cx);
    }
}

fn add_part(cx: &mut Context, prefab: &Prefab) {
    let asset = cx.chosen_props.last().cloned().unwrap_or_default();
    let rightmost_m = prefab.parts.iter().map(|part| part.right_m).fold(0.0, f64::max);
    let part = PrefabPart { asset, right_m: rightmost_m + NEW_PART_GAP_M, ..PrefabPart::default() };
    tweak(&mut cx.document, "Add a part", prefab.id, |prefab| prefab.parts.push(part));
}

fn part_rows(ui: &mut Ui, document: &mut Document, prefab: &Prefab, index: usize) {
    let part = &prefab.parts[index];
    let options = asset_options(&document.world().catalog, Role::Prop);
    if let Some(asset) = rows::choice(ui, "Prop", "", Some(&part.asset), &options) {
        tweak(document, "Change a part", prefab.id, |prefab| prefab.parts[index].asset = asset);
    }
    if let Some(change) = rows::tunables(ui, &[part]) {
        tweak(document, &change.label(), prefab.id, |prefab| change.apply(&mut prefab.parts[index]));
    }
    if prefab.parts.len() > 1 && widgets::button(ui, Icon::Trash, "Remove this part").clicked() {
        tweak(document, "Remove a part", prefab.id, |prefab| {
            prefab.parts.remove(index);
        });
    }
}

fn tweak(document: &mut Document, label: &str, prefab: Id, change: impl FnOnce(&mut Prefab)) {
    document.tweak(label, |edit| prefabs::change(edit.level, prefab, change));
}
