//! A race's course: its structures and markers, its navmesh, and the means to inspect it.

mod baking;
mod handles;
mod inspect;
mod layers;
mod markers;
mod mesh_overlay;
mod place;
mod probe;
mod route_overlay;
mod standing;
mod wall;

use std::sync::Arc;

use chicane_world::World;
use chicane_world::course::Course;
use egui::{Key, Modifiers, Ui};
use lucide_icons::Icon;

use self::layers::{Layer, Layers};
use self::place::{PlaceTool, Placed};
use crate::Editor;
use crate::feature::Feature;
use crate::shell::command::{Action, Menu, plain, with};
use crate::ui::rows;
use crate::viewport::{Overlay, ToolGroup, ToolKind};

/// The switch of one overlay.
macro_rules! overlay_switch {
    ($id:literal, $layer:ident, $icon:ident) => {
        Action::new($id, Layer::$layer.label(), Icon::$icon, |editor| editor.nav.layers.toggle(Layer::$layer))
            .menu(Menu::Overlays, OVERLAY_GROUP)
            .enabled(Editor::is_driving_level)
            .checked(|editor| editor.nav.layers.is_on(Layer::$layer))
    };
}

/// A tool that puts down one object with a click or a drag.
macro_rules! place_tool {
    ($id:literal, $label:literal, $placed:ident, $icon:ident, $settings:expr) => {
        ToolKind {
            id: $id,
            label: $label,
            icon: Icon::$icon,
            make: || Box::new(PlaceTool::new(Placed::$placed)),
            keys: &[],
            settings: $settings,
            ..WALL_TOOL
        }
    };
}

const OVERLAY_GROUP: u8 = 5;
const INSPECT_TOOL: &str = "tool.inspect-navmesh";
const PROBE_TOOL: &str = "tool.probe";

const WALL_TOOL: ToolKind = ToolKind {
    id: "tool.wall",
    label: "Wall",
    icon: Icon::BrickWall,
    group: ToolGroup::Course,
    keys: &[plain(Key::L)],
    available: Editor::is_driving_level,
    make: || Box::new(wall::WallTool::default()),
    settings: Some(|ui, editor| place::figures(ui, &mut editor.nav.next.wall)),
};

pub static FEATURE: Feature = Feature {
    actions: &[
        overlay_switch!("overlay.navmesh", Surface, LandPlot).keys(&[with(Modifiers::SHIFT, Key::N)]),
        overlay_switch!("overlay.regions", Regions, Puzzle),
        overlay_switch!("overlay.polygons", Polygons, Pentagon),
        overlay_switch!("overlay.tiles", Tiles, Grid3x3),
        overlay_switch!("overlay.islands", Islands, Unlink),
        overlay_switch!("overlay.route", Route, Route),
        overlay_switch!("overlay.nodes", Nodes, Waypoints),
        Action::new(baking::PAUSE, "Pause baking", Icon::Pause, baking::toggle_pause)
            .menu(Menu::Level, 8)
            .enabled(Editor::is_driving_level)
            .checked(|editor| editor.nav.baking.is_paused),
    ],
    tools: &[
        WALL_TOOL,
        place_tool!(
            "tool.ramp",
            "Ramp",
            Ramp,
            TriangleRight,
            Some(|ui, editor| place::figures(ui, &mut editor.nav.next.ramp))
        ),
        place_tool!(
            "tool.platform",
            "Platform",
            Platform,
            RectangleHorizontal,
            Some(|ui, editor| place::figures(ui, &mut editor.nav.next.platform))
        ),
        place_tool!("tool.checkpoint", "Checkpoint", Checkpoint, FlagTriangleRight, None),
        place_tool!("tool.start-grid", "Start grid", StartGrid, Grid2x2, None),
        place_tool!("tool.block", "Block", Block, Box, None),
        ToolKind {
            id: INSPECT_TOOL,
            label: "Inspect navmesh",
            icon: Icon::ScanSearch,
            keys: &[plain(Key::I)],
            make: || Box::new(inspect::InspectTool::default()),
            settings: Some(inspect::rows),
            ..WALL_TOOL
        },
        ToolKind {
            id: PROBE_TOOL,
            label: "Probe",
            icon: Icon::Milestone,
            keys: &[plain(Key::O)],
            make: || Box::new(probe::ProbeTool::default()),
            settings: Some(probe::rows),
            ..WALL_TOOL
        },
    ],
    update: |editor| {
        baking::update(editor);
        probe::update(editor);
    },
    level_opened: |editor| editor.nav = State { layers: editor.nav.layers, ..State::default() },
    is_busy: |editor| baking::is_busy(editor) || editor.nav.probe.is_busy(),
    overlay,
    handles: handles::add,
    status: baking::status,
    inspect_level: |ui, editor| {
        if editor.is_driving_level() {
            crate::inspector::settings_section(ui, editor, "Navmesh", |settings| &mut settings.nav);
        }
    },
    ..Feature::NONE
};

#[derive(Default)]
pub struct State {
    baking: baking::Baking,
    layers: Layers,
    next: place::NextObjects,
    inspected: Option<inspect::Inspected>,
    probe: probe::Probing,
}

impl State {
    /// The last course that was baked. It is a new `Arc` after each bake, and its world may be an edit or two behind.
    pub fn course(&self) -> Option<&Arc<Course>> {
        self.baking.last.as_ref().map(|bake| &bake.course)
    }

    /// The course of exactly this world, once it is baked.
    pub fn course_of(&self, world: &Arc<World>) -> Option<&Arc<Course>> {
        self.course().filter(|course| Arc::ptr_eq(&course.world, world))
    }

    /// What the probe last found.
    pub fn probe(&self) -> Option<&chicane_world::course::Probe> {
        self.probe.found.as_ref()
    }
}

/// Whether the navmesh is filled in, so that no other colouring of the road could be read.
pub fn colours_road(editor: &Editor) -> bool {
    let layers = Layers::shown(editor);
    editor.nav.course().is_some() && (layers.is_on(Layer::Surface) || layers.is_on(Layer::Regions))
}

fn overlay(editor: &Editor, overlay: &mut Overlay<'_>) {
    if let Some(bake) = &editor.nav.baking.last {
        let layers = Layers::shown(editor);
        mesh_overlay::paint(bake, layers, overlay);
        route_overlay::paint(&bake.course, layers, overlay);
    }
    if editor.is_driving_level() {
        markers::paint(editor, overlay);
    }
}

/// The settings beside what they made, for the tools that show the mesh.
fn bake_settings(ui: &mut Ui, editor: &mut Editor) {
    if let Some(change) = rows::tunables(ui, &[&editor.level().settings.nav]) {
        editor.document.tweak(change.label(), |edit| change.apply(&mut edit.level.settings_mut().nav));
    }
    baking::figures(ui, editor);
}
