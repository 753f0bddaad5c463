//! The inspector: the tool's settings, and then the selection's or the level's.

mod level;
mod objects;
mod properties;
mod themes;

use chicane_assets::{Catalog, Role};
use chicane_formats::{Passage, RoadPlan, Surface, Tunable};
use chicane_world::World;
use egui::Ui;
use lucide_icons::Icon;

pub use self::level::settings_section;
use crate::Editor;
use crate::feature::{FEATURES, Feature};
use crate::shell::command::{Action, Menu};
use crate::shell::dock::{self, Home, Pane};
use crate::ui::{rows, text, widgets};
use crate::viewport::{SELECT_TOOL, ToolKind};

pub static FEATURE: Feature = Feature {
    actions: &[Action::new("level.settings", "Level settings", Icon::Settings2, show_level).menu(Menu::Level, 9)],
    panes: &[Pane {
        id: "inspector",
        title: "Inspector",
        icon: Icon::SlidersHorizontal,
        home: Home::Right,
        open_at_first: true,
        available: |_| true,
        show,
    }],
    ..Feature::NONE
};

pub const SURFACES: &[(Surface, &str)] =
    &[(Surface::Asphalt, "Asphalt"), (Surface::Dirt, "Dirt"), (Surface::Ice, "Ice"), (Surface::Boost, "Boost")];
pub const PASSAGES: &[(Passage, &str)] =
    &[(Passage::Ground, "On the ground"), (Passage::Bridge, "Bridge"), (Passage::Tunnel, "Tunnel")];

/// The ids and names of the assets that have a role.
pub fn asset_options(catalog: &Catalog, role: Role) -> Vec<(String, String)> {
    catalog
        .assets()
        .iter()
        .filter(|asset| asset.role == role)
        .map(|asset| (asset.id.clone(), asset.name.clone()))
        .collect()
}

/// The ids and names of the themes.
pub fn theme_options(world: &World) -> Vec<(String, String)> {
    let in_force = world.themes().filter(|&theme| std::ptr::eq(world.theme(&theme.id), theme));
    in_force.map(|theme| (theme.id.clone(), theme.name.clone())).collect()
}

fn show_level(editor: &mut Editor) {
    ToolKind::named(SELECT_TOOL).choose(editor);
    editor.document.selection.clear();
    dock::reveal(editor, "inspector");
}

fn show(ui: &mut Ui, editor: &mut Editor) {
    widgets::scrolling(ui, |ui| {
        let tool = editor.tools.kind();
        if let Some(settings) = tool.settings {
            widgets::section(ui, tool.label, true, |ui| settings(ui, editor));
        }
        if let Some(&first) = editor.document.selection.first() {
            // A field that is being typed in must not carry its text over to another selection.
            ui.push_id((first, editor.document.selection.len()), |ui| {
                pieces(ui, editor);
                objects::show(ui, editor);
                FEATURES.iter().for_each(|feature| (feature.inspect_selection)(ui, editor));
            });
        } else if tool.settings.is_none() {
            level::show(ui, editor);
        }
    });
}

fn pieces(ui: &mut Ui, editor: &mut Editor) {
    if let Some(plan) = editor.level().clone().road() {
        piece_rows(ui, editor, "Section", plan.sections(), RoadPlan::sections_mut);
        piece_rows(ui, editor, "Point", plan.points(), RoadPlan::points_mut);
    }
}

fn piece_rows<T: Tunable>(
    ui: &mut Ui,
    editor: &mut Editor,
    noun: &str,
    all: &[T],
    list: fn(&mut RoadPlan) -> Option<&mut Vec<T>>,
) {
    let indices = editor.document.selected_pieces();
    let selected: Vec<&T> = indices.iter().filter_map(|&index| all.get(index)).collect();
    let title = match (selected.len(), indices.first()) {
        (0, _) => return,
        (1, Some(index)) => format!("{noun} {}", index + 1),
        (count, _) => text::counted(count, &noun.to_lowercase()),
    };
    widgets::section(ui, &title, true, |ui| {
        if let Some(change) = rows::tunables(ui, &selected) {
            editor.document.tweak(change.label(), |edit| {
                if let Some(pieces) = edit.level.road_mut().and_then(list) {
                    indices.iter().for_each(|&index| change.apply(&mut pieces[index]));
                }
            });
        }
    });
}
