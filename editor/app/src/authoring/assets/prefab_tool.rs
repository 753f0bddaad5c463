//! The tool that places instances of a prefab.

use chicane_core::Context;
use chicane_core::context::ToolGroup;
use chicane_core::subject::{Tool, ToolKind};
use chicane_core::ui::rows;
use chicane_core::view::{Overlay, Phase, Pointer};
use chicane_formats::Object;
use egui::Ui;
use lucide_icons::Icon;

use super::Assets;
use super::prefabs::{self, Origin};
use crate::authoring::placing;

pub(super) const TOOL: ToolKind<Assets> = ToolKind {
    id: "tool.prefabs",
    label: "Place prefabs",
    icon: Icon::Boxes,
    group: ToolGroup::Props,
    keys: &[],
    available: |cx| !cx.level().prefabs.is_empty(),
    make: || Box::<PrefabTool>::default(),
    settings: Some(settings),
};

#[derive(Default)]
struct PrefabTool {
    /// The instance that a click would add.
    ghost: Option<Object>,
}

impl Tool<Assets> for PrefabTool {
    fn hint(&self, assets: &Assets, cx: &Context) -> String {
        let name = assets.prefab_to_place(cx.level()).map_or("a prefab", |prefab| &prefab.name);
        format!("Click places {name} · Alt+click leaves it free of the road · Pick another in the Assets pane")
    }

    fn pointer(&mut self, assets: &mut Assets, cx: &mut Context, phase: Phase, pointer: &Pointer<'_>) {
        let prefab = assets.prefab_to_place(cx.level());
        self.ghost = prefab.map(|prefab| placing::at_pointer(cx, prefabs::instance_of(prefab.id), pointer));
        if phase == Phase::Release
            && let Some(instance) = &self.ghost
        {
            cx.document.edit("Place a prefab", |edit| edit.add_selected(instance.clone()));
        }
    }

    fn overlay(&self, assets: &Assets, cx: &Context, overlay: &mut Overlay<'_>) {
        if !overlay.has_pointer {
            return;
        }
        let Some(ghost) = &self.ghost else { return };
        let Some(prefab) = assets.prefab_to_place(cx.level()) else { return };
        let Some(origin) = Origin::of(cx.world(), ghost) else { return };
        for part in &prefab.parts {
            placing::paint_ghost(cx, overlay, &part.asset, origin.pose_of(part), part.scale);
        }
    }
}

fn settings(assets: &mut Assets, ui: &mut Ui, cx: &mut Context) {
    let options: Vec<_> = cx.level().prefabs.iter().map(|prefab| (prefab.id, &prefab.name)).collect();
    let current = assets.prefab_to_place(cx.level()).map(|prefab| prefab.id);
    let picked = rows::choice(ui, "Prefab", "", current.as_ref(), &options);
    assets.chosen_prefab = picked.or(current);
}
