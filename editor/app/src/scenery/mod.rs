//! Props and scatter rules: the library, and the tool that places them.

mod library;
mod place;
mod rule_rows;

use chicane_assets::Role;
use chicane_formats::{Kind, Scatter};
use egui::Key;
use lucide_icons::Icon;

pub use self::library::DraggedAsset;
pub use self::place::{at_pointer, chosen_row, drop_prop, paint_ghost};
pub use self::rule_rows::show as rule_rows;
use crate::Editor;
use crate::document::Selection;
use crate::feature::Feature;
use crate::shell::command::{Action, Menu, plain};
use crate::viewport::{ToolGroup, ToolKind};

const PLACE_TOOL: &str = "tool.props";
const FIRST_CHOICE: &str = "palm";

pub static FEATURE: Feature = Feature {
    actions: &[Action::new("scenery.unpack", "Turn the rule into single props", Icon::Ungroup, unpack)
        .menu(Menu::Level, 2)
        .enabled(|editor| editor.document.selected_objects().any(|object| matches!(object.kind, Kind::Scatter(_))))],
    panes: &[library::PANE],
    tools: &[ToolKind {
        id: PLACE_TOOL,
        label: "Place props",
        icon: Icon::TreePine,
        group: ToolGroup::Props,
        keys: &[plain(Key::P)],
        available: |_| true,
        make: || Box::<place::PlaceTool>::default(),
        settings: Some(place::settings),
    }],
    update: forget_lost_choices,
    ..Feature::NONE
};

pub struct State {
    /// The ids of the assets picked in the library, never none. Tools place the last, or mix them all.
    pub chosen: Vec<String>,
    query: String,
    /// What a drag along the road makes, but for its stretch, props, side and offsets.
    rule: Scatter,
    both_sides: bool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            chosen: vec![FIRST_CHOICE.to_owned()],
            query: String::new(),
            rule: Scatter::default(),
            both_sides: false,
        }
    }
}

/// Art that was removed, or that was another level's own, would be placed as a missing prop.
fn forget_lost_choices(editor: &mut Editor) {
    let (chosen, catalog) = (&mut editor.scenery.chosen, &editor.document.world().catalog);
    chosen.retain(|id| catalog.find(id).is_some_and(|asset| catalog[asset].role == Role::Prop));
    if chosen.is_empty() {
        chosen.push(FIRST_CHOICE.to_owned());
    }
}

/// Replaces each selected rule with the props that it placed.
fn unpack(editor: &mut Editor) {
    editor.document.edit("Turn into single props", |edit| {
        let world = edit.before;
        let rules: Selection =
            world.objects.scatters().map(|rule| rule.id).filter(|id| edit.selection.contains(id)).collect();
        for (index, piece) in world.road.pieces().iter().enumerate() {
            for prop in world.scenery.on_piece(index).iter().filter(|prop| rules.contains(&prop.source)) {
                let id = edit.level.add(prop.to_single(world, piece), edit.ids);
                edit.selection.insert(id);
            }
        }
        rules.into_iter().for_each(|rule| drop(edit.level.objects.remove(rule)));
    });
}
