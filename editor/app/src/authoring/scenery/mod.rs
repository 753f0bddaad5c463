//! Props and scatter rules: the library, and the tool that places them.

mod library;
mod place;
mod rule_rows;

use chicane_assets::Role;
use chicane_core::context::{FIRST_PROP, Home, Menu, ToolGroup};
use chicane_core::document::{Document, Selection};
use chicane_core::subject::{Action, Pane, ToolKind, plain};
use chicane_core::view::Pointer;
use chicane_core::{Context, Subject};
use chicane_formats::{Id, Scatter};
use egui::{Key, Response, Ui};
use lucide_icons::Icon;

use self::library::DraggedAsset;

const PLACE_TOOL: &str = "tool.props";
const UNPACK: &str = "scenery.unpack";

/// The library's search, and what the prop tool is set to.
#[derive(Default)]
pub struct Scenery {
    query: String,
    /// What a drag along the road makes, but for its stretch, props, side and offsets.
    rule: Scatter,
    both_sides: bool,
}

impl Subject for Scenery {
    const ACTIONS: &'static [Action<Self>] =
        &[Action::new(UNPACK, "Turn the rule into single props", Icon::Ungroup, |_, cx| unpack(&mut cx.document))
            .menu(Menu::Level, 2)
            .enabled(|_, cx| selected_rules(&cx.document).next().is_some())];

    const PANES: &'static [Pane<Self>] =
        &[Pane::new("library", "Library", Icon::Trees, Home::LowerLeft, library::show)];

    const TOOLS: &'static [ToolKind<Self>] = &[ToolKind {
        id: PLACE_TOOL,
        label: "Place props",
        icon: Icon::TreePine,
        group: ToolGroup::Props,
        keys: &[plain(Key::P)],
        available: |_| true,
        make: || Box::<place::PlaceTool>::default(),
        settings: Some(place::settings),
    }];

    fn update(&mut self, cx: &mut Context) {
        forget_lost_choices(cx);
    }

    fn dropped_on_view(&mut self, cx: &mut Context, response: &Response, pointer: &Pointer<'_>) {
        if let Some(dragged) = response.dnd_release_payload::<DraggedAsset>() {
            place::place_prop(cx, &dragged.id, pointer);
        }
    }

    fn inspect_kind(&mut self, ui: &mut Ui, cx: &mut Context) {
        rule_rows::of_selection(ui, cx);
    }
}

/// Art that was removed, or that was another level's own, would be placed as a missing prop.
fn forget_lost_choices(cx: &mut Context) {
    let catalog = &cx.document.world().catalog;
    cx.chosen_props.retain(|id| catalog.find(id).is_some_and(|asset| catalog[asset].role == Role::Prop));
    if cx.chosen_props.is_empty() {
        cx.chosen_props.push(FIRST_PROP.to_owned());
    }
}

fn selected_rules(document: &Document) -> impl Iterator<Item = Id> {
    // A selection can hold a whole forest, so it is the rules that are gone through.
    let rules = document.world().objects.scatters().map(|rule| rule.id);
    rules.filter(|id| document.selection.contains(id))
}

/// Replaces each selected rule with the props that it placed.
fn unpack(document: &mut Document) {
    let rules: Selection = selected_rules(document).collect();
    document.edit("Turn into single props", |edit| {
        let world = edit.before;
        for member in world.network().roads() {
            for (index, piece) in member.road.pieces().iter().enumerate() {
                let props = world.scenery.layers().into_iter().flat_map(|layer| layer.on_piece_of(member.id, index));
                for prop in props.filter(|prop| rules.contains(&prop.source)) {
                    let id = prop.add_as_single(world, piece, edit.level, edit.ids);
                    edit.selection.insert(id);
                }
            }
        }
        for rule in rules {
            edit.level.objects.remove(rule);
        }
    });
}
