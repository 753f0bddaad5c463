//! Which of the navmesh's overlays are shown.

use chicane_core::Context;
use chicane_core::context::ToolGroup;
use chicane_core::preferences::Switch;

use super::{INSPECT_TOOL, PROBE_TOOL};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Surface,
    Regions,
    Polygons,
    Tiles,
    Islands,
    Route,
    Nodes,
}

impl Layer {
    const ALL: [Self; 7] =
        [Self::Surface, Self::Regions, Self::Polygons, Self::Tiles, Self::Islands, Self::Route, Self::Nodes];

    pub const fn label(self) -> &'static str {
        match self {
            Self::Surface => "Walkable surface",
            Self::Regions => "Regions",
            Self::Polygons => "Polygons",
            Self::Tiles => "Tile borders",
            Self::Islands => "Unreachable islands",
            Self::Route => "Route",
            Self::Nodes => "Route nodes",
        }
    }

    pub const fn switch(self) -> Switch {
        match self {
            Self::Surface => Switch::off("overlay.navmesh"),
            Self::Regions => Switch::off("overlay.regions"),
            Self::Polygons => Switch::off("overlay.polygons"),
            Self::Tiles => Switch::off("overlay.tiles"),
            Self::Islands => Switch::off("overlay.islands"),
            Self::Route => Switch::off("overlay.route"),
            Self::Nodes => Switch::off("overlay.nodes"),
        }
    }
}

/// A set of layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Layers {
    is_on: [bool; Layer::ALL.len()],
}

impl Layers {
    /// Those that are switched on, and those that the tool in use needs.
    pub fn shown(cx: &Context) -> Self {
        if !cx.mode().has_road() {
            return Self::default();
        }
        let needed = needed_by_tool(cx);
        Self { is_on: Layer::ALL.map(|layer| cx.preferences.is_on(layer.switch()) || needed.contains(&layer)) }
    }

    pub fn is_on(self, layer: Layer) -> bool {
        self.is_on[layer as usize]
    }

    pub fn any(self) -> bool {
        self.is_on.contains(&true)
    }
}

fn needed_by_tool(cx: &Context) -> &'static [Layer] {
    let tool = cx.tools.kind();
    match tool.id {
        INSPECT_TOOL => &[Layer::Surface, Layer::Polygons, Layer::Islands, Layer::Route, Layer::Nodes],
        PROBE_TOOL => &[Layer::Surface, Layer::Islands],
        _ if tool.group == ToolGroup::Course && cx.mode().has_bots() => &[Layer::Surface, Layer::Islands, Layer::Route],
        _ => &[],
    }
}
