//! Which of the navmesh's overlays are shown.

use chicane_formats::Mode;

use super::{INSPECT_TOOL, PROBE_TOOL};
use crate::Editor;
use crate::viewport::ToolGroup;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Surface,
    Regions,
    Polygons,
    Tiles,
    Islands,
    Route,
    Nodes,
}

impl Layer {
    pub const ALL: [Self; 7] =
        [Self::Surface, Self::Regions, Self::Polygons, Self::Tiles, Self::Islands, Self::Route, Self::Nodes];

    pub const fn label(self) -> &'static str {
        ["Walkable surface", "Regions", "Polygons", "Tile borders", "Unreachable islands", "Route", "Route nodes"]
            [self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layers([bool; Layer::ALL.len()]);

impl Layers {
    /// Those that are switched on, and those that the tool in use needs.
    pub fn shown(editor: &Editor) -> Self {
        let tool = editor.tools.kind();
        let needed: &[Layer] = match tool.id {
            _ if !editor.is_driving_level() => return Self::default(),
            INSPECT_TOOL => &[Layer::Surface, Layer::Polygons, Layer::Islands, Layer::Route, Layer::Nodes],
            PROBE_TOOL => &[Layer::Surface, Layer::Islands],
            _ if tool.group == ToolGroup::Course && editor.level().mode == Mode::Race => {
                &[Layer::Surface, Layer::Islands, Layer::Route]
            }
            _ => &[],
        };
        Self(Layer::ALL.map(|layer| editor.nav.layers.is_on(layer) || needed.contains(&layer)))
    }

    pub fn is_on(self, layer: Layer) -> bool {
        self.0[layer as usize]
    }

    pub fn any(self) -> bool {
        self.0.contains(&true)
    }

    pub fn toggle(&mut self, layer: Layer) {
        self.0[layer as usize] ^= true;
    }
}
