//! The means to see a course's navmesh, route and markers, and to find out why a car can't get somewhere.

mod bake_views;
mod inspect;
mod layers;
mod markers;
mod mesh_overlay;
mod probe;
mod route_overlay;
mod screen;

use chicane_core::context::{Menu, ToolGroup};
use chicane_core::inspect::settings_section;
use chicane_core::subject::{Action, ToolKind, plain, with};
use chicane_core::view::Overlay;
use chicane_core::{Context, Subject};
use chicane_world::course::Probe;
use egui::{Key, Modifiers, Ui};
use lucide_icons::Icon;

use self::inspect::{InspectTool, Inspected};
use self::layers::{Layer, Layers};
use self::probe::{ProbeTool, Probing};

const OVERLAY_GROUP: u8 = 5;
const PAUSE: &str = "level.pause-baking";
const INSPECT_TOOL: &str = "tool.inspect-navmesh";
const PROBE_TOOL: &str = "tool.probe";

/// What the inspecting tool and the probe were last pointed at.
#[derive(Default)]
pub struct Navmesh {
    inspected: Option<Inspected>,
    probing: Probing,
}

impl Navmesh {
    /// What the probe last found.
    pub fn probe(&self) -> Option<&Probe> {
        self.probing.found()
    }
}

impl Subject for Navmesh {
    const ACTIONS: &'static [Action<Self>] = &[
        layer_switch(Layer::Surface, Icon::LandPlot).keys(&[with(Modifiers::SHIFT, Key::N)]),
        layer_switch(Layer::Regions, Icon::Puzzle),
        layer_switch(Layer::Polygons, Icon::Pentagon),
        layer_switch(Layer::Tiles, Icon::Grid3x3),
        layer_switch(Layer::Islands, Icon::Unlink),
        layer_switch(Layer::Route, Icon::Route),
        layer_switch(Layer::Nodes, Icon::Waypoints),
        Action::new(PAUSE, "Pause baking", Icon::Pause, |_, cx| cx.derived.baking.toggle_pause())
            .menu(Menu::Level, 8)
            .enabled(|_, cx| cx.mode().has_road())
            .checked(|_, cx| cx.derived.baking.is_paused()),
    ];

    const TOOLS: &'static [ToolKind<Self>] = &[
        ToolKind {
            id: INSPECT_TOOL,
            label: "Inspect navmesh",
            icon: Icon::ScanSearch,
            group: ToolGroup::Course,
            keys: &[plain(Key::I)],
            available: |cx| cx.mode().has_road(),
            make: || Box::new(InspectTool::default()),
            settings: Some(|navmesh, ui, cx| inspect::settings(navmesh.inspected, ui, cx)),
        },
        ToolKind {
            id: PROBE_TOOL,
            label: "Probe",
            icon: Icon::Milestone,
            group: ToolGroup::Course,
            keys: &[plain(Key::O)],
            available: |cx| cx.mode().has_road(),
            make: || Box::new(ProbeTool::default()),
            settings: Some(|navmesh, ui, cx| navmesh.probing.settings(ui, cx)),
        },
    ];

    fn update(&mut self, cx: &mut Context) {
        if !is_bake_in_step_with_layers(cx) {
            cx.derived.baking.is_asked_for = Layers::shown(cx).any();
            cx.egui.request_repaint();
        }
        self.probing.update(cx);
    }

    fn level_opened(&mut self, _: &mut Context) {
        *self = Self::default();
    }

    fn is_busy(&self, cx: &Context) -> bool {
        self.probing.is_busy() || !is_bake_in_step_with_layers(cx)
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay<'_>) {
        let Some(bake) = cx.derived.baking.last() else { return };
        let layers = Layers::shown(cx);
        mesh_overlay::paint(bake, layers, overlay);
        route_overlay::paint(&bake.course.route, layers, overlay);
        if cx.mode().has_bots() {
            markers::paint(&bake.course, cx, overlay);
        }
    }

    fn colours_road(&self, cx: &Context) -> bool {
        let layers = Layers::shown(cx);
        cx.derived.course().is_some() && (layers.is_on(Layer::Surface) || layers.is_on(Layer::Regions))
    }

    fn status(&mut self, ui: &mut Ui, cx: &mut Context) {
        bake_views::status(ui, cx);
    }

    fn inspect_level(&mut self, ui: &mut Ui, cx: &mut Context) {
        if cx.mode().has_road() {
            settings_section(ui, cx, "Navmesh", |settings| &mut settings.nav);
        }
    }
}

const fn layer_switch(layer: Layer, icon: Icon) -> Action<Navmesh> {
    Action::overlay(layer.switch(), layer.label(), icon, OVERLAY_GROUP).enabled(|_, cx| cx.mode().has_road())
}

/// A bake is to be asked for while any layer is shown, and only then.
fn is_bake_in_step_with_layers(cx: &Context) -> bool {
    cx.derived.baking.is_asked_for == Layers::shown(cx).any()
}
