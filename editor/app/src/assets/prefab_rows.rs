//! A selected instance's prefab, in the inspector.

use std::sync::Arc;

use chicane_assets::Role;
use chicane_formats::{Id, Prefab, PrefabPart, SharedPart};
use egui::Ui;
use lucide_icons::Icon;

use super::{prefabs, sharing};
use crate::Editor;
use crate::inspector::asset_options;
use crate::shell::command::Command;
use crate::ui::{rows, text, widgets};

/// A new part starts this far beside the last, so that it can be seen and grabbed.
const NEW_PART_GAP_M: f64 = 6.0;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) {
    if prefabs::can_make(editor) && editor.document.selection.len() > 1 {
        Command::named(super::MAKE_PREFAB).button(ui, editor);
    }
    let id = rows::shared(prefabs::selected(editor).map(|(_, prefab)| prefab.id));
    let Some(prefab) = id.and_then(|id| prefabs::find(editor.level(), id)).cloned() else { return };
    widgets::section(ui, "Its prefab", true, |ui| {
        let instances = text::counted(count_instances(editor, prefab.id), "instance");
        widgets::note(ui, &format!("It has {instances}. A change here, or to a green handle, reaches them all."));
        if let Some(name) = rows::text(ui, "Prefab name", "", &prefab.name) {
            tweak(editor, "Rename a prefab", &prefab, |prefab| prefab.name = name);
        }
        buttons(ui, editor, &prefab);
    });
    for (index, part) in prefab.parts.iter().enumerate() {
        widgets::section(ui, &format!("Part {}", index + 1), false, |ui| part_rows(ui, editor, &prefab, index, part));
    }
}

/// Counted once an edit, because that reads every object.
fn count_instances(editor: &mut Editor, prefab: Id) -> usize {
    let (counted, level) = (&mut editor.assets.instances_counted, editor.document.history().level());
    counted.take_if(|(of_level, of_prefab, _)| (of_level.as_ptr(), *of_prefab) != (Arc::as_ptr(level), prefab));
    counted.get_or_insert_with(|| (Arc::downgrade(level), prefab, prefabs::instances(level, prefab).len())).2
}

fn buttons(ui: &mut Ui, editor: &mut Editor, prefab: &Prefab) {
    ui.horizontal_wrapped(|ui| {
        if widgets::button(ui, Icon::Plus, "Add a part")
            .on_hover_text("Adds the prop that was last picked in the library.")
            .clicked()
        {
            let right_m = prefab.parts.iter().map(|part| part.right_m).fold(0.0, f64::max) + NEW_PART_GAP_M;
            let part = PrefabPart {
                asset: editor.scenery.chosen.last().cloned().unwrap_or_default(),
                right_m,
                ..PrefabPart::default()
            };
            tweak(editor, "Add a part", prefab, |prefab| prefab.parts.push(part));
        }
        if sharing::button(ui, editor.level(), &SharedPart::Prefab(prefab.id)).clicked() {
            sharing::toggle(editor, SharedPart::Prefab(prefab.id), &prefab.name);
        }
        if widgets::button(ui, Icon::Ungroup, "Unpack")
            .on_hover_text("Turns this instance into single props.")
            .clicked()
        {
            Command::named(super::UNPACK_PREFAB).run(editor);
        }
    });
}

fn part_rows(ui: &mut Ui, editor: &mut Editor, prefab: &Prefab, index: usize, part: &PrefabPart) {
    let options = asset_options(&editor.world().catalog, Role::Prop);
    if let Some(asset) = rows::choice(ui, "Prop", "", Some(&part.asset), &options) {
        tweak(editor, "Change a part", prefab, |prefab| prefab.parts[index].asset = asset);
    }
    if let Some(change) = rows::tunables(ui, &[part]) {
        tweak(editor, &change.label(), prefab, |prefab| change.apply(&mut prefab.parts[index]));
    }
    if prefab.parts.len() > 1 && widgets::button(ui, Icon::Trash, "Remove this part").clicked() {
        tweak(editor, "Remove a part", prefab, |prefab| drop(prefab.parts.remove(index)));
    }
}

fn tweak(editor: &mut Editor, label: &str, prefab: &Prefab, change: impl FnOnce(&mut Prefab)) {
    editor.document.tweak(label, |edit| prefabs::change(edit.level, prefab.id, change));
}
