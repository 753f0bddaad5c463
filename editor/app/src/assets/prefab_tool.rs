//! The tool that places instances of a prefab.

use std::sync::Arc;

use chicane_formats::{Object, Prefab};
use chicane_world::maths::at_height;
use egui::Ui;
use lucide_icons::Icon;

use super::prefabs::{self, Origin};
use crate::ui::rows;
use crate::viewport::{Overlay, Phase, Pointer, Tool, ToolGroup, ToolKind, placement};
use crate::{Editor, scenery};

pub(super) const TOOL: ToolKind = ToolKind {
    id: "tool.prefabs",
    label: "Place prefabs",
    icon: Icon::Boxes,
    group: ToolGroup::Props,
    keys: &[],
    available: |editor| !editor.level().prefabs.is_empty(),
    make: || Box::<PrefabTool>::default(),
    settings: Some(settings),
};

#[derive(Default)]
struct PrefabTool {
    /// The instance that a click would add.
    ghost: Option<Object>,
}

pub(super) fn chosen(editor: &Editor) -> Option<&Arc<Prefab>> {
    let level = editor.level();
    editor.assets.chosen_prefab.and_then(|id| prefabs::find(level, id)).or(level.prefabs.first())
}

impl Tool for PrefabTool {
    fn hint(&self, editor: &Editor) -> String {
        let name = chosen(editor).map_or("a prefab", |prefab| &prefab.name);
        format!("Click places {name} · Alt+click leaves it free of the road · Pick another in the Assets pane")
    }

    fn pointer(&mut self, phase: Phase, pointer: &Pointer<'_>, editor: &mut Editor) {
        self.ghost = chosen(editor).map(|prefab| scenery::at_pointer(editor, prefabs::instance_of(prefab.id), pointer));
        if let Some(instance) = self.ghost.clone().filter(|_| phase == Phase::Release) {
            editor.document.edit("Place a prefab", |edit| edit.add_selected(instance));
        }
    }

    fn overlay(&self, editor: &Editor, overlay: &mut Overlay<'_>) {
        let (world, Some(ghost), Some(prefab)) =
            (editor.world(), self.ghost.as_ref().filter(|_| overlay.has_pointer), chosen(editor))
        else {
            return;
        };
        let (Some(origin), Some(pose)) = (Origin::of(world, ghost), placement::pose_in(world, ghost)) else { return };
        for part in &prefab.parts {
            scenery::paint_ghost(
                editor,
                overlay,
                &part.asset,
                at_height(origin.map_of(part), pose.position.y),
                part.scale,
            );
        }
    }
}

fn settings(ui: &mut Ui, editor: &mut Editor) {
    let options: Vec<_> = editor.level().prefabs.iter().map(|prefab| (prefab.id, prefab.name.clone())).collect();
    let current = chosen(editor).map(|prefab| prefab.id);
    editor.assets.chosen_prefab = rows::choice(ui, "Prefab", "", current.as_ref(), &options).or(current);
}
