//! The tool that places instances of a prefab.

use std::sync::Arc;

use chicane_formats::{Object, Place, Prefab};
use chicane_world::maths::at_height;
use egui::{Align2, Ui, Vec2};
use lucide_icons::Icon;

use super::prefabs::{self, Origin};
use crate::Editor;
use crate::ui::{rows, theme};
use crate::viewport::{Overlay, Phase, Pointer, Tool, ToolGroup, ToolKind, placement};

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

/// The least size of a part's picture under the pointer, in points.
const LEAST_GHOST: f32 = 16.0;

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
        let map = pointer.snap(pointer.map(), &editor.preferences);
        self.ghost = chosen(editor).map(|prefab| prefabs::instance_of(prefab.id)).map(|instance| {
            let place = match pointer.modifiers.alt && editor.is_driving_level() {
                true => Place::Free { x_m: map.x, z_m: map.y },
                false => placement::place_at(editor.world(), editor.document.shown_tile, &instance, map),
            };
            Object { place, ..instance }
        });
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
        let mut painter = overlay.painter.clone();
        painter.set_opacity(0.75);
        for part in &prefab.parts {
            let (index, ground) = (world.catalog.resolve(&part.asset), at_height(origin.map_of(part), pose.position.y));
            let (asset, Some(foot)) = (&world.catalog[index], overlay.on_screen(ground)) else { continue };
            let size = Vec2::new(asset.width_m as f32, asset.height_m as f32)
                * (part.scale / overlay.view.metres_per_point(ground)) as f32;
            let size = size * (LEAST_GHOST / size.max_elem()).max(1.0);
            editor.pictures.paint(&painter, &world.catalog, index, Align2::CENTER_BOTTOM.anchor_size(foot, size));
            overlay.ring(ground, asset.radius_m * part.scale, (1.0, theme::ACCENT));
        }
    }
}

fn settings(ui: &mut Ui, editor: &mut Editor) {
    let options: Vec<_> = editor.level().prefabs.iter().map(|prefab| (prefab.id, prefab.name.clone())).collect();
    let current = chosen(editor).map(|prefab| prefab.id);
    editor.assets.chosen_prefab = rows::choice(ui, "Prefab", "", current.as_ref(), &options).or(current);
}
